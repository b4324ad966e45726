const chunker = Symbol('chunker')

const StringDecoder =
  /** @type {Callable<{ encoding: string; write(bytes: unknown): string; end(bytes?: unknown): string }>} */ (
    function (encoding) {
      this.encoding = require('buffer').encodingOf(encoding)
      this[chunker] = new (require('encoding').Chunker)()
    }
  )

function decode(decoder, input, last) {
  if (typeof input === 'string') return input
  if (!ArrayBuffer.isView(input)) {
    throw require('errors').badType('buf', 'an instance of Buffer, TypedArray, or DataView', input)
  }
  return host.decode(decoder[chunker].next(input, decoder.encoding, last), decoder.encoding)
}

Object.assign(StringDecoder.prototype, {
  write(input) {
    return decode(this, input, false)
  },
  end(input = new Uint8Array(0)) {
    return decode(this, input, true)
  },
})

require('opaque')(StringDecoder)

module.exports = { StringDecoder }
