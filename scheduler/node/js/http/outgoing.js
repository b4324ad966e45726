// A request or a response as it leaves.
const { Buffer } = require('buffer')
const { badType, checkType, codedError } = require('errors')
const { checkName, checkValue } = require('http/headers')
const { Stream, streamError } = require('stream/base')
const { lateSecondEnd, manualStreams } = require('version')

const keyOf = (name) => checkType(name, 'name', 'string').toLowerCase()
const uncork = (socket) => socket.uncork()

/** @typedef {{ _firstLine(): string, _defaultHeaders(): object, get _hasBody(): boolean, get _dropsBody(): boolean }} FromSubclass */

// A subclass calls _assign once it is the message's turn on a socket.
class OutgoingMessage extends /** @type {Callable<AnyStream & FromSubclass>} */ (Stream) {
  #headers = new Map() // by lower-case name: [name, value]
  #head = null // the text of the head, from when it is fixed until it is sent
  #chunked = false
  /** @type {[bytes: Uint8Array, last: boolean, callback: () => void][]} Writes that wait for the socket. */
  #held = []
  headersSent = false
  writable = true
  finished = false
  writableFinished = false
  destroyed = false
  socket = null

  get connection() {
    return this.socket
  }
  get writableEnded() {
    return this.finished
  }
  getHeader(name) {
    return this.#headers.get(keyOf(name))?.[1]
  }
  getHeaderNames() {
    return [...this.#headers.keys()]
  }
  getHeaders() {
    return Object.assign(Object.create(null), ...Array.from(this.#headers, ([key, [, value]]) => ({ [key]: value })))
  }
  hasHeader(name) {
    return this.#headers.has(keyOf(name))
  }
  appendHeader(name, value) {
    return this._addHeader(name, value)
  }
  // For the library's own use, since Node 10 has no appendHeader.
  _addHeader(name, value) {
    return this.setHeader(name, this.hasHeader(name) ? [this.getHeader(name), value].flat() : value)
  }

  _checkUnsent(verb) {
    if (this.headersSent) {
      throw codedError(Error, 'ERR_HTTP_HEADERS_SENT', `Cannot ${verb} headers after they are sent to the client`)
    }
  }

  setHeader(name, value) {
    this._checkUnsent('set')
    checkName(name)
    checkValue(name, value)
    this.#headers.set(keyOf(name), [name, value])
    return this
  }

  removeHeader(name) {
    this._checkUnsent('remove')
    this.#headers.delete(keyOf(name))
  }

  // Settles the head. `length` is that of the whole body, if it is known.
  _fixHead(length) {
    if (this.headersSent) return
    const framed = this.hasHeader('content-length') || this.hasHeader('transfer-encoding') || !this._hasBody
    const usual = length === undefined ? { 'Transfer-Encoding': 'chunked' } : { 'Content-Length': length }
    const framing = framed ? {} : usual
    const added = Object.entries({ ...this._defaultHeaders(), ...framing }).filter(([name]) => !this.hasHeader(name))
    const fields = [...this.#headers.values(), ...added].flatMap(([name, values]) =>
      [values].flat().map((value) => `${name}: ${value}\r\n`),
    )
    this.#chunked = fields.some((field) => /^transfer-encoding:.*chunked/i.test(field))
    this.#head = `${this._firstLine()}\r\n${fields.join('')}\r\n`
    this.headersSent = true
  }

  #send(body, last, callback) {
    this._fixHead(last ? body.length : undefined)
    const size = this.#chunked && body.length > 0 ? `${body.length.toString(16)}\r\n` : ''
    const before = Buffer.from((this.#head ?? '') + size, 'latin1')
    const after = Buffer.from((size && '\r\n') + (this.#chunked && last ? '0\r\n\r\n' : ''))
    this.#head = null
    const bytes = Buffer.concat([before, this._dropsBody ? Buffer.alloc(0) : body, after])
    if (this.socket) return this.#transmit(bytes, last, callback)
    this.#held.push([bytes, last, callback])
    return true
  }

  /** @type {(bytes: Uint8Array, last: boolean, callback?: () => void) => boolean} */
  #transmit(bytes, last, callback) {
    const { socket } = this
    if (!socket.writable || socket.destroyed) return false
    const hasRoom = socket.write(bytes, callback && ((error) => error || callback()))
    if (!hasRoom && !last) socket.once('drain', () => this.emit('drain'))
    if (last) {
      while (socket.writableCorked) socket.uncork()
      this.emit('prefinish')
    }
    return hasRoom
  }

  /** @param {NetSocket} socket */
  _assign(socket) {
    this.socket = socket
    this.emit('socket', socket)
    socket.cork()
    for (const write of this.#held.splice(0)) this.#transmit(...write)
    socket.uncork()
  }

  /** @param {(socket: NetSocket) => void} use */
  _withSocket(use) {
    if (this.socket) use(this.socket)
    else this.once('socket', use)
  }

  #accepts(callback) {
    if (!this.finished && (!this.destroyed || manualStreams)) return true
    const error = streamError(this.finished ? 'ERR_STREAM_WRITE_AFTER_END' : 'ERR_STREAM_DESTROYED', 'write')
    host.nextTick(() => {
      callback?.(error)
      if (!this.destroyed) this.emit('error', error)
    })
    return false
  }

  /** @param {(error: Error | null) => void} callback */
  #endAgain(callback) {
    const { socket } = this
    if (this.writableFinished || (socket?.writableLength === 0 && !lateSecondEnd)) {
      callback(streamError('ERR_STREAM_ALREADY_FINISHED', 'end'))
    } else this.prependOnceListener('finish', () => callback(null))
  }

  flushHeaders() {
    this.#send(Buffer.alloc(0), false)
  }

  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding]
    const body = bytesOf(chunk, encoding)
    if (!this.#accepts(callback)) return false
    // What is written in one go leaves together.
    if (this.socket && !this.socket.writableCorked) {
      this.socket.cork()
      host.nextTick(uncork, this.socket)
    }
    return this.#send(body, false, callback)
  }

  end(...args) {
    const callback = typeof args.at(-1) === 'function' ? args.pop() : undefined
    const [chunk, encoding] = args
    if (this.finished) {
      if (chunk) this.#accepts(callback)
      else if (callback && !manualStreams) this.#endAgain(callback)
      return this
    }
    const body = bytesOf(chunk || '', encoding)
    if (callback) this.once('finish', callback)
    this.finished = true
    this.#send(body, true, () => {
      this.writableFinished = true
      this.emit('finish')
    })
    return this
  }

  destroy(error) {
    this.destroyed = true
    this._withSocket((socket) => socket.destroy(error))
    return this
  }

  setTimeout(delay, callback) {
    if (callback) this.once('timeout', callback)
    this._withSocket((socket) => socket.setTimeout(delay, () => this.emit('timeout')))
    return this
  }

  _close() {
    if (this.closed) return
    this.closed = this.destroyed = true
    this.emit('close')
  }
}

function bytesOf(chunk, encoding) {
  if (chunk === null) throw streamError('ERR_STREAM_NULL_VALUES')
  if (typeof chunk === 'string' || chunk instanceof Uint8Array) return Buffer.from(chunk, encoding)
  throw badType('chunk', 'of type string or an instance of Buffer or Uint8Array', chunk)
}

require('opaque')(OutgoingMessage)

module.exports = OutgoingMessage
