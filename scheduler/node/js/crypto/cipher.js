// AES in the modes CBC, CTR and GCM.
const { Buffer } = require('buffer')
const { bytesOf } = require('crypto/digests')
const { codedError } = require('errors')

const blockSize = 16
const failure = (code, message) => Object.assign(new Error(message), { code })

// Each mode turns the next bytes into output, and gives what is left at the end.
const modes = {
  ctr: (convert) => ({ update: convert, final: () => Buffer.alloc(0) }),

  cbc(convert, decrypts, settings) {
    let rest = Buffer.alloc(0)
    function update(bytes) {
      const all = Buffer.concat([rest, bytes])
      const keeps = all.length % blockSize || (decrypts && settings.pads ? Math.min(blockSize, all.length) : 0)
      rest = all.subarray(all.length - keeps)
      return convert(all.subarray(0, all.length - keeps))
    }
    function final() {
      const missing = blockSize - rest.length
      if (settings.pads && !decrypts) return update(Buffer.alloc(missing, missing))
      if (rest.length !== (settings.pads ? blockSize : 0)) {
        throw failure('ERR_OSSL_WRONG_FINAL_BLOCK_LENGTH', 'error:1C80006B:Provider routines::wrong final block length')
      }
      const last = convert(rest)
      const padding = last.at(-1)
      if (!settings.pads) return last
      if (padding > 0 && padding <= blockSize && last.subarray(-padding).every((it) => it === padding))
        return last.subarray(0, -padding)
      throw failure('ERR_OSSL_BAD_DECRYPT', 'error:1C800064:Provider routines::bad decrypt')
    }
    return { update, final }
  },

  // Sealing is its own inverse, but for the tag. It starts from the first byte each time.
  gcm(seal, decrypts, settings) {
    let input = Buffer.alloc(0)
    function update(bytes) {
      input = Buffer.concat([input, bytes])
      return seal(input).subarray(input.length - bytes.length, input.length)
    }
    function final() {
      const plain = decrypts ? seal(input).subarray(0, input.length) : input
      const tag = seal(plain, settings.additional).subarray(input.length)
      if (!decrypts) settings.tag = tag.subarray(0, settings.tagLength)
      else if (!settings.tag || !tag.subarray(0, settings.tag.length).equals(settings.tag)) {
        throw new Error('Unsupported state or unable to authenticate data')
      }
      return Buffer.alloc(0)
    }
    return { update, final }
  },
}

module.exports = class Cipher extends require('stream/duplex').Transform {
  #mode
  #settings = { pads: true, tagLength: blockSize, additional: Buffer.alloc(0), tag: undefined }
  #decoder

  /** @type {(decrypts: boolean, algorithm: string, key: unknown, iv: unknown, options?: { authTagLength?: number }) => void} */
  constructor(decrypts, algorithm, key, iv, options) {
    super()
    const [, bits, mode = 'cbc'] = /^aes-?(128|192|256)(?:-(cbc|ctr|gcm))?$/.exec(`${algorithm}`.toLowerCase()) ?? []
    if (!bits) host.notModelled(['packages.algorithm', 'crypto.createCipheriv', `${algorithm}`])
    const [secret, start] = [bytesOf(key, 'key'), bytesOf(iv ?? '', 'iv')]
    if (mode === 'gcm' ? start.length === 0 : start.length !== blockSize) {
      throw codedError(TypeError, 'ERR_CRYPTO_INVALID_IV', 'Invalid initialization vector')
    }
    if (secret.length * 8 !== Number(bits))
      throw codedError(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length')
    const convert = host.cipherAES(mode, secret, start, decrypts)
    this.#settings.tagLength = options?.authTagLength ?? blockSize
    this.#mode = modes[mode]((...inputs) => Buffer.from(convert(...inputs)), decrypts, this.#settings)
  }

  #encode(bytes, encoding, method) {
    if (!encoding || encoding === 'buffer') return bytes
    this.#decoder ??= new (require('string_decoder').StringDecoder)(encoding)
    return this.#decoder[method](bytes)
  }
  update(data, inputEncoding, outputEncoding) {
    if (!this.#mode) throw new Error('Trying to add data in unsupported state')
    return this.#encode(this.#mode.update(bytesOf(data, 'data', inputEncoding)), outputEncoding, 'write')
  }
  final(encoding) {
    const mode = this.#mode
    if (!mode) throw codedError(Error, 'ERR_CRYPTO_INVALID_STATE', 'Invalid state')
    this.#mode = undefined
    return this.#encode(mode.final(), encoding, 'end')
  }
  setAutoPadding(pads) {
    this.#settings.pads = !!pads
    return this
  }
  setAAD(data) {
    this.#settings.additional = Buffer.concat([this.#settings.additional, bytesOf(data, 'buffer')])
    return this
  }
  setAuthTag(tag, encoding) {
    this.#settings.tag = bytesOf(tag, 'buffer', encoding)
    return this
  }
  getAuthTag() {
    if (this.#settings.tag) return this.#settings.tag
    throw codedError(Error, 'ERR_CRYPTO_INVALID_STATE', 'Invalid state for operation getAuthTag')
  }
  _transform(chunk, encoding, callback) {
    callback(null, this.update(chunk))
  }
  _flush(callback) {
    try {
      this.push(this.final())
    } catch (error) {
      return callback(error)
    }
    callback()
  }
}
