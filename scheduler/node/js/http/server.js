const { pairsOf } = require('http/headers')
const IncomingMessage = require('http/incoming')
const OutgoingMessage = require('http/outgoing')
const Parser = require('http/parser')
const NetServer = require('net/server')
const { keepAliveAgent, leanReads, manualStreams } = require('version')

const busy = Symbol('busy')

class ServerResponse extends OutgoingMessage {
  statusCode = 200
  statusMessage = undefined

  constructor(request) {
    super()
    this.req = request
    this.shouldKeepAlive = !/close/i.test(request.headers.connection)
  }

  get _hasBody() {
    return this.req.method !== 'HEAD' && this.statusCode !== 204 && this.statusCode !== 304
  }
  get _dropsBody() {
    return !this._hasBody
  }
  _firstLine() {
    this.statusMessage ||= require('http/tables').STATUS_CODES[this.statusCode] ?? 'unknown'
    return `HTTP/1.1 ${this.statusCode} ${this.statusMessage}`
  }

  _defaultHeaders() {
    if (/close/i.test(this.getHeader('connection'))) this.shouldKeepAlive = false
    const connection = this.shouldKeepAlive
      ? { Connection: 'keep-alive', 'Keep-Alive': 'timeout=5' }
      : { Connection: 'close' }
    return { Date: new Date().toUTCString(), ...connection }
  }

  writeHead(status, message, headers) {
    this._checkUnsent('write')
    if (typeof message === 'string') this.statusMessage = message
    else headers ??= message
    if (!(status >= 100 && status < 1000)) {
      throw require('errors').codedError(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', `Invalid status code: ${status}`)
    }
    this.statusCode = status | 0
    const pairs = pairsOf(headers)
    for (const [name] of pairs) this.removeHeader(name)
    for (const [name, value] of pairs) this._addHeader(name, value)
    this._fixHead()
    return this
  }
}

/** @type {(server: HTTPServer, request: IncomingMessage & { method?: string }) => void} Stops at one that takes other events. */
function refuseUnmodelled(server, { method, headers }) {
  if (method === 'CONNECT') host.notModelled(['unmodelled.http-tunnel'])
  if (headers.upgrade && server.listenerCount('upgrade') > 0) host.notModelled(['unmodelled.http-upgrade'])
  if (headers.expect) host.notModelled(['unmodelled.http-expect'])
}

function serve(server, socket) {
  let request
  // In the order of asking. Only the first may write.
  const unanswered = []

  function responded() {
    unanswered.shift()
    socket[busy] = unanswered.length > 0
    this.socket = null
    this.req.resume()
    if (this.req.complete && leanReads) this.req.read(0)
    if (!manualStreams)
      host.nextTick(function emitClose(it) {
        it._close()
      }, this)
    if (!this.shouldKeepAlive) socket.destroySoon()
    else if (socket[busy]) unanswered[0]._assign(socket)
    else socket.setTimeout(server.keepAliveTimeout)
  }

  const parser = new Parser({
    head(line, rawHeaders) {
      const [method, url] = line.split(' ')
      socket.setTimeout(0)
      socket[busy] = true
      request = Object.assign(new IncomingMessage(socket, rawHeaders), { method, url })
      refuseUnmodelled(server, request)
      const response = new ServerResponse(request).on('finish', responded)
      if (unanswered.push(response) === 1) response._assign(socket)
      server.emit('request', request, response)
      return request._framing(0)
    },
    body: (bytes) => request.push(bytes),
    complete: () => request._finish(),
  })
  socket
    .on('data', (bytes) => parser.feed(bytes))
    .on('end', () => socket.end())
    .on('timeout', () => socket[busy] || socket.destroy())
  socket.on('error', (error) => server.emit('clientError', error, socket))
  socket.on('close', () => {
    for (const response of unanswered) response.req._cutShort()
    if (request && !request.complete && unanswered.length === 0) request._cutShort()
    unanswered[0]?._close()
  })
}

const Server = /** @type {Callable<HTTPServer>} */ (
  function (options, onRequest = options) {
    if (!(this instanceof Server)) return new Server(options, onRequest)
    NetServer.call(this, { allowHalfOpen: true }, (socket) => serve(this, socket))
    this.keepAliveTimeout = options?.keepAliveTimeout ?? 5000
    if (typeof onRequest === 'function') this.on('request', onRequest)
  }
)

require('inherit')(Server, NetServer, {
  closeAllConnections() {
    for (const socket of this._sockets) socket.destroy()
  },
  closeIdleConnections() {
    for (const socket of this._sockets) if (!socket[busy]) socket.destroy()
  },
  close(callback) {
    if (keepAliveAgent) this.closeIdleConnections()
    return NetServer.prototype.close.call(this, callback)
  },
})

module.exports = { Server, ServerResponse }
