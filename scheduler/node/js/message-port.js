// What Node adds to a MessagePort: EventEmitter's methods, a close event, and a hold on the process.
// The queues behind it are in ports.go.

const { ownEvent } = require('event')
const { EventTarget, Event, CustomEvent, MessageEvent, getMaxListeners, setMaxListeners } = require('event-target')
const { codedError, domError } = require('interface')
const { MessageChannel, MessagePort, closeEnd, definePorts, endOf, entangle, post, serialize, take } = require('ports')
const { portsEmitAfterImport, webPorts } = require('version')

const errors = () => require('errors')
// The events that emit made, each with what it was given.
const emitted = new WeakMap()
// What each port has besides its end. Its listeners are by type, and then by function.
const states = new WeakMap()
const workerThreads = { imported: false }

/** @type {import('ports').Own} */
const own = {
  illegalConstructor: () => codedError(TypeError, 'ERR_CONSTRUCT_CALL_INVALID', 'Illegal constructor'),
  opened(port) {
    states.set(port, { listeners: new Map(), onmessage: null, referenced: false })
    // The other end hears of it only now.
    return () => {
      const { peerToClose, handedOver } = states.get(port)
      if (peerToClose) host.closePortLater(peerToClose)
      if (!(webPorts && handedOver)) port.dispatchEvent(new Event('close'))
    }
  },
  pack(port, count, value, transfer) {
    if (count > 0) return (webPorts ? packOrStop : pack)(port, value, transfer)
    if (webPorts) host.notModelled(['unmodelled.bad-message'])
    throw codedError(TypeError, 'ERR_MISSING_ARGS', 'Not enough arguments to MessagePort.postMessage')
  },
  send(peer, message, sent) {
    if (message.ports.includes(peer.port)) {
      process.emitWarning('The target port was posted to itself, and the communication channel was lost')
      peer.port.close()
    } else post(peer, message, sent)
    return webPorts ? undefined : true
  },
  dispatch(port, message) {
    for (let i = 0; i < message.ports.length; i++) host.receivePort(endOf(message.ports[i]).id)
    port.dispatchEvent(ownEvent(MessageEvent, 'message', message))
  },
  sentAway: true,
  takeUnread(end) {
    const unread = []
    while (host.takeFromPort(end.id)) unread.push(take(end))
    return unread
  },
  orphaned: ({ id }) => host.closePortLater(id),
  checkTransfer(port) {
    if (endOf(port).closed) throw domError('MessagePort in transfer list is already detached', 'DataCloneError')
  },
  transfer: handOver,
}

class NodeMembers extends MessagePort {
  close(callback) {
    if (typeof callback === 'function') this.once('close', callback)
    states.get(this).peerToClose ??= endOf(this).peer?.id
    closeEnd(endOf(this))
  }

  ref() {
    setRef(this, true)
  }
  unref() {
    setRef(this, false)
  }
  hasRef() {
    return states.get(this).referenced
  }

  get onmessage() {
    return states.get(this).onmessage
  }
  set onmessage(listener) {
    const state = states.get(this)
    if (state.onmessage) this.removeEventListener('message', state.onmessage)
    state.onmessage = typeof listener === 'function' ? listener : null
    if (state.onmessage) this.addEventListener('message', listener)
  }

  addEventListener(type, listener, options) {
    listen(this, type, listener, listener, options)
  }
  removeEventListener(type, listener) {
    forget(this, type, listener)
  }

  on(type, listener) {
    expectEmitter(this)
    return listen(this, type, listener, nodeStyle(listener))
  }
  once(type, listener) {
    expectEmitter(this)
    return listen(this, type, listener, nodeStyle(listener), { once: true })
  }
  off(type, listener) {
    expectEmitter(this)
    this.removeEventListener(type, listener)
    return this
  }
  addListener(type, listener) {
    return this.on(type, listener)
  }
  removeListener(type, listener) {
    return this.off(type, listener)
  }
  removeAllListeners(type) {
    for (const [name, calls] of states.get(this).listeners) {
      if (type === undefined || name === type) for (const listener of calls.keys()) forget(this, name, listener)
    }
    return this
  }
  listenerCount(type) {
    return countListeners(this, type)
  }
  // Node's own listeners for the first two keep a port started.
  eventNames() {
    return [...new Set(['newListener', 'removeListener', ...states.get(this).listeners.keys()])]
  }
  getMaxListeners() {
    return getMaxListeners(this)
  }
  setMaxListeners(limit) {
    setMaxListeners(this, limit)
  }

  emit(type, value) {
    const isHeard = this.listenerCount(errors().checkType(type, 'type', 'string')) > 0
    const event = /^message(error)?$/.test(type)
      ? new MessageEvent(type, { data: value })
      : new CustomEvent(type, { detail: value })
    emitted.set(event, value)
    this.dispatchEvent(event)
    return isHeard
  }
}
definePorts(own, NodeMembers)
if (webPorts) {
  for (const name of ['emit', 'eventNames', 'listenerCount', 'getMaxListeners', 'setMaxListeners']) {
    Reflect.set(MessagePort.prototype, name, () => host.notModelled(`MessagePort.${name}`))
  }
}
require('opaque')(MessagePort)

/** @type {(port: NodeMembers) => void} Stops the run where the real port may have no EventEmitter's methods. */
function expectEmitter(port) {
  if (portsEmitAfterImport ? !workerThreads.imported : webPorts && states.get(port).transferred) {
    host.notModelled(['unmodelled.port-as-emitter'])
  }
}

/** @type {(port: NodeMembers, type: string) => number} */
const countListeners = (port, type) => states.get(port).listeners.get(type)?.size ?? 0

/** @type {typeof pack} For runtimes whose errors for a bad transfer list are their own. */
function packOrStop(sender, value, transfer) {
  try {
    return pack(sender, value, transfer)
  } catch (error) {
    if (transfer !== undefined) host.notModelled(['unmodelled.bad-message'])
    throw error
  }
}

/** @type {(transfer: any) => object[]} Takes an iterable, or an object that has one as its `transfer`. */
function transferListOf(transfer) {
  if (transfer === undefined || transfer === null) return []
  const isIterable = (it) => Object(it) === it && Symbol.iterator in it
  const list = isIterable(transfer) || Object(transfer) !== transfer ? transfer : transfer.transfer
  if (list === undefined) return []
  if (isIterable(list)) return [...list]
  const name = list === transfer ? 'transferList' : 'options.transfer'
  throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', `Optional ${name} argument must be an iterable`)
}

/** @type {(sender: NodeMembers, value: unknown, transfer: unknown) => { data: unknown, ports: readonly object[] }} */
function pack(sender, value, transfer) {
  const list = transferListOf(transfer)
  if (list.includes(sender)) throw domError('Transfer list contains source port', 'DataCloneError')
  if (list.some((it) => Object(it) !== it)) throw domError('Found invalid value in transferList.', 'DataCloneError')
  return serialize(value, list)
}

/** @type {(port: NodeMembers, successor: NodeMembers) => void} Moves a port's other end and its unread messages. */
function handOver(port, successor) {
  const end = endOf(port)
  const { peer } = end
  end.peer = null
  states.get(port).handedOver = states.get(successor).transferred = true
  for (const message of own.takeUnread(end)) post(endOf(successor), message)
  port.close()
  if (peer) entangle(peer, endOf(successor))
  else host.closePortLater(endOf(successor).id)
}

// A listener added with `on` gets a message's value rather than its event.
function nodeStyle(listener) {
  if (Object(listener) !== listener) throw errors().badType('listener', 'an instance of EventListener', listener)
  return function (event) {
    if (emitted.has(event)) return listener.call(this, emitted.get(event))
    return listener.call(this, event.type === 'message' ? event.data : event)
  }
}

// The first message listener starts a port and makes it keep the process alive; the last undoes both.
function listen(port, type, listener, handler, options) {
  const { listeners } = states.get(port)
  if (listeners.get(type)?.has(listener)) return port
  const call = (event) => {
    if (options?.once) forget(port, type, listener)
    return typeof handler === 'function' ? handler.call(port, event) : handler.handleEvent(event)
  }
  listeners.set(type, (listeners.get(type) ?? new Map()).set(listener, call))
  host.noteListener(port, type, listener)
  EventTarget.prototype.addEventListener.call(port, type, call, { signal: options?.signal })
  if (type === 'message' && countListeners(port, type) === 1) {
    port.ref()
    port.start()
  }
  return port
}

function forget(port, type, listener) {
  const { listeners } = states.get(port)
  const calls = listeners.get(type)
  if (!calls?.has(listener)) return
  host.noteRemoval(port, type, listener)
  EventTarget.prototype.removeEventListener.call(port, type, calls.get(listener))
  calls.delete(listener)
  if (calls.size > 0) return
  listeners.delete(type)
  if (type !== 'message') return
  port.unref()
  if (!webPorts) host.stopPort(endOf(port).id)
}

function setRef(port, referenced) {
  const state = states.get(port)
  if (state.referenced === referenced) return
  state.referenced = referenced
  host.refPort(endOf(port).id, referenced)
}

function receiveMessageOnPort(port) {
  if (!states.has(port))
    throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'The "port" argument must be a MessagePort instance')
  return host.takeFromPort(endOf(port).id, true) ? { message: take(endOf(port)).data } : undefined
}

module.exports = { MessageChannel, MessagePort, receiveMessageOnPort, transferListOf, workerThreads }
