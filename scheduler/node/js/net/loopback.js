// The network, as far as a program can reach it: its own listeners and the connections between them.
// Each end is a handle of the loop, and whatever happens to it is an event in one of the loop's phases.
const {
  closesOnLastEnd,
  noHalfClose,
  pendingShutdown,
  readsToEnd,
  shutsDownAtOnce,
  socketsSkipPhases,
} = require('version')

/** @type {Set<Listener>} */
const listeners = new Set()
const chunkSize = 65536
const capacity = 2.5 * 2 ** 20
let lastPort = 40000

/** @type {(address: number | string) => Listener[]} */
const listenersAt = (address) => [...listeners].filter((it) => it.address === address)

class Handle {
  /** @type {object | undefined} The socket or server that emits its events. */
  owner
  #id
  #active = false
  #referenced = true
  closed = false

  // Makes it known to the loop. `idle` says what it waits for, should the loop have nothing else to do.
  open(title, idle) {
    this.#id = host.openSocket(title, idle)
    return this
  }

  // Its events come in the running code's async context from now on.
  changeHands() {
    host.adoptSocket(this.#id)
  }

  // A handle keeps the process alive while it is both active and referenced.
  #update() {
    host.holdSocket(this.#id, this.#active && this.#referenced)
  }
  get active() {
    return this.#active
  }
  set active(value) {
    this.#active = value
    this.#update()
  }
  set referenced(value) {
    this.#referenced = value
    this.#update()
  }

  /**
   * An event is dropped if the handle closes first.
   * @type {(name: string, callback: () => void, phase?: 'poll' | 'pending', url?: string) => unknown}
   */
  event(name, callback, phase = 'poll', url) {
    if (phase === 'pending' && socketsSkipPhases) return this.closed || callback()
    host.socketEvent(this.#id, name, phase, () => this.closed || callback(), url, this.owner)
  }

  close(callback, early = false) {
    this.closed = true
    if (callback && early) {
      host.socketEvent(this.#id, 'close', 'pending', callback, undefined, this.owner)
      return host.closeSocket(this.#id)
    }
    if (callback && socketsSkipPhases) require('timers').setImmediate(callback)
    host.closeSocket(this.#id, socketsSkipPhases ? undefined : callback, this.owner)
  }
}

class Listener extends Handle {
  /** @type {number | string} A port or a path. */
  address
  /** @type {string | undefined} */
  ip
  /** @type {(connection: Connection) => void} */
  onConnection

  // Returns null if the address is taken. Port 0 means any.
  static bind(address, ip, onConnection) {
    const listener = Object.assign(new Listener(), { address: address || ++lastPort, ip, onConnection })
    const overlaps = (other) => typeof address === 'string' || other.hears(ip) || listener.hears(other.ip)
    if (listenersAt(address).some(overlaps)) return null
    listeners.add(Object.assign(listener.open('server', ['forever.server']), { active: true }))
    return listener
  }

  /** @param {string} ip */
  hears(ip) {
    return this.ip === ip || this.ip === '::' || (this.ip === '0.0.0.0' && !ip.includes(':'))
  }

  close() {
    listeners.delete(this)
    super.close()
  }
}

class Connection extends Handle {
  /** @type {Connection | null} */
  peer = null
  accepted = false
  // The addresses, which a connection by a path lacks.
  /** @type {number | undefined} */
  port
  /** @type {string | undefined} */
  local
  /** @type {string | undefined} */
  remote
  onRead = null // hears bytes, null at the end, or the code of an error
  #inbox = []
  #unread = 0
  #ending = undefined // null once the peer has shut down, or the code of its reset
  #shutDownFirst = false
  #sawEnd = false
  #endCameWithData = false // which puts all that follows off by a turn
  #signalled = false
  #blockedWrite = null

  open() {
    return super.open('socket', ['forever.socket'])
  }

  // `ip` goes with a port, not with a path.
  connect(address, ip, callback) {
    const listener = listenersAt(address).find((it) => !ip || it.hears(ip))
    if (!listener && typeof address === 'string') return this.event('connect', () => callback('ENOENT'), 'pending')
    if (!listener) return this.event('connect', () => callback('ECONNREFUSED'))
    const peer = (this.peer = Object.assign(new Connection(), { peer: this }))
    if (ip) {
      const own = ip.includes(':') ? '::1' : '127.0.0.1'
      const prefix = listener.ip === '::' && own !== '::1' ? '::ffff:' : ''
      Object.assign(this, { port: ++lastPort, local: own, remote: ip })
      Object.assign(peer, { port: address, local: prefix + ip, remote: prefix + own })
    }
    listener.event('connection', () => {
      peer.accepted = true
      listener.onConnection(peer.open())
    })
    this.event('connect', () => {
      if (!peer.accepted && listener.closed) peer.close(null, true)
      callback()
    })
  }

  set reading(value) {
    if (value !== this.active) this.active = value
    this.#signal()
  }

  // Calls back at once, unless the peer has let too much pile up.
  write(bytes, callback) {
    const { peer } = this
    if (this.#ending) return callback(this.#ending === 'ECONNRESET' && this.active ? 'ECONNRESET' : 'EPIPE')
    if (peer.closed) this.#ending = 'EPIPE'
    if (peer.closed || bytes.length === 0) return callback()
    peer.#inbox.push(bytes.slice())
    peer.#unread += bytes.length
    peer.#signal()
    if (peer.#unread > capacity) this.#blockedWrite = callback
    else callback()
  }

  shutdown(callback) {
    this.#shutDownFirst = !this.#sawEnd
    if (shutsDownAtOnce) {
      this.peer.#end(null)
      if (!this.#endCameWithData) return callback()
      return void require('timers').setImmediate(() => this.event('shutdown', callback, 'pending'))
    }
    this.event(
      'shutdown',
      () => {
        this.peer.#end(null)
        callback()
      },
      pendingShutdown ? 'pending' : 'poll',
    )
  }

  close(callback, reset = this.#unread > 0) {
    super.close(callback, closesOnLastEnd && this.#shutDownFirst && this.#sawEnd && !this.#endCameWithData)
    if (!this.peer) return
    this.peer.#end(reset && !noHalfClose ? 'ECONNRESET' : null)
    this.peer.#unblock('ECONNRESET')
  }

  #end(ending) {
    if (this.#ending !== undefined) return
    this.#ending = ending
    this.#signal()
  }

  #unblock(code) {
    const callback = this.#blockedWrite
    this.#blockedWrite = null
    if (callback) this.event('write', () => callback(code))
  }

  #signal() {
    if (this.#signalled || !this.active || (this.#unread === 0 && this.#ending === undefined)) return
    this.#signalled = true
    this.event(this.#unread > 0 ? 'data' : 'end', () => this.#read())
  }

  // One visit of poll reads the data or the end, never both.
  #read() {
    this.#signalled = false
    if (!this.active) return
    if (this.#unread === 0) {
      this.active = false
      this.#sawEnd = true
      return this.onRead(this.#ending === 'ECONNRESET' ? this.#ending : null)
    }
    let bytes = this.#inbox.length === 1 ? this.#inbox[0] : require('buffer').Buffer.concat(this.#inbox)
    while (bytes.length > 0 && this.active && !this.closed) {
      const chunk = bytes.subarray(0, chunkSize)
      bytes = bytes.subarray(chunk.length)
      this.#inbox = bytes.length > 0 ? [bytes] : []
      this.#unread = bytes.length
      this.onRead(chunk)
    }
    if (this.#unread <= capacity) this.peer.#unblock()
    if (readsToEnd && this.#unread === 0 && this.#ending !== undefined && !this.closed) {
      this.#endCameWithData = true
      return this.#read()
    }
    this.#signal()
  }
}

// Network mocks reach for libuv's methods, which nothing here would call.
for (const name of ['connect6', 'readStart', 'readStop', 'getsockname', 'getpeername', 'writeBuffer', 'writev']) {
  const refuse = () => host.notModelled(`socket._handle.${name}`)
  Object.defineProperty(Connection.prototype, name, { get: refuse, set: refuse })
}

module.exports = { Connection, Handle, Listener }
