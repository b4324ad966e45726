const inherit = require('inherit')
const { endpointOf, isIP, isLocal } = require('net/address')
const { Connection } = require('net/loopback')
const { Duplex } = require('stream/duplex')
const { acceptedCloseByTick, endsWhenDestroyed, manualStreams, noHalfClose } = require('version')

const socketError = (code, syscall, details) => require('system-error').socketError(code, syscall, details)
const wildcards = { '0.0.0.0': '127.0.0.1', '::': '::1' } // connecting to one reaches this machine
const familyOf = (address) => address && `IPv${isIP(address)}`
const idleTimer = Symbol('idleTimer')
const resets = Symbol('resets')
const unacknowledged = Symbol('unacknowledged') // bytes that are both dispatched and still in the buffer
const peerName = Symbol('peerName')

/** @type {(socket: NetSocket) => { address?: string, port?: number }} Once it has been asked for, it outlives the connection. */
const peerOf = (socket) =>
  socket.pending
    ? (socket[peerName] ?? {})
    : (socket[peerName] = { address: socket._handle.remote, port: socket._handle.peer?.port })

const Socket = /** @type {Callable<NetSocket>} */ (
  function (options) {
    if (!(this instanceof Socket)) return new Socket(options)
    Object.assign(this, { connecting: false, bytesRead: 0, _bytesDispatched: 0, _handle: null })
    Object.assign(this, { server: null, _server: null, _parent: null, _host: null, _hadError: false })
    Duplex.call(this, { ...options, allowHalfOpen: !!options?.allowHalfOpen, emitClose: false, objectMode: false })
    // Node 10's streams do not destroy themselves, so its sockets see to that.
    if (manualStreams) {
      this.on('end', () => {
        if (!this.allowHalfOpen) this.end()
        if (!this.writable && !this.writableLength) this.destroy()
      })
    }
  }
)

// Makes a socket the owner of one end of a connection.
function adopt(socket, handle) {
  socket._handle = handle
  handle.owner = socket
  handle.onRead = (input) => {
    if (typeof input === 'string') return socket.destroy(socketError(input, 'read'))
    socket[idleTimer]?.refresh()
    socket.bytesRead += input?.length ?? 0
    if (!socket.push(input) && input) handle.reading = false
    if (!input) socket.read(0)
  }
  return socket
}

function dial(socket, target, where) {
  if (!socket.connecting) return
  if (where.port !== undefined && !manualStreams)
    socket.emit('connectionAttempt', where.address, Number(where.port), isIP(where.address))
  if (where.port !== undefined && !isLocal(where.address)) {
    host.hint(['advice.no-network', where.address])
    return void socket.destroy(socketError('ENETUNREACH', 'connect', where))
  }
  const ip = where.port === undefined ? undefined : (wildcards[where.address] ?? where.address)
  socket._handle.connect(target, ip, (code) => {
    socket.connecting = false
    if (code) return socket.destroy(socketError(code, 'connect', where))
    socket.emit('connect')
    socket.emit('ready')
    if (!socket.isPaused()) socket.read(0)
  })
}

/** @typedef {typeof members} Members */
/** @satisfies {ThisType<NetSocket>} */
const members = {
  connect(...args) {
    const { path, port, host: given, lookup, callback } = endpointOf(args)
    const name = given || 'localhost'
    if (!path && (args.length === 0 || (typeof args[0] === 'object' && args[0].port === undefined)) && !manualStreams) {
      const message = 'The "options" or "port" or "path" argument must be specified'
      throw require('errors').codedError(TypeError, 'ERR_MISSING_ARGS', message)
    }
    if (callback) this.once('connect', callback)
    if (this.destroyed) {
      this._undestroy()
      Object.assign(this, { bytesRead: 0, _bytesDispatched: 0, [peerName]: undefined, [resets]: false })
    }
    adopt(this, new Connection().open()).connecting = true
    if (path) dial(this, path, { address: path })
    else if (isIP(name)) {
      host.nextTick(function connect(socket) {
        dial(socket, port, { address: name, port })
      }, this)
    } else {
      const find = lookup ?? require('dns').lookup
      find(name, { all: !manualStreams }, (error, found, only) => {
        const { address, family } = Array.isArray(found) ? found[0] : { address: found, family: only }
        this.emit('lookup', error, address, family, name)
        if (error) host.nextTick(() => this.destroy(error))
        else dial(this, port, { address, port })
      })
    }
    return this
  },

  _read() {
    if (this.connecting || !this._handle) this.once('connect', () => this._read())
    else this._handle.reading = true
  },

  // A write that comes after the peer's end has ended this side too is not the program's own fault.
  write(chunk, encoding, callback) {
    if (this.allowHalfOpen || !this.writableEnded || !this._readableState.endEmitted)
      return Duplex.prototype.write.call(this, chunk, encoding, callback)
    const error = Object.assign(new Error('This socket has been ended by the other party'), { code: 'EPIPE' })
    if (typeof (callback ??= encoding) === 'function') host.nextTick(callback, error)
    this.destroy(error)
    return false
  },

  _write(chunk, encoding, callback) {
    this._writev([{ chunk }], callback)
  },

  _writev(requests, callback) {
    if (this.connecting) return void this.once('connect', () => this._writev(requests, callback))
    if (!this._handle) return callback(require('errors').codedError(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed'))
    const bytes = require('buffer').Buffer.concat(requests.map((it) => it.chunk))
    this[idleTimer]?.refresh()
    this._bytesDispatched += bytes.length
    this[unacknowledged] = bytes.length
    this._handle.write(bytes, (code) => {
      const error = code && socketError(code, 'write')
      this[unacknowledged] = 0
      if (error && manualStreams) this.destroy(error, callback)
      else callback(error)
    })
  },

  _final(callback) {
    if (this.connecting) return void this.once('connect', () => this._final(callback))
    if (!this._handle) return this.destroyed || callback()
    if (noHalfClose && !this._readableState.ended) this._handle.onRead(null)
    this._handle.shutdown(() => {
      callback()
      if (manualStreams && this._readableState.ended) this.destroy()
    })
  },

  _destroy(error, callback) {
    const handle = this._handle
    const emitClose = () => this.emit('close', !!error)
    Object.assign(this, { connecting: false, _handle: null })
    require('timers').clearTimeout(this[idleTimer])
    const byTick = !handle || (acceptedCloseByTick && handle.accepted && this._writableState.finished)
    if (endsWhenDestroyed && handle && !error && !this._readableState.ended) handle.onRead(null)
    handle?.close(byTick ? undefined : emitClose, this[resets])
    callback(error)
    if (byTick) host.nextTick(emitClose)
    this.server?._release(this)
  },

  destroySoon() {
    if (this.writable) this.end()
    if (this._writableState.finished) this.destroy()
    else this.once('finish', this.destroy)
  },

  resetAndDestroy() {
    this[resets] = true
    return this.destroy()
  },

  setTimeout(delay, callback) {
    const { checkType, outOfRange } = require('errors')
    if (!(checkType(delay, 'msecs', 'number') >= 0 && delay < Infinity))
      throw outOfRange('msecs', 'a non-negative finite number', delay)
    const timers = require('timers')
    this.timeout = delay
    timers.clearTimeout(this[idleTimer])
    const idle = () => this.emit('timeout')
    this[idleTimer] = delay > 0 && !this.destroyed ? timers.setTimeout(idle, delay).unref() : undefined
    if (callback) this[delay > 0 ? 'once' : 'removeListener']('timeout', callback)
    return this
  },

  ref() {
    if (this._handle) this._handle.referenced = true
    return this
  },
  unref() {
    if (this._handle) this._handle.referenced = false
    return this
  },
  // Neither changes anything on a loopback.
  setNoDelay() {
    return this
  },
  setKeepAlive() {
    return this
  },

  address() {
    return !this.localAddress ? {} : { address: this.localAddress, family: this.localFamily, port: this.localPort }
  },
  get _connecting() {
    return this.connecting
  },
  get pending() {
    return !this._handle || this.connecting
  },
  get localAddress() {
    return this.pending ? undefined : this._handle.local
  },
  get localFamily() {
    return familyOf(this.localAddress)
  },
  get localPort() {
    return this._handle?.port
  },
  get remoteAddress() {
    return peerOf(this).address
  },
  get remoteFamily() {
    return familyOf(this.remoteAddress)
  },
  get remotePort() {
    return peerOf(this).port
  },
  get bytesWritten() {
    return this._bytesDispatched + this.writableLength - (this[unacknowledged] ?? 0)
  },
  get bufferSize() {
    return this.writableLength
  },
  get readyState() {
    if (this.connecting) return 'opening'
    if (this.readable) return this.writable ? 'open' : 'readOnly'
    return this.writable ? 'writeOnly' : 'closed'
  },
}
inherit(Socket, Duplex, members)

module.exports = { Socket, adopt }
