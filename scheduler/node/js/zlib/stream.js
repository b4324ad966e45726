const { Buffer } = require('buffer')
const { adopting, callable } = require('callable')
const { Transform } = require('stream/duplex')
const { callbackForm, runNow } = require('trips')
const { manualStreams } = require('version')
const { Codec, constants } = require('zlib/codec')

// The empty chunks that stand for a call of flush, each with its kind.
const flushes = new WeakMap()

class Zlib extends adopting(Transform) {
  #codec
  #feed
  #newCodec
  bytesWritten = 0
  // Packages that compress synchronously keep this from being closed.
  _handle = { close() {} }

  /**
   * @param {string} name
   * @param {{ highWaterMark?: number }} [options]
   */
  constructor(name, options) {
    super({ autoDestroy: true, highWaterMark: options?.highWaterMark })
    this.#newCodec = () => new Codec(name, options)
    this.reset()
    this.#feed = callbackForm(`zlib.${name}`, (chunk, flush) =>
      this.#codec.feed(chunk, flush, (piece) => this.push(piece)),
    )
  }

  reset() {
    this.#codec = this.#newCodec()
  }

  _processChunk(chunk, flush) {
    const pieces = []
    runNow(this.#codec.feed(chunk, flush, (piece) => pieces.push(piece)))
    return Buffer.concat(pieces)
  }

  _transform(chunk, encoding, callback) {
    const isLast = this._writableState.ending && this._writableState.length === chunk.length
    this.#feed(chunk, isLast ? this.#codec.lastFlush : (flushes.get(chunk) ?? this.#codec.usualFlush), (error) => {
      if (error) return void (manualStreams ? this.emit('error', error) : this.destroy(error))
      this.bytesWritten += chunk.length
      callback()
    })
  }

  _flush(callback) {
    this._transform(Buffer.alloc(0), '', callback)
  }

  // The last output comes after 'prefinish', so 'finish' does not wait for it.
  _final(callback) {
    callback()
  }

  flush(kind = constants.Z_FULL_FLUSH, callback) {
    if (typeof kind === 'function') [kind, callback] = [constants.Z_FULL_FLUSH, kind]
    if (this._writableState.finished) return void (callback && host.nextTick(callback))
    if (this._writableState.ending) return void (callback && this.once('end', callback))
    const marker = Buffer.alloc(0)
    flushes.set(marker, kind)
    this.write(marker, callback)
  }

  close(callback) {
    if (callback) require('stream/finished').finished(this, callback)
    this.destroy()
  }
}

/** @type {(name: string, title: string) => any} Makes the class for one kind, such as Gzip. */
module.exports = (name, title) =>
  callable(
    {
      [title]: class extends Zlib {
        constructor(options) {
          super(name, options)
        }
      },
    }[title],
  )
