const inherit = require('inherit')
const { reserveEvents, setUp, streamError } = require('stream/base')
const { Readable, addReadSide, readEvents } = require('stream/readable')
const { addWriteSide, writeEvents, writeMembers, writeMethods } = require('stream/writable')
const { manualStreams } = require('version')

const Duplex = /** @type {Callable<DuplexStream>} */ (
  function (options) {
    if (!(this instanceof Duplex)) return new Duplex(options)
    options ??= {}
    reserveEvents(this, [...writeEvents, ...readEvents])
    addReadSide(this, options, true)
    addWriteSide(this, options, true)
    this.allowHalfOpen = options.allowHalfOpen !== false
    if (options.readable === false)
      Object.assign(this._readableState, { disabled: true, ended: true, endEmitted: true })
    if (options.writable === false) {
      Object.assign(this._writableState, { disabled: true, ending: true, ended: true, finished: true })
    }
    setUp(this, options, ['read', ...writeMethods])
  }
)
inherit(Duplex, Readable, writeMembers)

const adapters = () => require('stream/web-adapters')
Object.assign(Duplex, {
  fromWeb: ({ readable = {}, writable = {} }, options) =>
    adapters().fromWeb(Duplex, readable, writable, { allowHalfOpen: false, ...options }),
  toWeb: (stream) => ({ writable: adapters().writableToWeb(stream), readable: adapters().readableToWeb(stream) }),
})

// The callback of a write that is held back until the output has been read.
const held = Symbol('held')

const Transform = /** @type {Callable<TransformStream>} */ (
  function (options) {
    if (!(this instanceof Transform)) return new Transform(options)
    // With no room for output, it holds no input either.
    const isUnbuffered = options?.readableHighWaterMark === 0 && !manualStreams
    Duplex.call(this, isUnbuffered ? { writableHighWaterMark: 0, ...options } : options)
    this._readableState.sync = false
    if (typeof options?.transform === 'function') this._transform = options.transform
    if (typeof options?.flush === 'function') this._flush = options.flush
    if (manualStreams) return require('stream/manual').setUpTransform(this)
    this[held] = null
    this.on('prefinish', () => {
      if (this._final !== flush) flush.call(this)
    })
  }
)

function flush(callback) {
  const done = (error, last) => {
    if (error) return callback ? callback(error) : this.destroy(error)
    if (last !== null && last !== undefined) this.push(last)
    this.push(null)
    callback?.()
  }
  if (typeof this._flush === 'function' && !this.destroyed) this._flush(done)
  else done()
}

inherit(
  Transform,
  Duplex,
  manualStreams
    ? require('stream/manual').transformMembers
    : {
        _final: flush,

        _write(chunk, encoding, callback) {
          const output = this._readableState
          const before = output.length
          this._transform(chunk, encoding, (error, result) => {
            if (error) return callback(error)
            if (result !== null && result !== undefined) this.push(result)
            if (output.ended) host.nextTick(callback)
            else if (this._writableState.ended || output.length === before || output.length < output.highWaterMark) {
              callback()
            } else this[held] = callback
          })
        },

        _read() {
          const callback = this[held]
          this[held] = null
          callback?.()
        },
      },
)
inherit(Transform, null, {
  _transform() {
    throw streamError('ERR_METHOD_NOT_IMPLEMENTED', '_transform()')
  },
})

const PassThrough = /** @type {Callable<TransformStream>} */ (
  function (options) {
    if (!(this instanceof PassThrough)) return new PassThrough(options)
    Transform.call(this, options)
  }
)
inherit(PassThrough, Transform, {
  _transform(chunk, encoding, callback) {
    callback(null, chunk)
  },
})

module.exports = { Duplex, PassThrough, Transform }
