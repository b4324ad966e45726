const inherit = require('inherit')
const { Stream, destroy, lifecycle, reserveEvents, setUp, streamError } = require('stream/base')
const { manualStreams, pausesWhenDestroyed } = require('version')

const ReadableState = manualStreams ? require('stream/manual').ReadableState : require('stream/read-side')
const ignoresFlow = (stream) => stream.destroyed && !pausesWhenDestroyed
const updateListening = (side) => side.recountListeners()
const readEvents = ['data', 'end', 'readable']

const Readable =
  /** @type {Callable<ReadableStream> & { from(iterable: unknown, options?: object): ReadableStream; ReadableState: unknown }} */ (
    function (options) {
      if (!(this instanceof Readable)) return new Readable(options)
      reserveEvents(this, readEvents)
      addReadSide(this, options ?? {})
      setUp(this, options ?? {}, ['read'])
    }
  )

function addReadSide(stream, options, isDuplex) {
  const side = (stream._readableState = new ReadableState(stream, options, 'readable', isDuplex))
  if (options.encoding) decodeAs(side, options.encoding)
}

function decodeAs(side, encoding) {
  side.decoder = new (require('string_decoder').StringDecoder)(encoding)
  side.encoding = side.decoder.encoding
}

require('opaque')(Readable)
inherit(Readable, Stream, lifecycle)
/** @typedef {typeof readMembers} Members */
/** @satisfies {ThisType<ReadableStream>} */
const readMembers = {
  destroy,
  _read() {
    throw streamError('ERR_METHOD_NOT_IMPLEMENTED', '_read()')
  },
  push(chunk, encoding) {
    return this._readableState.add(chunk, encoding, false)
  },
  unshift(chunk, encoding) {
    return this._readableState.add(chunk, encoding, true)
  },
  read(size) {
    return this._readableState.read(size === undefined ? NaN : parseInt(size, 10))
  },
  pipe(destination, options) {
    return require('stream/pipe').pipe(this, destination, options)
  },
  unpipe(destination) {
    require('stream/pipe').unpipe(this, destination)
    return this
  },
  resume() {
    if (!ignoresFlow(this)) this._readableState.resume()
    return this
  },
  isPaused() {
    return this._readableState.flowing === false || (!manualStreams && this._readableState.paused === true)
  },

  pause() {
    const side = this._readableState
    if (ignoresFlow(this)) return this
    if (side.flowing !== false) {
      side.flowing = false
      this.emit('pause')
    }
    side.paused = true
    return this
  },

  setEncoding(encoding) {
    const side = this._readableState
    decodeAs(side, encoding)
    const text = side.chunks
      .takeAll()
      .map((chunk) => side.decoder.write(chunk))
      .join('')
    if (text !== '') side.chunks.push(text)
    side.length = text.length
    return this
  },

  on(type, listener) {
    Stream.prototype.on.call(this, type, listener)
    const side = this._readableState
    if (type === 'readable') side.listenForReadable()
    if (type === 'data') {
      side.dataListening = true
      side.readableListening = this.listenerCount('readable') > 0
      if (side.flowing !== false) this.resume()
    }
    return this
  },

  removeListener(type, listener) {
    Stream.prototype.removeListener.call(this, type, listener)
    if (type === 'readable') host.nextTick(updateListening, this._readableState)
    if (type === 'data' && this.listenerCount(type) === 0) this._readableState.dataListening = false
    return this
  },

  removeAllListeners(...only) {
    Stream.prototype.removeAllListeners.call(this, ...only)
    if (only[0] === 'readable' || only[0] === undefined) host.nextTick(updateListening, this._readableState)
    return this
  },

  iterator(options) {
    require('errors').checkOptional(options, 'options', 'object')
    return require('stream/iterate')(this, options)
  },
  [Symbol.asyncIterator]() {
    return require('stream/iterate')(this)
  },

  get readable() {
    return !!this._readableState && this._readableState.isOpen
  },
  set readable(value) {
    if (this._readableState) this._readableState.disabled = !value
  },
  get readableAborted() {
    return !this._readableState.disabled && !!(this.destroyed || this.errored) && !this.readableEnded
  },
  get readableBuffer() {
    return this._readableState.buffer
  },
  get readableDidRead() {
    return this._readableState.dataEmitted
  },
  get readableEncoding() {
    return this._readableState.encoding
  },
  get readableEnded() {
    return !!this._readableState?.endEmitted
  },
  get readableFlowing() {
    return this._readableState.flowing
  },
  set readableFlowing(value) {
    this._readableState.flowing = value
  },
  get readableHighWaterMark() {
    return this._readableState.highWaterMark
  },
  get readableLength() {
    return this._readableState.length
  },
  get readableObjectMode() {
    return !!this._readableState?.objectMode
  },
}
inherit(Readable, null, readMembers)
Object.assign(Readable.prototype, { addListener: Readable.prototype.on, off: Readable.prototype.removeListener })

for (const name of ['map', 'filter', 'flatMap', 'drop', 'take']) {
  Readable.prototype[name] = function (...args) {
    if (new.target) throw require('errors').codedError(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor')
    return Readable.from(require('stream/operators')[name](this, ...args))
  }
}
for (const name of ['toArray', 'forEach', 'reduce', 'some', 'every', 'find']) {
  Readable.prototype[name] = function (...args) {
    return require('stream/operators')[name](this, ...args)
  }
}
Readable.ReadableState = ReadableState
Readable.from = (iterable, options) => require('stream/from')(iterable, options)
Object.assign(Readable, {
  fromWeb: (stream, options) => require('stream/web-adapters').fromWeb(Readable, stream ?? {}, undefined, options),
  toWeb: (stream, options) => require('stream/web-adapters').readableToWeb(stream, options),
})

module.exports = { Readable, addReadSide, readEvents }
