const inherit = require('inherit')
const { Stream, destroy, lifecycle, reserveEvents, setUp, streamError } = require('stream/base')
const { manualStreams } = require('version')

const WritableState = manualStreams ? require('stream/manual').WritableState : require('stream/write-side')
const writeEvents = ['prefinish', 'finish', 'drain']
const writeMethods = ['write', 'writev', 'final']

const Writable = /** @type {Callable<WritableStream> & { WritableState: unknown }} */ (
  function (options) {
    if (!(this instanceof Writable) && !this?._readableState) return new Writable(options)
    reserveEvents(this, writeEvents)
    addWriteSide(this, options ?? {})
    setUp(this, options ?? {}, writeMethods)
  }
)

function addWriteSide(stream, options, isDuplex) {
  stream._writableState = new WritableState(stream, options, 'writable', isDuplex)
  stream._writableState.decodeStrings = options.decodeStrings !== false
}

const functionOnly = (value) => (typeof value === 'function' ? value : undefined)

/** @typedef {typeof writeMembers} Members */

// The members that Duplex takes too.
/** @satisfies {ThisType<WritableStream>} */
const writeMembers = {
  _writev: /** @type {Listener | null} */ (null),
  _write(chunk, encoding, callback) {
    if (!this._writev) throw streamError('ERR_METHOD_NOT_IMPLEMENTED', '_write()')
    this._writev([{ chunk, encoding }], callback)
  },

  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding]
    return this._writableState.write(chunk, encoding, functionOnly(callback)) === true
  },

  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') [chunk, encoding, callback] = [null, undefined, chunk]
    if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding]
    this._writableState.end(chunk, encoding, functionOnly(callback))
    return this
  },

  destroy(error, callback) {
    this._writableState.cancel()
    return destroy.call(this, error, callback)
  },

  cork() {
    this._writableState.corked++
  },
  uncork() {
    const side = this._writableState
    if (side.corked === 0) return
    side.corked--
    if (!side.writing) side.flush()
  },

  setDefaultEncoding(encoding) {
    if (!require('buffer').Buffer.isEncoding(encoding)) throw require('errors').unknownEncoding(encoding)
    this._writableState.defaultEncoding = encoding.toLowerCase()
    return this
  },

  get writable() {
    return !!this._writableState && this._writableState.isOpen
  },
  set writable(value) {
    if (this._writableState) this._writableState.disabled = !value
  },
  get writableAborted() {
    return !this._writableState.disabled && !!(this.destroyed || this.errored) && !this.writableFinished
  },
  get writableBuffer() {
    return this._writableState?.buffered
  },
  get writableCorked() {
    return this._writableState.corked
  },
  get writableEnded() {
    return !!this._writableState?.ending
  },
  get writableFinished() {
    return !!this._writableState?.finished
  },
  get writableHighWaterMark() {
    return this._writableState.highWaterMark
  },
  get writableLength() {
    return this._writableState?.length
  },
  get writableNeedDrain() {
    return this._writableState.needDrain && !this._writableState.ending && !this.destroyed
  },
  get writableObjectMode() {
    return !!this._writableState?.objectMode
  },
}

require('opaque')(Writable)
inherit(Writable, Stream, lifecycle)
inherit(Writable, null, writeMembers)
Writable.prototype.pipe = function pipe() {
  this._writableState.fail(streamError('ERR_STREAM_CANNOT_PIPE'))
}

Object.assign(Writable, {
  WritableState,
  fromWeb: (stream, options) => require('stream/web-adapters').fromWeb(Writable, undefined, stream ?? {}, options),
  toWeb: (stream) => require('stream/web-adapters').writableToWeb(stream),
})

// A Duplex counts as a Writable, though it descends from Readable.
Object.defineProperty(Writable, Symbol.hasInstance, {
  value(object) {
    return (
      Function.prototype[Symbol.hasInstance].call(this, object) ||
      (this === Writable && object?._writableState instanceof WritableState)
    )
  },
})

module.exports = { Writable, addWriteSide, writeEvents, writeMembers, writeMethods }
