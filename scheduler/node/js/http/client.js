const { AbortError, checkOptional, codedError, onAbort } = require('errors')
const { checkName, pairsOf } = require('http/headers')
const IncomingMessage = require('http/incoming')
const OutgoingMessage = require('http/outgoing')
const Parser = require('http/parser')
const { subscribe } = require('stream/pipe')
const { manualStreams } = require('version')

const hangUp = () => Object.assign(new Error('socket hang up'), { code: 'ECONNRESET' })

/** @type {(args: any[]) => any} Reads the arguments of request: a URL, options, or both. */
function optionsOf([first, second]) {
  const isURL = typeof first === 'string' || first instanceof require('web-url').URL
  const options = isURL ? { ...require('url/options')(new (require('web-url').URL)(first)), ...second } : { ...first }
  for (const key of ['hostname', 'host', 'method']) checkOptional(options[key] ?? undefined, `options.${key}`, 'string')
  if (options.method) checkName(options.method, 'Method')
  if (/[^!-\xff]/.test(options.path)) {
    throw codedError(TypeError, 'ERR_UNESCAPED_CHARACTERS', 'Request path contains unescaped characters')
  }
  return options
}

function agentOf({ agent, createConnection }, usual) {
  if (agent === false) return new usual.constructor()
  if (agent && typeof agent.addRequest !== 'function') {
    throw require('errors').badType('options.agent', 'one of Agent-like Object, undefined, or false', agent)
  }
  return agent ?? (createConnection ? undefined : usual)
}

class ClientRequest extends OutgoingMessage {
  #unsubscribe
  #parser
  #failed = false
  #context = host.context() // which a socket that others have used takes on
  #unsent // the error that destroyed it before it had a socket
  res = null
  aborted = false
  reusedSocket = false

  constructor(...args) {
    super()
    const options = optionsOf(args)
    const { headers, auth, signal, _defaultAgent: usual = require('http').globalAgent } = options
    const agent = (this.agent = agentOf(options, usual))
    const expected = agent?.protocol ?? usual.protocol
    this.protocol = options.protocol || usual.protocol
    if (this.protocol !== expected) {
      const message = `Protocol "${this.protocol}" not supported. Expected "${expected}"`
      throw codedError(TypeError, 'ERR_INVALID_PROTOCOL', message)
    }
    const defaultPort = options.defaultPort || agent?.defaultPort
    const port = options.port || defaultPort || 80
    this.host = (options.hostname || options.host || 'localhost').replace(/^\[|\]$/g, '')
    this.path = options.path || '/'
    this.method = (options.method || 'GET').toUpperCase()
    this.timeout = options.timeout
    this.useChunkedEncodingByDefault = !['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE', 'CONNECT'].includes(this.method)
    this.shouldKeepAlive = !!agent && (agent.keepAlive || Number.isFinite(agent.maxSockets))
    for (const [key, value] of pairsOf(headers)) this._addHeader(key, value)
    if (!this.hasHeader('host') && options.setHost !== false) {
      const name = /:.*:/.test(this.host) ? `[${this.host}]` : this.host
      this.setHeader('Host', Number(port) === defaultPort ? name : `${name}:${port}`)
    }
    if (auth && !this.hasHeader('authorization')) {
      this.setHeader('Authorization', `Basic ${require('buffer').Buffer.from(auth).toString('base64')}`)
    }
    if (typeof args.at(-1) === 'function') this.once('response', args.at(-1))
    if (this.hasHeader('expect')) this.flushHeaders()
    this.#connect({ ...options, host: this.host, port, signal: undefined })
    if (signal?.aborted) this.destroy(new AbortError(signal))
    if (signal)
      this.once(
        'close',
        onAbort(signal, () => this.destroy(new AbortError(signal))),
      )
  }

  #connect(options) {
    if (this.agent) return this.agent.addRequest(this, options)
    let called = false
    const connected = (error, socket) => {
      if (!called) this.onSocket(socket, error)
      called = true
    }
    const socket = options.createConnection({ ...options, path: options.socketPath }, connected)
    if (socket) connected(null, socket)
  }

  _implicitHeader() {
    this._fixHead(`${this.method} ${this.path} HTTP/1.1`, [['Connection', 'keep-alive']])
  }
  abort() {
    if (!this.aborted) {
      host.nextTick(function emitAbort(request) {
        request.emit('abort')
      }, this)
    }
    this.aborted = true
    this.destroy()
  }
  destroy(error) {
    if (this.destroyed) return this
    if (!manualStreams || this.aborted) this.res?._dump()
    if (this.socket || manualStreams) return super.destroy(error)
    this.destroyed = true
    this.#unsent = error
    return this
  }
  setTimeout(delay, callback) {
    if (callback) this.once('timeout', callback)
    this._withSocket((socket) => {
      if (socket.connecting) socket.once('connect', () => socket.setTimeout(delay))
      else socket.setTimeout(delay)
    })
    return this
  }
  clearTimeout(callback) {
    this.setTimeout(0, callback)
  }
  // Neither changes anything on a loopback.
  setNoDelay() {}
  setSocketKeepAlive() {}

  onSocket(socket, error) {
    if (!error) this.#listen(socket)
    const emitSocket = () => {
      if (!error && (!this.destroyed || manualStreams)) return this._assign(socket)
      this.#unsubscribe?.()
      socket?.on('error', () => {}).destroy()
      if (error || this.#unsent || !this.aborted) this.#fail(error ?? this.#unsent ?? hangUp())
      this._close()
    }
    host.inContext(this.#context, () => {
      socket?._handle?.changeHands?.()
      host.nextTick(emitSocket)
    })
  }

  #fail(error) {
    if (this.#failed || this.res?.complete) return
    this.#failed = true
    this.emit('error', error)
  }

  #listen(socket) {
    const parser = (this.#parser = new Parser('responses', {
      head: (line, rawHeaders) => this.#head(line, rawHeaders),
      body: (bytes) => this.res._receive(bytes),
      complete: (trailers) => this.res?.complete === false && this.res._finish(trailers),
      fault: (error) => {
        socket.destroy()
        this.#failed = true
        this.emit('error', error)
      },
    }))
    const ended = () => {
      parser.finish()
      if (!this.res) this.#fail(hangUp())
    }
    const closed = () => {
      ended()
      if (this.res && !this.res.complete) this.res._cutShort()
      this._close()
      if (manualStreams && this.res?.complete) this.res.emit('close')
    }
    const timedOut = () => {
      this.emit('timeout')
      this.res?.emit('timeout')
    }
    this.#unsubscribe = subscribe([
      [socket, 'data', (bytes) => parser.feed(bytes)],
      [socket, 'error', (error) => this.#fail(error)],
      [socket, 'end', ended],
      [socket, 'close', closed],
      [socket, 'timeout', timedOut],
    ])
  }

  #head(line, rawHeaders) {
    const [, minor, status, statusMessage] = line.match(/^HTTP\/1\.([01]) (\d{3}) ?(.*)/)
    const statusCode = Number(status)
    const response = Object.assign(new IncomingMessage(this.socket), { statusCode, statusMessage })
    response._begin(minor, rawHeaders)
    response.upgrade = this.method === 'CONNECT' || (response.upgrade && statusCode === 101)
    if (response.upgrade) return this.#handOver(response)
    if (statusCode < 200 && statusCode !== 101) return this.#inform(response)
    this.res = Object.assign(response, { req: this })
    const empty = this.method === 'HEAD' || statusCode === 204 || statusCode === 304
    const framing = empty ? 0 : response._framing(Infinity)
    this.shouldKeepAlive &&= response._keepsAlive && framing !== Infinity && !this.socket.simulated
    response.on('end', () => this.#release())
    if (!this.emit('response', response)) response.resume()
    return framing
  }

  #inform({ statusCode, statusMessage, httpVersion, httpVersionMajor, httpVersionMinor, headers, rawHeaders }) {
    if (statusCode === 100) this.emit('continue')
    const version = { httpVersion, httpVersionMajor, httpVersionMinor }
    this.emit('information', { statusCode, statusMessage, ...version, headers, rawHeaders })
    return 0
  }

  // Gives the socket to the program, with what has arrived beyond the head.
  #handOver(response) {
    const { socket } = this
    const event = this.method === 'CONNECT' ? 'connect' : 'upgrade'
    const rest = this.#parser.takeRest()
    this.res = response
    response._finish()
    if (this.listenerCount(event) === 0) {
      socket.destroy()
      return 0
    }
    this.#unsubscribe()
    if (this.timeout ?? this.agent?.options?.timeout) socket.setTimeout(0)
    socket.emit('agentRemove')
    Object.assign(socket, { _httpMessage: null, readableFlowing: null })
    this.emit(event, response, socket, rest)
    this._close()
    return 0
  }

  #release() {
    const { socket } = this
    if (!this.shouldKeepAlive) return socket.destroySoon ? socket.destroySoon() : socket.end()
    if (!this.finished) return void this.once('finish', () => this.#release())
    if (this.res.aborted) return
    this.#unsubscribe()
    this.destroyed = true
    if (!manualStreams) this.res.socket = null
    host.nextTick(function freeSocket(request) {
      request._close()
      socket.emit('free')
    }, this)
  }
}

// Gives the request and get functions of http or https.
function clientOf(module) {
  function request(...args) {
    const callback = typeof args.at(-1) === 'function' ? args.pop() : undefined
    return new ClientRequest({ ...optionsOf(args), _defaultAgent: module.globalAgent }, callback)
  }
  return { request, get: (...args) => request(...args).end() }
}

module.exports = { ClientRequest, clientOf }
