// What both sides of a stream share: the Stream class, its errors, and how it is set up and torn down.
const EventEmitter = require('events')
const inherit = require('inherit')
const { AbortError, badType, badValue, checkSignal, codedError, onAbort, unknownEncoding } = require('errors')
const { defaultHighWaterMark, manualStreams } = require('version')
const { nextTick } = host

const messages = {
  ERR_METHOD_NOT_IMPLEMENTED: 'The % method is not implemented',
  ERR_MULTIPLE_CALLBACK: 'Callback called multiple times',
  ERR_STREAM_ALREADY_FINISHED: 'Cannot call % after a stream was finished',
  ERR_STREAM_CANNOT_PIPE: 'Cannot pipe, not readable',
  ERR_STREAM_DESTROYED: 'Cannot call % after a stream was destroyed',
  ERR_STREAM_NULL_VALUES: 'May not write null values to stream',
  ERR_STREAM_PREMATURE_CLOSE: 'Premature close',
  ERR_STREAM_PUSH_AFTER_EOF: 'stream.push() after EOF',
  ERR_STREAM_UNABLE_TO_PIPE: 'Cannot pipe to a closed or destroyed stream',
  ERR_STREAM_UNSHIFT_AFTER_END_EVENT: 'stream.unshift() after end event',
  ERR_STREAM_WRITE_AFTER_END: 'write after end',
}
const streamError = (code, method) =>
  codedError(code === 'ERR_STREAM_NULL_VALUES' ? TypeError : Error, code, messages[code].replace('%', method))

const Stream = /** @type {Callable<AnyStream>} */ (
  function (options) {
    EventEmitter.call(this, options)
  }
)
inherit(Stream, EventEmitter, {
  pipe(destination, options) {
    return require('stream/legacy-pipe')(this, destination, options)
  },
})

const captureRejection = Symbol.for('nodejs.rejection')
const defaultMarks = { bytes: defaultHighWaterMark, objects: 16 }

// One direction of a stream: the object that Node calls _readableState or _writableState.
class Side {
  length = 0
  sync = true
  constructed = true
  destroyed = false
  closed = false
  closeEmitted = false
  errored = null
  errorEmitted = false
  /** Set on the side that a duplex does without. */
  disabled = false

  constructor(stream, options, direction, isDuplex) {
    const own = (name) => (isDuplex ? options[direction + name] : undefined)
    this.stream = stream
    Object.defineProperty(this, 'stream', { enumerable: false })
    this.objectMode = !!(options.objectMode || own('ObjectMode'))
    this.highWaterMark =
      options.highWaterMark ?? own('HighWaterMark') ?? defaultMarks[this.objectMode ? 'objects' : 'bytes']
    if (!Number.isInteger(this.highWaterMark) || this.highWaterMark < 0) {
      const name = this.highWaterMark === options.highWaterMark ? 'highWaterMark' : `${direction}HighWaterMark`
      throw badValue(`options.${name}`, options[name])
    }
    this.emitClose = options.emitClose !== false
    this.autoDestroy = options.autoDestroy ?? !manualStreams
    this.defaultEncoding = options.defaultEncoding ?? 'utf8'
    if (
      this.defaultEncoding !== 'utf8' &&
      !manualStreams &&
      !require('buffer').Buffer.isEncoding(this.defaultEncoding)
    ) {
      throw unknownEncoding(this.defaultEncoding)
    }
  }

  // Makes a destroyed side usable again.
  revive() {
    Object.assign(this, { destroyed: false, closed: false, closeEmitted: false, errored: null, errorEmitted: false })
  }

  sizeOf(chunk) {
    return this.objectMode ? 1 : chunk.length
  }

  // Reports an error of the stream's own making: by destroying it, or else by an 'error' event.
  fail(error, later) {
    const { stream } = this
    if (manualStreams && !this.autoDestroy) return void stream.emit('error', error)
    if (this.destroyed && !manualStreams) return
    if (this.autoDestroy) return void stream.destroy(error)
    noteError(stream, error)
    if (later) nextTick(emitError, stream, error)
    else emitError(stream, error)
  }
}

require('opaque')(Side)

/**
 * Gives a stream's usual events their places, which is the order in which eventNames lists them.
 * @type {(stream: AnyStream, names: string[]) => void}
 */
function reserveEvents(stream, names) {
  if (manualStreams || stream._events) return
  stream._events = { __proto__: null, close: undefined, error: undefined }
  for (const name of names) stream._events[name] = undefined
}

const sidesOf = (stream) => [stream._readableState, stream._writableState].filter(Boolean)
const anySide = (stream, flag) => sidesOf(stream).some((side) => side[flag])
const mark = (stream, flag, value = true) => {
  for (const side of sidesOf(stream)) side[flag] = value
}
const noteError = (stream, error) => {
  if (error) for (const side of sidesOf(stream)) side.errored ||= error
}

function emitError(stream, error) {
  if (anySide(stream, 'errorEmitted')) return
  mark(stream, 'errorEmitted')
  stream.emit('error', error)
}

function emitClose(stream, error) {
  if (error) emitError(stream, error)
  mark(stream, 'closeEmitted')
  if (anySide(stream, 'emitClose')) stream.emit('close')
}

// Streams that were destroyed while their construct() was under way, each with what remains to do.
const postponed = new WeakMap()

function destroy(error, callback) {
  if (anySide(this, 'destroyed')) {
    callback?.()
    return this
  }
  noteError(this, error)
  mark(this, 'destroyed')
  if (sidesOf(this)[0].constructed) tearDown(this, error, callback)
  else postponed.set(this, (late) => tearDown(this, error || late, callback))
  return this
}

function tearDown(stream, error, callback) {
  const done = firstCallOnly((failure) => {
    noteError(stream, failure)
    mark(stream, 'closed')
    callback?.(failure)
    nextTick(emitClose, stream, failure)
  })
  try {
    stream._destroy(error || null, done)
  } catch (thrown) {
    done(thrown)
  }
}

function firstCallOnly(callback) {
  let called = false
  return function finish(...args) {
    if (called) return
    called = true
    return callback.apply(this, args)
  }
}

// Applies the options that every kind of stream takes. `methods` names those that stand for a _method.
function setUp(stream, options, methods) {
  Stream.call(stream, options)
  for (const name of [...methods, 'destroy', 'construct']) {
    if (typeof options[name] === 'function') stream[`_${name}`] = options[name]
  }
  if (manualStreams) return
  if (options.signal) addAbortSignal(options.signal, stream)
  if (typeof stream._construct !== 'function') return
  mark(stream, 'constructed', false)
  nextTick(construct, stream)
}

function construct(stream) {
  let called = false
  function constructed(error) {
    const [side] = sidesOf(stream)
    if (called) return side.fail(error ?? streamError('ERR_MULTIPLE_CALLBACK'))
    called = true
    mark(stream, 'constructed')
    if (side.destroyed) postponed.get(stream)?.(error)
    else if (error) side.fail(error, true)
    else for (const it of sidesOf(stream)) it.start()
  }
  try {
    stream._construct((error) => nextTick(constructed, error))
  } catch (error) {
    nextTick(constructed, error)
  }
}

function addAbortSignal(signal, stream) {
  checkSignal(signal ?? null, 'signal')
  if (!require('stream/finished').isStream(stream)) {
    throw badType('stream', 'an instance of ReadableStream, WritableStream, or Stream', stream)
  }
  const abort = () => stream.destroy(new AbortError(signal))
  if (signal.aborted) abort()
  else require('stream/finished').finished(stream, onAbort(signal, abort))
  return stream
}

// Destroys a stream on behalf of whoever gave up on it. One that had not finished gets an AbortError.
function abandon(stream, error) {
  if (stream.destroyed) return
  const read = stream._readableState
  const write = stream._writableState
  const finished = (!read || read.endEmitted || read.disabled) && (!write || write.finished || write.disabled)
  if (!error && !finished) error = new AbortError()
  if (typeof stream.destroy === 'function') stream.destroy(error)
  else if (typeof stream.close === 'function') stream.close()
  else {
    nextTick(function emitClose() {
      if (error) stream.emit('error', error)
      stream.emit('close')
    })
  }
}

// The members that Readable and Writable have alike.
/** @satisfies {ThisType<DuplexStream>} */
const lifecycle = {
  get destroyed() {
    return sidesOf(this)[0]?.destroyed ?? false
  },
  set destroyed(value) {
    mark(this, 'destroyed', value)
  },
  get closed() {
    return anySide(this, 'closed')
  },
  get errored() {
    return sidesOf(this)[0]?.errored ?? null
  },
  _destroy(error, callback) {
    callback(error)
  },
  [captureRejection](error) {
    this.destroy(error)
  },
  async [Symbol.asyncDispose]() {
    const isOver = this._readableState ? this.readableEnded : this.writableFinished
    const ours = this.destroyed || isOver ? null : new AbortError()
    if (!this.destroyed) this.destroy(ours)
    await new Promise((resolve, reject) => {
      require('stream/finished').finished(this, (error) => {
        const isExpected = this._readableState ? error === ours : error?.name === 'AbortError'
        if (error && !isExpected) reject(error)
        else resolve(null)
      })
    })
  },
  _undestroy() {
    for (const side of sidesOf(this)) side.revive()
  },
}

module.exports = {
  Side,
  Stream,
  abandon,
  addAbortSignal,
  anySide,
  defaultMarks,
  firstCallOnly,
  lifecycle,
  mark,
  noteError,
  reserveEvents,
  setUp,
  sidesOf,
  streamError,
  destroy: manualStreams
    ? function destroy(error, callback) {
        return require('stream/manual').destroy(this, error, callback)
      }
    : destroy,
}
