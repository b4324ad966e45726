const EventEmitter = require('events')
const { endpointOf, isIP } = require('net/address')
const { Listener } = require('net/loopback')
const { closesServerByTimer, listensByTimer, manualStreams } = require('version')

const errors = () => require('errors')
const state = Symbol('state')
const emitListening = (server) => {
  if (server.listening) server.emit('listening')
}
const emitError = (server, error) => server.emit('error', error)
const emitClose = (server) => server.emit('close')
/** @type {(byTimer: boolean) => (emit: Listener, ...args: unknown[]) => void} */
const defer = (byTimer) => (byTimer ? (emit, ...args) => require('timers').setTimeout(emit, 1, ...args) : host.nextTick)

const Server = /** @type {Callable<NetServer>} */ (
  function (options, onConnection) {
    if (!(this instanceof Server)) return new Server(options, onConnection)
    EventEmitter.call(this)
    if (typeof options === 'function') [options, onConnection] = [{}, options]
    if (onConnection) this.on('connection', onConnection)
    Object.assign(this, {
      allowHalfOpen: !!options?.allowHalfOpen,
      pauseOnConnect: !!options?.pauseOnConnect,
      _handle: null,
    })
    this[state] = { sockets: new Set(), referenced: true, address: null, closings: 0 }
  }
)

function accept(server, connection) {
  if (server[state].sockets.size >= server.maxConnections) {
    const { local: localAddress, port: localPort, remote: remoteAddress, peer } = connection
    const family = `IPv${isIP(localAddress)}`
    const local = { localAddress, localPort, localFamily: family }
    server.emit('drop', localAddress && { ...local, remoteAddress, remotePort: peer.port, remoteFamily: family })
    return connection.close()
  }
  const { Socket, adopt } = require('net/socket')
  const socket = Object.assign(adopt(new Socket({ allowHalfOpen: server.allowHalfOpen }), connection), {
    server,
    _server: server,
  })
  server[state].sockets.add(socket)
  if (server.pauseOnConnect) socket.readableFlowing = false
  else socket.read(0)
  server.emit('connection', socket)
}

function bind(server, path, address, port) {
  server._handle = Listener.bind(path ?? port, address, (connection) => accept(server, connection))
  if (server._handle) server._handle.owner = server
  if (!server._handle) {
    return defer(listensByTimer)(
      emitError,
      server,
      require('system-error').socketError('EADDRINUSE', 'listen', { address: path ?? address, port }),
    )
  }
  server._handle.referenced = server[state].referenced
  server[state].address = path ?? { address, family: `IPv${isIP(address)}`, port: server._handle.address }
  defer(listensByTimer)(emitListening, server)
}

function setReferenced(server, value) {
  server[state].referenced = value
  if (server._handle) server._handle.referenced = value
  return server
}

require('opaque')(Server)

/** @typedef {typeof members} Members */
/** @satisfies {ThisType<NetServer>} */
const members = {
  listen(...args) {
    if (this._handle) {
      throw errors().codedError(
        Error,
        'ERR_SERVER_ALREADY_LISTEN',
        'Listen method has been called more than once without closing.',
      )
    }
    const { path, port, host: name, signal, callback } = endpointOf(args, 'options.port')
    if (callback) this.once('listening', callback)
    if (signal) errors().onAbort(signal, () => this.close())
    if (!name) bind(this, path, '::', port)
    else {
      const { closings } = this[state]
      require('dns').lookup(name, (error, address) => {
        if (this[state].closings !== closings && !manualStreams) return
        if (error) this.emit('error', error)
        else bind(this, path, address, port)
      })
    }
    return this
  },

  close(callback) {
    const wasListening = this.listening
    this[state].closings++
    if (typeof callback === 'function') {
      this.once(
        'close',
        wasListening
          ? callback
          : () => callback(errors().codedError(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.')),
      )
    }
    this._handle?.close()
    this._handle = null
    this._release()
    return this
  },

  // Notes that a socket has gone. A server that has stopped listening is closed when it has none left.
  _release(socket) {
    this[state].sockets.delete(socket)
    if (!this._handle && this[state].sockets.size === 0) defer(closesServerByTimer)(emitClose, this)
  },

  get _connections() {
    return this[state].sockets.size
  },
  get listening() {
    return this._handle !== null
  },
  address() {
    return this._handle && this[state].address
  },
  async [Symbol.asyncDispose]() {
    if (this._handle) await new Promise((resolve) => this.close(resolve))
  },
  getConnections(callback) {
    host.nextTick(callback, null, this[state].sockets.size)
    return this
  },
  ref() {
    return setReferenced(this, true)
  },
  unref() {
    return setReferenced(this, false)
  },
}

module.exports = require('inherit')(Server, EventEmitter, members)
