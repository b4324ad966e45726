// A request or a response as it arrives.
const { adopting, callable } = require('callable')
const { distinctFields, joinedFields } = require('http/headers')
const { Readable } = require('stream/readable')
const { manualStreams, slowMessageClose } = require('version')

class IncomingMessage extends adopting(Readable) {
  #holdsSocket = false // it has paused the socket, until more is read
  complete = false
  aborted = false
  upgrade = false
  httpVersion = '1.1'
  httpVersionMajor = 1
  httpVersionMinor = 1
  /** @type {Record<string, any>} */
  headers = {}
  rawHeaders = []
  trailers = {}
  rawTrailers = []
  url = ''
  method = null
  statusCode = null
  statusMessage = null
  /** @type {unknown} Only a response has one. */
  req
  _consuming = false
  _dumped = false

  constructor(socket) {
    super()
    this.socket = this.client = socket
  }

  get connection() {
    return this.socket
  }
  set connection(socket) {
    this.socket = socket
  }
  get headersDistinct() {
    return distinctFields(this.rawHeaders)
  }
  get trailersDistinct() {
    return distinctFields(this.rawTrailers)
  }

  setTimeout(delay, callback) {
    if (callback) this.on('timeout', callback)
    this.socket.setTimeout(delay)
    return this
  }

  /** @type {(minorVersion: string, rawHeaders: string[]) => this} */
  _begin(minorVersion, rawHeaders) {
    const headers = joinedFields(rawHeaders)
    return Object.assign(this, {
      httpVersion: `1.${minorVersion}`,
      httpVersionMinor: Number(minorVersion),
      rawHeaders,
      headers,
      upgrade: !!headers.upgrade && /upgrade/i.test(headers.connection),
    })
  }

  get _keepsAlive() {
    const { connection } = this.headers
    return this.httpVersionMinor === 0 ? /keep-alive/i.test(connection) : !/close/i.test(connection)
  }

  // How the body ends, as the parser needs to know. `otherwise` applies if the headers do not say.
  _framing(otherwise) {
    const length = parseInt(this.headers['content-length'], 10)
    if (/chunked/i.test(this.headers['transfer-encoding'])) return 'chunked'
    return length >= 0 ? length : otherwise
  }

  /** @param {Uint8Array} bytes */
  _receive(bytes) {
    if (this._dumped || this.push(bytes)) return
    this.#holdsSocket = true
    this.socket?.pause()
  }

  #releaseSocket() {
    if (this.#holdsSocket) this.socket?.resume()
    this.#holdsSocket = false
  }

  _finish(rawTrailers = []) {
    Object.assign(this, { complete: true, rawTrailers, trailers: joinedFields(rawTrailers) })
    this.push(null)
    this.#releaseSocket()
  }

  // Node 10 gives no error, and a response that is cut short still ends.
  #abortQuietly() {
    this.aborted = true
    this.emit('aborted')
    if (this.req) this.on('end', () => this.emit('close')).push(null)
    else this.emit('close')
  }

  _cutShort() {
    if (manualStreams) return this.#abortQuietly()
    if (!this.destroyed) this.destroy(Object.assign(new Error('aborted'), { code: 'ECONNRESET' }))
  }

  // Throws away what is left of the body.
  _dump() {
    this._dumped = true
    this.removeAllListeners('data').resume()
  }

  _read() {
    this._consuming = true
    this.#releaseSocket()
  }

  destroy(error, callback) {
    if (!manualStreams) return super.destroy(error, callback)
    this.socket.destroy(error)
  }

  _destroy(error, callback) {
    if (!this.complete || !this._readableState.endEmitted) {
      this.aborted = true
      this.emit('aborted')
      this.socket?.destroy()
    }
    const heard = this.listenerCount('error') > 0 ? error : null
    if (slowMessageClose || heard) host.nextTick(callback, heard)
    else callback(heard)
  }
}

module.exports = callable(IncomingMessage)
