const { Buffer } = require('buffer')
const { Codec, constants } = require('zlib/codec')
const { callbackForm, syncForm } = require('trips')

// One trip takes in the data, and a second finishes the output. The callback hears what a stream would emit, so from a tick.
function* convert(call, name, input, options) {
  if (typeof input !== 'string' && input?.byteLength === undefined) {
    throw require('errors').badType(
      'buffer',
      'of type string or an instance of Buffer, TypedArray, DataView, or ArrayBuffer',
      input,
    )
  }
  const bytes = Buffer.from(ArrayBuffer.isView(input) ? require('encoding').asBytes(input) : input)
  const codec = new Codec(name, options)
  const pieces = []
  const limit = require('version').terseArgumentErrors ? Infinity : options?.maxOutputLength
  let length = 0
  function keep(piece) {
    pieces.push(piece)
    if ((length += piece.length) > limit) {
      call.endsByTick = false
      throw require('errors').codedError(
        RangeError,
        'ERR_BUFFER_TOO_LARGE',
        `Cannot create a Buffer larger than ${limit} bytes`,
      )
    }
  }
  call.endsByTick = !require('version').manualStreams // whose errors are emitted at once
  yield* codec.feed(bytes, codec.usualFlush, keep)
  yield* codec.feed(Buffer.alloc(0), codec.lastFlush, keep)
  call.endsByTick = true
  return Buffer.concat(pieces)
}

for (const name of ['gzip', 'gunzip', 'deflate', 'inflate', 'deflateRaw', 'inflateRaw', 'unzip']) {
  const operation = function (input, options) {
    return convert(this, name, input, options)
  }
  exports[name] = callbackForm(`zlib.${name}`, operation)
  exports[`${name}Sync`] = syncForm(`zlib.${name}Sync`, operation)
  const title = name[0].toUpperCase() + name.slice(1)
  require('lazy')(exports, { [title]: () => require('zlib/stream')(name, title) })
  exports[`create${title}`] = (options) => new exports[title](options)
}

exports.crc32 = (data, start = 0) => host.crc32(require('crypto/digests').bytesOf(data, 'data'), start)

exports.constants = constants
