const { AbortError, checkOptional, codedError, onAbort } = require('errors')
const { checkName, pairsOf } = require('http/headers')
const IncomingMessage = require('http/incoming')
const OutgoingMessage = require('http/outgoing')
const Parser = require('http/parser')
const { isLocal } = require('net/address')
const { subscribe } = require('stream/pipe')
const { keepAliveAgent, manualStreams } = require('version')

// Connections that are kept open for another request, by port.
const spare = new Map()

const hangUp = () => Object.assign(new Error('socket hang up'), { code: 'ECONNRESET' })

function targetOf(protocol, [first, second]) {
  const { URL } = require('web-url')
  const url = typeof first === 'string' || first instanceof URL ? new URL(first) : null
  const options = url
    ? { protocol: url.protocol, hostname: url.hostname, port: url.port, path: url.pathname + url.search, ...second }
    : { ...first }
  if (options.protocol && options.protocol !== protocol) {
    throw codedError(
      TypeError,
      'ERR_INVALID_PROTOCOL',
      `Protocol "${options.protocol}" not supported. Expected "${protocol}"`,
    )
  }
  for (const key of ['hostname', 'host', 'method']) checkOptional(options[key] ?? undefined, `options.${key}`, 'string')
  if (options.method) checkName(options.method, 'Method')
  if (/[^!-\xff]/.test(options.path)) {
    throw codedError(TypeError, 'ERR_UNESCAPED_CHARACTERS', 'Request path contains unescaped characters')
  }
  return { ...options, name: (options.hostname ?? options.host ?? 'localhost').replace(/^\[|\]$/g, '') }
}

class ClientRequest extends OutgoingMessage {
  #keepsAlive
  #port
  #unsubscribe
  #unsent // the error that destroyed it before it had a socket
  res = null
  aborted = false

  constructor(protocol, args) {
    super()
    const { name, port, path = '/', method = 'GET', headers, auth, agent, signal, timeout } = targetOf(protocol, args)
    const authority = port ? `${name}:${port}` : name
    const local = isLocal(name)
    if (local && protocol === 'https:') host.notModelled(['unmodelled.local-https'])
    this.protocol = protocol
    this.host = name
    this.path = path
    this.method = method.toUpperCase()
    this.#port = Number(port || 80)
    this.#keepsAlive = local && keepAliveAgent && agent !== false
    for (const [key, value] of pairsOf(headers)) this._addHeader(key, value)
    if (this.hasHeader('expect')) host.notModelled(['unmodelled.http-expect'])
    if (!this.hasHeader('host')) this.setHeader('Host', authority)
    if (auth && !this.hasHeader('authorization')) {
      this.setHeader('Authorization', `Basic ${require('buffer').Buffer.from(auth).toString('base64')}`)
    }
    if (typeof args.at(-1) === 'function') this.once('response', args.at(-1))
    this.#attach(local ? this.#connect() : require('http/simulated')(`${protocol}//${authority}${path}`))
    if (timeout) this.setTimeout(timeout)
    if (signal?.aborted) this.destroy(new AbortError(signal))
    this.once(
      'close',
      onAbort(signal, () => this.destroy(new AbortError(signal))),
    )
  }

  get _hasBody() {
    return !['GET', 'HEAD', 'DELETE', 'OPTIONS'].includes(this.method)
  }
  _firstLine() {
    return `${this.method} ${this.path} HTTP/1.1`
  }
  _defaultHeaders() {
    return { Connection: this.#keepsAlive ? 'keep-alive' : 'close' }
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

  #connect() {
    const waiting = this.#keepsAlive ? (spare.get(this.#port) ?? []) : []
    while (waiting.length > 0 && !waiting.at(-1).writable) waiting.pop()
    this.reusedSocket = waiting.length > 0
    return (
      waiting.pop()?.ref() ??
      require('net')
        .connect(this.#port, this.host)
        .on('error', () => {})
    )
  }

  #attach(socket) {
    const parser = new Parser({
      head: (line, rawHeaders) => this.#respond(line, rawHeaders),
      body: (bytes) => this.res.push(bytes),
      complete: () => this.res._finish(),
    })
    let failed = false
    const fail = (error) => {
      if (!failed && !this.res?.complete) {
        failed = true
        this.emit('error', error)
      }
    }
    const ended = () => {
      parser.finish()
      if (!this.res) fail(hangUp())
    }
    this.#unsubscribe = subscribe([
      [socket, 'data', (bytes) => parser.feed(bytes)],
      [socket, 'error', fail],
      [socket, 'end', ended],
      [
        socket,
        'close',
        () => {
          ended()
          if (this.res && !this.res.complete) this.res._cutShort()
          this._close()
          if (manualStreams && this.res?.complete) this.res.emit('close')
        },
      ],
    ])
    host.nextTick(function emitSocket(request) {
      if (!request.destroyed || manualStreams) return request._assign(socket)
      request.#unsubscribe()
      socket.destroy()
      if (request.#unsent || !request.aborted) fail(request.#unsent ?? hangUp())
      request._close()
    }, this)
  }

  #respond(line, rawHeaders) {
    const [, status, statusMessage] = line.match(/^\S* ?(\d*) ?(.*)/)
    if (status[0] === '1') host.notModelled(['unmodelled.http-status', status])
    const response = (this.res = Object.assign(new IncomingMessage(this.socket, rawHeaders), {
      statusCode: Number(status),
      statusMessage,
      req: this,
    }))
    response.on('end', () => this.#release())
    if (!this.emit('response', response)) response.resume()
    return this.method === 'HEAD' || status === '204' || status === '304' ? 0 : response._framing(Infinity)
  }

  #release() {
    const { socket } = this
    if (!this.#keepsAlive || /close/i.test(this.res.headers.connection)) return socket.destroySoon()
    this.#unsubscribe()
    host.nextTick(
      function freeSocket(request, port) {
        request._close()
        spare.set(port, [...(spare.get(port) ?? []), socket.setTimeout(0).unref()])
      },
      this,
      this.#port,
    )
  }
}

// Gives the request and get functions for 'http:' or 'https:'.
const clientFor = (protocol) => ({
  request: (...args) => new ClientRequest(protocol, args),
  get: (...args) => new ClientRequest(protocol, args).end(),
})

module.exports = { ClientRequest, clientFor }
