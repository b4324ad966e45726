const inherit = require('inherit')
const errors = () => require('errors')
const maxLength = Number.MAX_SAFE_INTEGER
const maxStringLength = 2 ** 29 - 24 // V8's

const aliases = {
  __proto__: null,
  utf8: 'utf8',
  'utf-8': 'utf8',
  utf16le: 'utf16le',
  'utf-16le': 'utf16le',
  ucs2: 'utf16le',
  'ucs-2': 'utf16le',
  latin1: 'latin1',
  binary: 'latin1',
  ascii: 'ascii',
  hex: 'hex',
  base64: 'base64',
  base64url: 'base64url',
}

// Returns the canonical name of an encoding.
function encodingOf(name) {
  const encoding = name === undefined || name === null || name === '' ? 'utf8' : aliases[`${name}`.toLowerCase()]
  if (!encoding) throw errors().unknownEncoding(name)
  return encoding
}

// Its instances get their members through Buffer.prototype, which is the same object.
/** @type {Callable<NodeBuffer>} */
const Bytes = /** @type {any} */ (class extends Uint8Array {})

const Buffer = /** @type {Callable<NodeBuffer> & typeof statics} */ (
  function (value, ...rest) {
    return typeof value === 'number' ? Buffer.alloc(value) : Buffer.from(value, ...rest)
  }
)
Buffer.prototype = Object.defineProperty(Bytes.prototype, 'constructor', { value: Buffer })
Object.defineProperty(Buffer, Symbol.species, { value: Bytes, configurable: true })

function checkBytes(value, name) {
  if (!(value instanceof Uint8Array)) throw errors().badType(name, 'an instance of Buffer or Uint8Array', value)
  return value
}

/** @type {(index: any, name: string, most?: number) => number | undefined} */
function checkIndex(index, name, most = maxLength) {
  if (index === undefined || (Number.isInteger(index) && index >= 0 && index <= most)) return index
  return errors().checkInteger(index, name, 0, most)
}

/** @type {(buffer: ArrayBuffer, offset?: number, length?: number) => NodeBuffer} */
function viewOf(buffer, offset, length) {
  const room = buffer.byteLength - (Number(offset) || 0)
  if (room >= 0 && !(length > room)) return new Bytes(buffer, offset, length < 0 ? 0 : length)
  const message = `"${room < 0 ? 'offset' : 'length'}" is outside of buffer bounds`
  throw errors().codedError(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', message)
}

const isArrayBuffer = (value) => host.kindOf(value).endsWith('ArrayBuffer')

function compare(a, b) {
  return host.compareBytes(checkBytes(a, 'buf1'), checkBytes(b, 'buf2'))
}

const statics = {
  poolSize: 8192,
  compare,
  of: (...bytes) => new Bytes(bytes),
  isBuffer: (value) => value instanceof Buffer,
  isEncoding: (name) => typeof name === 'string' && name.toLowerCase() in aliases,
  allocUnsafe: (size) => Buffer.alloc(size),
  allocUnsafeSlow: (size) => Buffer.alloc(size),

  alloc(size, fill, encoding) {
    if (!(errors().checkType(size, 'size', 'number') >= 0 && size <= maxLength)) {
      if (require('version').terseArgumentErrors) throw require('errors/node10').badOption('size', size, RangeError)
      throw errors().outOfRange('size', `>= 0 && <= ${maxLength}`, size)
    }
    return fill ? new Bytes(size).fill(fill, encoding) : new Bytes(size)
  },

  from(value, encodingOrOffset, length) {
    if (typeof value === 'string') {
      return new Bytes(host.encode(value, encodingOf(typeof encodingOrOffset === 'string' ? encodingOrOffset : '')))
    }
    if (typeof value === 'object' && value !== null) {
      if (isArrayBuffer(value)) return viewOf(value, encodingOrOffset, length)
      const primitive = value.valueOf?.()
      if (typeof primitive === 'string') return Buffer.from(primitive, encodingOrOffset)
      if (value.length !== undefined) return new Bytes(value)
      if (value.type === 'Buffer' && Array.isArray(value.data)) return new Bytes(value.data)
    }
    throw errors().badType(
      'first argument',
      'of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object',
      value,
    )
  },

  byteLength(value, encoding) {
    if (typeof value === 'string') return Buffer.from(value, Buffer.isEncoding(encoding) ? encoding : 'utf8').length
    if (ArrayBuffer.isView(value) || isArrayBuffer(value)) return value.byteLength
    throw errors().badType('string', 'of type string or an instance of Buffer or ArrayBuffer', value)
  },

  concat(list, total) {
    if (!Array.isArray(list)) throw errors().badType('list', 'an instance of Array', list)
    const size = list.reduce((sum, part, i) => sum + checkBytes(part, `list[${i}]`).length, 0)
    const joined = new Bytes(list.length > 0 ? (checkIndex(total, 'length') ?? size) : 0)
    let at = 0
    for (const part of list) at += Buffer.prototype.copy.call(part, joined, at)
    return joined
  },
}
Object.assign(Object.setPrototypeOf(Buffer, Uint8Array), statics)

/** @type {(buffer: NodeBuffer, value: unknown, offset: any, encoding: string, method: 'indexOf' | 'lastIndexOf') => number} */
function search(buffer, value, offset, encoding, method) {
  if (typeof offset === 'string') [offset, encoding] = [undefined, offset]
  const needle = typeof value === 'number' ? Buffer.of(value) : Buffer.from(value, encoding)
  const from = offset < 0 ? offset + buffer.length : offset
  return host.decode(buffer, 'latin1')[method](host.decode(needle, 'latin1'), from)
}

/** @typedef {typeof members} Members */
/** @satisfies {ThisType<NodeBuffer>} */
const members = {
  toString(encoding, start = 0, end = this.length) {
    return host.decode(this.subarray(Math.max(start, 0), Math.max(end, 0)), encodingOf(encoding))
  },
  toLocaleString(...args) {
    return this.toString(...args)
  },
  get parent() {
    return this instanceof Buffer ? this.buffer : undefined
  },
  toJSON() {
    return { type: 'Buffer', data: [...this] }
  },
  slice(start, end) {
    return this.subarray(start, end)
  },
  equals(other) {
    return compare(this, checkBytes(other, 'otherBuffer')) === 0
  },
  compare(other, otherStart, otherEnd, start, end) {
    checkIndex(otherEnd, 'targetEnd', checkBytes(other, 'target').length)
    const own = this.subarray(checkIndex(start, 'sourceStart'), checkIndex(end, 'sourceEnd', this.length))
    return compare(own, other.subarray(checkIndex(otherStart, 'targetStart'), otherEnd))
  },
  indexOf(value, offset, encoding) {
    return search(this, value, offset, encoding, 'indexOf')
  },
  lastIndexOf(value, offset, encoding) {
    return search(this, value, offset, encoding, 'lastIndexOf')
  },
  includes(value, offset, encoding) {
    return this.indexOf(value, offset, encoding) >= 0
  },

  copy(target, at = 0, start = 0, end = this.length) {
    if (at < 0) throw errors().outOfRange('targetStart', '>= 0', at)
    if (start < 0 || start > this.length) throw errors().outOfRange('sourceStart', `>= 0 && <= ${this.length}`, start)
    if (end < 0) throw errors().outOfRange('sourceEnd', '>= 0', end)
    const part = this.subarray(start, Math.max(start, Math.min(end, start + checkBytes(target, 'target').length - at)))
    if (part.length > 0) target.set(part, at)
    return part.length
  },

  write(text, ...rest) {
    if (rest[1] !== undefined) checkIndex(rest[0], 'offset', this.length)
    const encoding = encodingOf(rest.find((it) => typeof it === 'string'))
    const [offset = 0, length = Infinity] = rest.filter((it) => typeof it !== 'string')
    const room = Math.min(length, this.length - errors().checkInteger(offset, 'offset', 0, this.length))
    const all = Buffer.from(errors().checkType(text, 'argument', 'string'), encoding)
    const cutsCharacters = all.length > room && encoding.startsWith('utf')
    const part = cutsCharacters
      ? new (require('encoding').Chunker)().next(all.subarray(0, room), encoding)
      : all.subarray(0, room)
    this.set(part, offset)
    return part.length
  },

  fill(value, ...rest) {
    const [start = 0, end = this.length] = rest.filter((it) => typeof it !== 'string')
    const encoding = rest.find((it) => typeof it === 'string')
    const pattern = typeof value === 'string' || value instanceof Uint8Array ? Buffer.from(value, encoding) : [value]
    checkIndex(start, 'offset')
    checkIndex(end, 'end', this.length)
    if (pattern.length === 0 && value !== '' && start < end) throw errors().badValue('value', value)
    if (pattern.length <= 1) return Uint8Array.prototype.fill.call(this, pattern[0] ?? 0, start, end)
    const range = this.subarray(start, end)
    for (let done = pattern.copy(range); done < range.length; done *= 2) range.copyWithin(done, 0, done)
    return this
  },
}
inherit(Buffer, null, members)

// The methods that read and write numbers are many, and few programs use any: they load on first call.
const numbers = () => require('buffer/numbers')
for (const type of ['Int8', 'Int16', 'Int32', 'Int', 'BigInt64', 'Float', 'Double']) {
  const spellings = type.includes('Int') ? ['Int', 'UInt', 'Uint'].map((it) => type.replace('Int', it)) : [type]
  for (const spelling of spellings) {
    for (const order of type === 'Int8' ? [''] : ['LE', 'BE']) {
      Buffer.prototype[`read${spelling}${order}`] = function (...args) {
        return numbers().read(this, spelling, order, ...args)
      }
      Buffer.prototype[`write${spelling}${order}`] = function (...args) {
        return numbers().write(this, spelling, order, ...args)
      }
    }
  }
}
for (const bits of [16, 32, 64]) {
  Buffer.prototype[`swap${bits}`] = function () {
    return numbers().swap(this, bits / 8)
  }
}

for (const encoding of ['ascii', 'base64', 'base64url', 'hex', 'latin1', 'ucs2', 'utf8']) {
  Buffer.prototype[`${encoding}Slice`] = function (start, end) {
    if (start < 0 || end < 0 || end > this.length)
      throw errors().codedError(RangeError, 'ERR_OUT_OF_RANGE', 'Index out of range')
    return this.toString(encoding, start, end)
  }
  Buffer.prototype[`${encoding}Write`] = function (text, offset, length) {
    return this.write(text, offset, length, encoding)
  }
}

const exported = require('lazy')(
  {
    Buffer,
    encodingOf,
    INSPECT_MAX_BYTES: 50,
    kMaxLength: maxLength,
    kStringMaxLength: maxStringLength,
    constants: { MAX_LENGTH: maxLength, MAX_STRING_LENGTH: maxStringLength },
    isUtf8: (input) => host.isUTF8(new Uint8Array(input)),
    isAscii: (input) => new Uint8Array(input).every((byte) => byte < 128),
  },
  { atob: () => require('encoding').atob, btoa: () => require('encoding').btoa },
)
require('lazy')(exported, { Blob: () => require('blob').Blob, File: () => require('blob').File })

module.exports = Object.defineProperty(exported, 'encodingOf', { enumerable: false })
