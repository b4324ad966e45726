const { Buffer } = require('buffer')
const { Transform } = require('stream/duplex')
const { callbackForm } = require('trips')
const { manualStreams } = require('version')
const { Codec, constants } = require('zlib/codec')

// The empty chunks that stand for a call of flush, each with its kind.
const flushes = new WeakMap()

module.exports = class Zlib extends Transform {
  #codec
  #feed
  bytesWritten = 0

  /**
   * @param {string} name
   * @param {{ highWaterMark?: number }} [options]
   */
  constructor(name, options) {
    super({ autoDestroy: true, highWaterMark: options?.highWaterMark })
    const codec = (this.#codec = new Codec(name, options))
    this.#feed = callbackForm(`zlib.${name}`, (chunk, flush) => codec.feed(chunk, flush, (piece) => this.push(piece)))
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
