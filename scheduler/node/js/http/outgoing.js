// A request or a response as it leaves.
const { Buffer } = require('buffer')
const { adopting, callable } = require('callable')
const { badType, checkType, codedError } = require('errors')
const { checkName, checkValue, linesOf, pairsOf } = require('http/headers')
const { Stream, defaultMarks, streamError } = require('stream/base')
const { joinsChunks, lateSecondEnd, manualStreams } = require('version')

const keyOf = (name) => checkType(name, 'name', 'string').toLowerCase()

/** @typedef {{ _implicitHeader(): void }} FromSubclass */

// A subclass settles the head in _implicitHeader, and calls _assign once it is the message's turn on a socket.
class OutgoingMessage extends adopting(/** @type {Callable<AnyStream & FromSubclass>} */ (Stream)) {
  #headers = new Map() // by lower-case name: [name, value]
  #removed = new Set() // the names of those that are not to be added by default
  #needsDrain = false
  /** @type {[bytes: Uint8Array, last: boolean, callback: Listener][]} Writes that wait for the socket. */
  #held = []
  /** @type {[body: Uint8Array, callback?: Listener][]} Writes that will be one chunk, once it is uncorked. */
  #joined = []
  #joinedLength = 0
  /** @type {string | null} The text of the head, once it is settled. */
  _header = null
  _headerSent = false
  _keepsHeaders = false // one has been set, even if it is gone again
  /** @type {number | null} That of the whole body, if it is known before the head is settled. */
  _contentLength = null
  _hasBody = true
  _trailer = ''
  chunkedEncoding = false
  useChunkedEncodingByDefault = true
  shouldKeepAlive = true
  sendDate = false
  strictContentLength = false
  writable = true
  finished = false
  writableFinished = false
  writableObjectMode = false
  destroyed = false
  closed = false
  errored = null
  socket = null

  get connection() {
    return this.socket
  }
  set connection(socket) {
    this.socket = socket
  }
  get _closed() {
    return this.closed
  }
  get _removedConnection() {
    return this.#removed.has('connection')
  }
  get _removedContLen() {
    return this.#removed.has('content-length')
  }
  get _removedTE() {
    return this.#removed.has('transfer-encoding')
  }
  get headersSent() {
    return !!this._header
  }
  get writableNeedDrain() {
    const isFull = this.#needsDrain || (this.#joinedLength > 0 && this.writableLength >= this.writableHighWaterMark)
    return isFull && !this.finished && !this.destroyed
  }
  get writableLength() {
    return this.#held.reduce(
      (sum, [bytes]) => sum + bytes.length,
      this.#joinedLength + (this.socket?.writableLength ?? 0),
    )
  }
  get writableHighWaterMark() {
    return this.socket?.writableHighWaterMark ?? defaultMarks.bytes
  }
  get writableCorked() {
    return this.socket?.writableCorked ?? 0
  }
  cork() {
    this.socket?.cork()
  }
  uncork() {
    if (this.socket) this.#uncork(this.socket)
  }
  /** @param {NetSocket} socket */
  #uncork(socket) {
    if (socket.destroyed) {
      this.#joinedLength = 0
      for (const [, done] of this.#joined.splice(0))
        if (done) host.nextTick(done, streamError('ERR_STREAM_DESTROYED', 'write'))
    } else if (this.#joined.length > 0 && socket.writableCorked <= 1) this.#send(Buffer.alloc(0), false)
    socket.uncork()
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
  getRawHeaderNames() {
    return Array.from(this.#headers.values(), ([name]) => name)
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
  setHeaders(headers) {
    for (const name of headers.keys()) {
      this.setHeader(name, (name === 'set-cookie' && headers.getSetCookie?.()) || headers.get(name))
    }
    return this
  }
  addTrailers(headers) {
    this._trailer = linesOf(pairsOf(headers))
  }
  // For the library's own use, since Node 10 has no appendHeader.
  _addHeader(name, value) {
    return this.setHeader(name, this.hasHeader(name) ? [this.getHeader(name), value].flat() : value)
  }

  _checkUnsent(verb) {
    if (this._header) {
      throw codedError(Error, 'ERR_HTTP_HEADERS_SENT', `Cannot ${verb} headers after they are sent to the client`)
    }
  }

  setHeader(name, value) {
    this._checkUnsent('set')
    checkName(name)
    checkValue(name, value)
    this.#headers.set(keyOf(name), [name, value])
    this._keepsHeaders = true
    return this
  }

  removeHeader(name) {
    this._checkUnsent('remove')
    this.#headers.delete(keyOf(name))
    this.#removed.add(keyOf(name))
  }

  /**
   * Settles the head, with the headers that were set unless others are given.
   * @type {(firstLine: string, keepAlive: [string, unknown][], given?: [string, unknown][]) => void}
   */
  _fixHead(firstLine, keepAlive, given = [...this.#headers.values()]) {
    const fields = [...given]
    const valueOf = (name) => fields.find(([other]) => other.toLowerCase() === name)?.[1]
    const add = (name, value) => {
      const key = name.toLowerCase()
      if (valueOf(key) === undefined && !this.#removed.has(key)) fields.push([name, value])
    }
    const unframed = this._hasBody && valueOf('content-length') === undefined && !valueOf('transfer-encoding')
    if (this.sendDate) add('Date', new Date().toUTCString())
    if (valueOf('connection')) this.shouldKeepAlive = !/close/i.test(`${valueOf('connection')}`)
    else if (this.shouldKeepAlive) for (const field of keepAlive) add(...field)
    else add('Connection', 'close')
    if (unframed && this.useChunkedEncodingByDefault) {
      if (this._contentLength !== null && !valueOf('trailer')) add('Content-Length', this._contentLength)
      if (valueOf('content-length') === undefined) add('Transfer-Encoding', 'chunked')
    }
    this.chunkedEncoding = this._hasBody && /chunked/i.test(`${valueOf('transfer-encoding')}`)
    this._header = `${firstLine}\r\n${linesOf(fields)}\r\n`
  }

  #send(body, last, callback) {
    if (!this._header) this._implicitHeader()
    if (this.strictContentLength) host.notModelled(['unmodelled.option', 'strictContentLength', 'http'])
    if (this.#joined.length > 0) {
      const writes = [...this.#joined.splice(0), /** @type {const} */ ([body, callback])]
      body = Buffer.concat(writes.map(([bytes]) => bytes))
      this.#joinedLength = 0
      callback = (error) => writes.forEach(([, done]) => done?.(error))
    }
    const size = this.chunkedEncoding && body.length > 0 ? `${body.length.toString(16)}\r\n` : ''
    const before = Buffer.from((this._headerSent ? '' : this._header) + size, 'latin1')
    const after = Buffer.from((size && '\r\n') + (this.chunkedEncoding && last ? `0\r\n${this._trailer}\r\n` : ''))
    this._headerSent = true
    return this._sendBytes(Buffer.concat(this._hasBody ? [before, body, after] : [before]), last, callback)
  }

  /** @type {(bytes: Uint8Array, last: boolean, callback?: Listener) => boolean} */
  _sendBytes(bytes, last, callback) {
    if (this.socket) return this.#transmit(bytes, last, callback)
    this.#held.push([bytes, last, callback])
    return true
  }

  /** @type {(bytes: Uint8Array, last: boolean, callback?: Listener) => boolean} */
  #transmit(bytes, last, callback) {
    const { socket } = this
    if (!socket.writable || socket.destroyed) return false
    const hasRoom = socket.write(bytes, callback && ((error) => (error && last) || callback(error)))
    if (!hasRoom && !last && !this.#needsDrain) {
      this.#needsDrain = true
      socket.once('drain', () => {
        this.#needsDrain = false
        if (!this.finished) this.emit('drain')
      })
    }
    if (last) {
      while (socket.writableCorked) socket.uncork()
      this.emit('prefinish')
    }
    return hasRoom
  }

  /** @param {NetSocket} socket */
  _assign(socket) {
    this.socket = Object.assign(socket, { _httpMessage: this })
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
    const { socket } = this
    if (socket && !socket.writableCorked) {
      const uncork = () => this.#uncork(socket)
      socket.cork()
      host.nextTick(uncork)
    }
    if (!this._header) this._implicitHeader()
    if (!joinsChunks || !socket || !this.chunkedEncoding) return this.#send(body, false, callback)
    this.#joined.push([body, callback])
    this.#joinedLength += body.length
    return this.writableLength < this.writableHighWaterMark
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
    if (!this._header) {
      this._contentLength = body.length
      this._implicitHeader()
    }
    this.finished = true
    this.#send(body, true, () => {
      this.writableFinished = true
      this.emit('finish')
    })
    return this
  }

  destroy(error) {
    if (this.destroyed && !manualStreams) return this
    this.destroyed = true
    this.errored = error
    this._withSocket((socket) => socket.destroy(error))
    return this
  }

  setTimeout(delay, callback) {
    if (callback) this.on('timeout', callback)
    this._withSocket((socket) => socket.setTimeout(delay))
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

module.exports = callable(OutgoingMessage)
