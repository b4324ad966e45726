// Messages. When each is delivered is up to the loop, which is handed a function that delivers it.

const { defineInterface, prepareTransfer, expectArguments } = require('interface')
const { EventTarget, MessageEvent, defineHandler, dispatch } = require('event-target')
const { exception } = require('webidl')

const origin = host.origin()

function messageInit(data, transfer) {
  if (!transfer && (data == null || typeof data === 'number' || typeof data === 'string')) return { data }
  return require('clone').cloneWithTransfer(data, [
    ...(transfer?.[Symbol.iterator] ? transfer : (transfer?.transfer ?? [])),
  ])
}

const permit = Symbol('permit')
let entangle

class MessagePort extends EventTarget {
  // Its end of the channel, which a transfer hands to a new port.
  #end = { id: host.openPort(), port: this, peer: null, started: false, closed: false }

  constructor(key) {
    if (key !== permit) throw new TypeError('Illegal constructor')
    super()
  }

  static {
    entangle = (a, b) => {
      a.#end.peer = b.#end
      b.#end.peer = a.#end
    }
  }

  postMessage(data, transfer = undefined) {
    expectArguments(arguments, 'message')
    if (transfer?.includes?.(this)) {
      throw exception('DataCloneError', 'postMessage', 'MessagePort', 'The transfer list contains the source port.')
    }
    const { peer } = this.#end
    const init = messageInit(data, transfer)
    if (peer) host.postToPort(peer.id, () => dispatch(peer.port, new MessageEvent('message', init)))
  }

  start() {
    this.#end.started = true
    host.startPort(this.#end.id)
  }

  close() {
    const end = this.#end
    if (end.peer) end.peer.peer = null
    end.peer = null
    end.closed = true
    host.closePort(end.id)
  }

  [prepareTransfer]() {
    if (this.#end.closed) throw exception('DataCloneError', 'postMessage', 'MessagePort', 'A port is already neutered.')
    if (this.#end.started) host.notModelled(['browser.unmodelled.started-port'])
    const moved = new MessagePort(permit)
    const complete = () => {
      ;[moved.#end, this.#end] = [this.#end, moved.#end]
      moved.#end.port = moved
      this.#end.closed = true
    }
    return [moved, complete]
  }
}
defineInterface(MessagePort)
defineHandler(MessagePort.prototype, 'message')
const { get, set } = Object.getOwnPropertyDescriptor(MessagePort.prototype, 'onmessage')
Object.defineProperty(MessagePort.prototype, 'onmessage', {
  get,
  set(callback) {
    set.call(this, callback)
    this.start()
  },
})

class MessageChannel {
  port1 = new MessagePort(permit)
  port2 = new MessagePort(permit)
  constructor() {
    entangle(this.port1, this.port2)
  }
}
defineInterface(MessageChannel)

function postMessage(data, options, transfer) {
  expectArguments(arguments, 'message')
  const targetOrigin = (typeof options === 'string' ? options : options?.targetOrigin) ?? '/'
  if (targetOrigin !== '*' && targetOrigin !== '/' && !URL.canParse(targetOrigin)) {
    throw exception(
      'SyntaxError',
      'postMessage',
      'Window',
      `Invalid target origin '${targetOrigin}' in a call to 'postMessage'.`,
    )
  }
  const init = messageInit(data, typeof options === 'string' ? transfer : options)
  init.source = globalThis
  init.origin = origin
  if (targetOrigin === '*' || targetOrigin === '/' || new URL(targetOrigin).origin === init.origin) {
    host.postToWindow(() => dispatch(globalThis, new MessageEvent('message', init)))
  }
}

const broadcasts = new Set()

class BroadcastChannel extends EventTarget {
  constructor(name) {
    expectArguments(arguments, 'name')
    super()
    Object.defineProperty(this, 'name', { value: `${name}` })
    broadcasts.add(this)
  }

  postMessage(data) {
    expectArguments(arguments, 'message')
    if (!broadcasts.has(this)) {
      throw exception('InvalidStateError', 'postMessage', 'BroadcastChannel', 'Channel is closed')
    }
    for (const other of broadcasts) {
      if (other === this || other.name !== this.name) continue
      const init = { ...messageInit(data), origin }
      host.broadcast(() => broadcasts.has(other) && dispatch(other, new MessageEvent('message', init)))
    }
  }

  close() {
    broadcasts.delete(this)
  }
}
defineInterface(BroadcastChannel)
defineHandler(BroadcastChannel.prototype, 'message')

module.exports = { MessagePort, MessageChannel, BroadcastChannel, postMessage }
