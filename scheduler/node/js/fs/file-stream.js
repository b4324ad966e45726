// What file streams of both directions share: opening their file, and closing it once no read or write is under way.
const { optionsOf, pathOf, unpatched, use } = require('fs/calls')
const operations = require('fs/operations')
const { callbackForm } = require('trips')
const { forgetsClosingDescriptor, manualStreams } = require('version')

const file = Symbol('file')

class StreamFile {
  #busy = false
  #whenIdle = null

  constructor(stream, handle, fs) {
    this.stream = stream
    this.handle = handle
    this.fs = fs
    this.release = handle?.[use]?.()
  }

  /** @type {(name: string) => Function} The program's own, if it gave one. */
  #method(name) {
    if (!this.handle && !unpatched.has(this.fs[name])) return this.fs[name].bind(this.fs)
    return callbackForm(this.stream.constructor.name, operations[name], (result) => [
      result?.bytesRead ?? result?.bytesWritten ?? result,
    ])
  }

  // Runs one operation on the pool. Under Node 10 that may have to wait for the file to open.
  run(name, args, callback) {
    const { stream } = this
    if (stream.fd === null && name !== 'open') return void stream.once('open', () => this.run(name, args, callback))
    this.#busy = true
    this.#method(name)(name === 'open' ? stream.path : stream.fd, ...args, (error, result) => {
      this.#busy = false
      const next = this.#whenIdle
      this.#whenIdle = null
      if (name === 'open' || !next || stream._writableState) callback(error, result)
      next?.()
    })
  }

  open(callback) {
    const { stream } = this
    if (stream.fd !== null) return callback()
    this.run('open', [stream.flags, stream.mode], (error, fd) => {
      if (error) return callback(error)
      stream.fd = fd
      callback()
      stream.emit('open', fd)
      stream.emit('ready')
    })
  }

  close(error, callback) {
    const { stream } = this
    if (this.#busy) return void (this.#whenIdle = () => this.close(error, callback))
    if (stream.fd === null) return callback(error)
    const closed = (failure) => {
      callback(failure ?? error)
      if (manualStreams) stream.emit('close')
    }
    this.release?.()
    if (this.handle) this.handle.close().then(() => closed(), closed)
    else this.run('close', [], closed)
    stream.fd = null
  }

  // Node 10 emits the error itself, and closes the file apart from that.
  fail(error) {
    if (!manualStreams) return this.stream._readableState.fail(error)
    if (this.stream.autoClose) this.stream.destroy()
    this.stream.emit('error', error)
  }
}

// Runs the constructor of the stream's parent class. Returns the options.
function setUp(stream, Parent, path, given, defaults) {
  const options = { ...defaults, ...optionsOf(given) }
  const { fd = null, flags, mode = 0o666, start, end = Infinity } = options
  const { badType, checkInteger } = require('errors')
  if (fd !== null && typeof (fd.fd ?? fd) !== 'number')
    throw badType('options.fd', 'of type number or an instance of FileHandle', fd)
  if (start !== undefined) checkInteger(start, 'start', 0)
  if (end !== Infinity) checkInteger(end, 'end', 0)
  const handle = typeof fd === 'object' ? fd : null
  Object.assign(stream, {
    fd: handle?.fd ?? fd,
    path: fd === null ? pathOf(path) : undefined,
    flags,
    mode,
    start,
    pos: start,
  })
  stream.autoClose = options.autoClose ?? true
  Object.defineProperty(stream, file, { value: new StreamFile(stream, handle, options.fs ?? require('fs')) })
  Parent.call(stream, manualStreams ? { ...options, emitClose: false } : { ...options, autoDestroy: stream.autoClose })
  handle?.on('close', () => {
    if (forgetsClosingDescriptor && stream._readableState) stream[file].release?.()
    stream.close()
  })
  if (manualStreams) stream[file].open((error) => error && stream[file].fail(error))
  return options
}

/** @satisfies {ThisType<FileStream>} */
const members = {
  _construct(callback) {
    this[file].open(callback)
  },
  _destroy(error, callback) {
    this[file].close(error, callback)
  },
  get pending() {
    return this.fd === null
  },
}

module.exports = { file, members, setUp }
