const { adopting, callable } = require('callable')
const NetServer = require('net/server')
const { keepAliveAgent } = require('version')

class Server extends adopting(NetServer) {
  /** @type {Set<import('http/connection')>} Those that have not been upgraded. */
  _served = new Set()
  _listeningSince = 0
  timeout = 0
  maxHeadersCount = null
  maxRequestsPerSocket = 0
  httpAllowHalfOpen = false

  constructor(options, onRequest = options) {
    super({ allowHalfOpen: true })
    const given = typeof options === 'object' ? (options ?? {}) : {}
    this.keepAliveTimeout = given.keepAliveTimeout ?? 5000
    this.keepAliveTimeoutBuffer = given.keepAliveTimeoutBuffer ?? (keepAliveAgent ? 1000 : 0)
    this.requestTimeout = given.requestTimeout ?? 300000
    this.headersTimeout = given.headersTimeout ?? Math.min(60000, this.requestTimeout)
    this.connectionsCheckingInterval = given.connectionsCheckingInterval ?? 30000
    this.requireHostHeader = given.requireHostHeader ?? keepAliveAgent
    this.maxHeaderSize = given.maxHeaderSize
    this.shouldUpgradeCallback = given.shouldUpgradeCallback ?? (() => this.listenerCount('upgrade') > 0)
    if (typeof onRequest === 'function') this.on('request', onRequest)
    this.on('listening', () => (this._listeningSince = host.now()))
    this.on('connection', (socket) => {
      if (this.maxRequestsPerSocket) host.notModelled(['unmodelled.option', 'maxRequestsPerSocket', 'http.Server'])
      const { IncomingMessage = require('http/incoming'), ServerResponse = require('http/response') } = given
      this._served.add(new (require('http/connection'))(this, socket, { IncomingMessage, ServerResponse }))
    })
  }

  setTimeout(delay, callback) {
    this.timeout = delay
    return callback ? this.on('timeout', callback) : this
  }
  closeAllConnections() {
    for (const { socket } of this._served) socket.destroy()
  }
  closeIdleConnections() {
    for (const { socket, idle } of this._served) if (idle) socket.destroy()
  }
  close(callback) {
    if (keepAliveAgent) this.closeIdleConnections()
    return super.close(callback)
  }

  /** @type {(error: unknown, event: string, request: unknown, response: any) => void} */
  [Symbol.for('nodejs.rejection')](error, event, request, response) {
    if (event !== 'request') return void this.emit('error', error)
    if (response.headersSent) return void response.destroy()
    for (const name of response.getHeaderNames()) response.removeHeader(name)
    Object.assign(response, { statusCode: 500 }).end('Internal Server Error')
  }
}

module.exports = callable(Server)
