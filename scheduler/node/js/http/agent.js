// A pool of connections, which requests take turns on. Its lists are by the name of the server.
const { adopting, callable } = require('callable')
const EventEmitter = require('events')
const { isLocal } = require('net/address')
const { subscribe } = require('stream/pipe')
const { keepAliveAgent, nativeHTTP } = require('version')

/** @type {(lists: Record<string, unknown[]>, name: string, item: unknown) => void} */
function remove(lists, name, item) {
  const at = lists[name]?.indexOf(item) ?? -1
  if (at >= 0) lists[name].splice(at, 1)
  if (lists[name]?.length === 0) delete lists[name]
}

const optionsOfWaiting = new WeakMap()

class Agent extends adopting(EventEmitter) {
  requests = Object.create(null)
  sockets = Object.create(null)
  freeSockets = Object.create(null)
  totalSocketCount = 0

  constructor(options) {
    super()
    this.options = { __proto__: null, ...options, noDelay: options?.noDelay ?? true, path: null }
    this.defaultPort = this.options.defaultPort ?? 80
    this.protocol = this.options.protocol ?? 'http:'
    this.keepAlive = this.options.keepAlive ?? false
    this.keepAliveMsecs = this.options.keepAliveMsecs ?? 1000
    this.maxSockets = this.options.maxSockets || HTTPAgent.defaultMaxSockets
    this.maxFreeSockets = this.options.maxFreeSockets || 256
    this.maxTotalSockets = this.options.maxTotalSockets ?? Infinity
    this.scheduling = this.options.scheduling ?? 'lifo'
    this.agentKeepAliveTimeoutBuffer = this.options.agentKeepAliveTimeoutBuffer ?? 1000
    this.on('free', (socket, target) => this.#free(socket, this.getName(target)))
  }

  getName({ host: name, port, localAddress, family, socketPath } = /** @type {any} */ ({})) {
    const parts = [name || 'localhost', port || '', localAddress || '']
    return [...parts, ...[family, socketPath].filter(Boolean)].join(':')
  }

  /** @type {(options: any, callback?: Listener) => NetSocket} A subclass may call back instead. */
  createConnection(options) {
    const secure = this.protocol === 'https:'
    if (!isLocal(options.host ?? 'localhost') && !options.socketPath && (secure || !options.lookup)) {
      const port = Number(options.port) === this.defaultPort ? '' : `:${options.port}`
      return require('http/simulated')(`${this.protocol}//${options.host}${port}`)
    }
    if (secure) host.notModelled(['unmodelled.local-https'])
    return require('net').connect(options)
  }

  addRequest(request, given) {
    const options = { ...given, ...this.options, path: given.socketPath }
    const name = this.getName(options)
    const usable = this.freeSockets[name]?.filter((it) => it.writable)
    const socket = usable?.at(this.scheduling === 'fifo' ? 0 : -1)
    if (socket) {
      remove(this.freeSockets, name, socket)
      this.reuseSocket(socket, request)
      ;(this.sockets[name] ??= []).push(socket)
      this.#lend(socket, request)
    } else if (this.#hasRoom(name)) this.#connect(request, options)
    else {
      if (nativeHTTP) host.notModelled(['unmodelled.option', 'maxSockets', 'http.Agent'])
      optionsOfWaiting.set(request, options)
      ;(this.requests[name] ??= []).push(request)
    }
  }

  #isFull() {
    return this.totalSocketCount >= this.maxTotalSockets
  }

  #hasRoom(name) {
    return (this.sockets[name]?.length ?? 0) < this.maxSockets && !this.#isFull()
  }

  #connect(request, options) {
    this.createSocket(request, options, (error, socket) =>
      error ? request.onSocket(socket, error) : this.#lend(socket, request),
    )
  }

  #lend(socket, request) {
    request.onSocket(socket)
    if (request.timeout !== undefined && request.timeout !== socket.timeout) socket.setTimeout?.(request.timeout)
  }

  createSocket(request, given, callback) {
    const options = { ...given, ...this.options, path: given.socketPath }
    let adopted = false
    const adopt = (error, socket) => {
      if (adopted) return
      adopted = true
      if (error) return callback(error)
      const name = this.getName(options)
      const leave = () => {
        unsubscribe()
        this.totalSocketCount--
        this.removeSocket(socket, options)
      }
      const unsubscribe = subscribe([
        [socket, 'free', () => this.emit('free', socket, options)],
        [socket, 'timeout', () => this.freeSockets[name]?.includes(socket) && socket.destroy()],
        [socket, 'error', () => {}], // while it is free, nobody is to be told
        [socket, 'close', leave],
        [socket, 'agentRemove', leave],
      ])
      this.totalSocketCount++
      ;(this.sockets[name] ??= []).push(socket)
      callback(null, socket)
    }
    const socket = this.createConnection(options, adopt)
    if (socket) adopt(null, socket)
  }

  #nextWaiting(name) {
    const request = this.requests[name]?.[0]
    remove(this.requests, name, request)
    return request
  }

  #free(socket, name) {
    if (!socket.writable) return void socket.destroy()
    if (this.requests[name]) return this.#lend(socket, this.#nextWaiting(name))
    const wanted = this.keepAlive && (this.freeSockets[name]?.length ?? 0) < this.maxFreeSockets
    const othersWait = Object.keys(this.requests).length > 0 && this.#isFull()
    if (!wanted || othersWait || !this.keepSocketAlive(socket)) return void socket.destroy()
    socket._httpMessage = null
    remove(this.sockets, name, socket)
    ;(this.freeSockets[name] ??= []).push(socket)
  }

  removeSocket(socket, options) {
    const name = this.getName(options)
    remove(this.sockets, name, socket)
    remove(this.freeSockets, name, socket)
    const next = [name, ...Object.keys(this.requests)].find((it) => this.requests[it] && this.#hasRoom(it))
    const request = next && this.#nextWaiting(next)
    if (request) this.#connect(request, optionsOfWaiting.get(request))
  }

  // A connection is given up a little before the server has said that it will close it.
  keepSocketAlive(socket) {
    const seconds = /timeout=(\d+)/.exec(socket._httpMessage?.res?.headers['keep-alive'])?.[1]
    const offered = seconds && keepAliveAgent ? Number(seconds) * 1000 - this.agentKeepAliveTimeoutBuffer : Infinity
    socket.unref?.()
    socket.setTimeout?.(Math.max(0, Math.min(this.options.timeout || 0, offered)))
    return offered > 0
  }

  reuseSocket(socket, request) {
    request.reusedSocket = true
    socket.ref?.()
  }

  destroy() {
    for (const socket of [this.freeSockets, this.sockets].flatMap(Object.values).flat()) socket.destroy()
  }
}

const HTTPAgent = Object.assign(callable(Agent), { defaultMaxSockets: Infinity })

const HTTPSAgent = callable(
  class Agent extends HTTPAgent {
    constructor(options) {
      super({ defaultPort: 443, protocol: 'https:', ...options })
      this.maxCachedSessions = options?.maxCachedSessions ?? 100
    }
  },
)

require('opaque')(Agent)

const usualOptions = keepAliveAgent ? { keepAlive: true, scheduling: 'lifo', timeout: 5000 } : {}

module.exports = { HTTPAgent, HTTPSAgent, usualOptions }
