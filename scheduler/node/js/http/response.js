const { Buffer } = require('buffer')
const { callable } = require('callable')
const { checkName, checkValue, linesOf, pairsOf } = require('http/headers')
const OutgoingMessage = require('http/outgoing')
const { STATUS_CODES } = require('http/tables')

function closeMessage() {
  this._httpMessage?._close()
}

class ServerResponse extends OutgoingMessage {
  statusCode = 200
  statusMessage = undefined
  sendDate = true
  _keepAliveTimeout = 0
  _sent100 = false

  constructor(request) {
    super()
    this.req = request
    this._hasBody = request.method !== 'HEAD'
    if (request.httpVersionMinor < 1) this.shouldKeepAlive = this.useChunkedEncodingByDefault = false
  }

  assignSocket(socket) {
    this._assign(socket.on('close', closeMessage))
  }

  detachSocket(socket) {
    socket.removeListener('close', closeMessage)._httpMessage = this.socket = null
  }

  _implicitHeader() {
    this.writeHead(this.statusCode)
  }

  writeHead(status, message, headers) {
    this._checkUnsent('write')
    if (typeof message === 'string') this.statusMessage = message
    else headers ??= message
    if (!(status >= 100 && status < 1000)) {
      throw require('errors').codedError(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', `Invalid status code: ${status}`)
    }
    this.statusCode = status | 0
    this.statusMessage ||= STATUS_CODES[this.statusCode] ?? 'unknown'
    if (this.statusCode < 200 || this.statusCode === 204 || this.statusCode === 304) this._hasBody = false
    const pairs = pairsOf(headers)
    // Unless some were set before, these go out without being kept.
    const kept = this._keepsHeaders
    for (const [name, value] of pairs) {
      checkName(name)
      checkValue(name, value)
      if (kept) this.removeHeader(name)
    }
    if (kept) for (const [name, value] of pairs) this._addHeader(name, value)
    const seconds = Math.floor(this._keepAliveTimeout / 1000)
    const keepAlive = pairsOf({
      Connection: 'keep-alive',
      ...(this._keepAliveTimeout && { 'Keep-Alive': `timeout=${seconds}` }),
    })
    this._fixHead(`HTTP/1.1 ${this.statusCode} ${this.statusMessage}`, keepAlive, kept ? undefined : pairs)
    return this
  }

  /** @type {(status: number, headers: object, callback?: () => void) => void} */
  #inform(status, headers, callback) {
    const head = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${linesOf(pairsOf(headers))}\r\n`
    this._sendBytes(Buffer.from(head, 'latin1'), false, callback)
  }
  writeContinue(callback) {
    this._sent100 = true
    this.#inform(100, {}, callback)
  }
  writeProcessing(callback) {
    this.#inform(102, {}, callback)
  }
  writeEarlyHints({ link, ...others }, callback) {
    if (link?.length) this.#inform(103, { Link: [link].flat().join(', '), ...others }, callback)
  }
}

module.exports = callable(ServerResponse)
