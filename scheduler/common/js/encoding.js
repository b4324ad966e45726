const { apiError, defineInterface, domError } = require('interface')

const asBytes = (input) =>
  ArrayBuffer.isView(input) ? new Uint8Array(input.buffer, input.byteOffset, input.byteLength) : new Uint8Array(input)

// How many bytes the UTF-8 character that starts with a byte has.
function sequenceLength(first) {
  if (first >> 5 === 0b110) return 2
  if (first >> 4 === 0b1110) return 3
  return first >> 3 === 0b11110 ? 4 : 1
}

// How many bytes at the end belong to a character that is not complete yet.
function unfinished(bytes, encoding) {
  const { length } = bytes
  if (encoding === 'utf16le') {
    const odd = length % 2
    return length - odd >= 2 && (bytes[length - odd - 1] & 0xfc) === 0xd8 ? odd + 2 : odd
  }
  if (encoding.startsWith('base64')) return length % 3
  for (let back = 1; encoding === 'utf8' && back <= Math.min(3, length); back++) {
    const byte = bytes[length - back]
    const continues = byte >> 6 === 0b10
    if (!continues) return sequenceLength(byte) > back ? back : 0
  }
  return 0
}

// Splits a stream of bytes at character boundaries.
class Chunker {
  #rest = new Uint8Array(0)

  // Returns the bytes that can be decoded now. With `last`, that is all of them.
  next(input, encoding, last) {
    let bytes = asBytes(input)
    if (this.#rest.length > 0) {
      const joined = new Uint8Array(this.#rest.length + bytes.length)
      joined.set(this.#rest)
      joined.set(bytes, this.#rest.length)
      bytes = joined
    }
    const whole = bytes.length - (last ? 0 : unfinished(bytes, encoding))
    this.#rest = bytes.slice(whole)
    return bytes.subarray(0, whole)
  }
}

class TextEncoder {
  get encoding() {
    return 'utf-8'
  }
  encode(text = '') {
    return new Uint8Array(host.encode(`${text}`, 'utf8'))
  }

  encodeInto(text, target) {
    const all = this.encode(text)
    const fitting = new Chunker().next(all.subarray(0, target.length), 'utf8')
    target.set(fitting)
    return { read: host.decode(fitting, 'utf8').length, written: fitting.length }
  }
}
defineInterface(TextEncoder, ['encoding'])

const codecs = { 'utf-8': 'utf8', 'utf-16le': 'utf16le', 'windows-1252': 'windows-1252' }
const labels = {
  utf8: 'utf-8',
  'unicode-1-1-utf-8': 'utf-8',
  'utf-16': 'utf-16le',
  'ucs-2': 'utf-16le',
  latin1: 'windows-1252',
  'iso-8859-1': 'windows-1252',
  ascii: 'windows-1252',
  'us-ascii': 'windows-1252',
}

class TextDecoder {
  #encoding
  #options
  #chunker = new Chunker()
  #atStart = true

  constructor(label = 'utf-8', options) {
    const name = `${label}`.trim().toLowerCase()
    this.#encoding = labels[name] ?? name
    this.#options = { fatal: !!options?.fatal, ignoreBOM: !!options?.ignoreBOM }
    if (Object.hasOwn(codecs, this.#encoding) || /^(gb|big5|euc-|shift.jis|koi8|iso-|windows-|utf-16be|mac)/.test(name))
      return
    throw apiError(RangeError, 'ERR_ENCODING_NOT_SUPPORTED', `The "${label}" encoding is not supported`)
  }

  // Packages make decoders that they never use, so another encoding stops the run only here.
  #codec() {
    return codecs[this.#encoding] ?? host.notModelled(['browser.unmodelled.encoding', this.#encoding])
  }

  get encoding() {
    this.#codec()
    return this.#encoding
  }
  get fatal() {
    return this.#options.fatal
  }
  get ignoreBOM() {
    return this.#options.ignoreBOM
  }

  decode(/** @type {any} */ input = new Uint8Array(0), options = undefined) {
    if (!ArrayBuffer.isView(input) && input?.byteLength === undefined) {
      throw apiError(
        TypeError,
        'ERR_INVALID_ARG_TYPE',
        'The "input" argument must be an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView.',
      )
    }
    const codec = this.#codec()
    const bytes = this.#chunker.next(input, codec, !options?.stream)
    let text = host.decode(bytes, codec)
    if (this.fatal && (codec === 'utf8' ? !host.isUTF8(bytes) : !text.isWellFormed())) {
      throw apiError(
        TypeError,
        'ERR_ENCODING_INVALID_ENCODED_DATA',
        `The encoded data was not valid for encoding ${this.#encoding}`,
      )
    }
    if (this.#atStart && !this.ignoreBOM && text[0] === '\ufeff') text = text.slice(1)
    this.#atStart = !options?.stream || (this.#atStart && bytes.length === 0)
    return text.toWellFormed()
  }
}
defineInterface(TextDecoder, ['encoding', 'fatal', 'ignoreBOM'])

const invalid = (message) => domError(message, 'InvalidCharacterError')

function btoa(data) {
  if (/[^\0-\xff]/.test((data = `${data}`))) throw invalid('Invalid character')
  return host.decode(new Uint8Array(host.encode(data, 'latin1')), 'base64')
}

function atob(data) {
  let digits = `${data}`.replace(/[\t\n\f\r ]/g, '')
  if (digits.length % 4 === 0) digits = digits.replace(/==?$/, '')
  if (/[^A-Za-z0-9+/]/.test(digits)) throw invalid('Invalid character')
  if (digits.length % 4 === 1) throw invalid('The string to be decoded is not correctly encoded.')
  return host.decode(new Uint8Array(host.encode(digits, 'base64')), 'latin1')
}

module.exports = { Chunker, TextDecoder, TextEncoder, asBytes, atob, btoa }
