// Messages. When each is delivered is up to the loop, which is handed a function that delivers it.

const { defineInterface, expectArguments } = require('interface')
const { ownEvent } = require('event')
const { EventTarget, MessageEvent, defineHandler, dispatch } = require('event-target')
const { MessageChannel, MessagePort, definePorts, endOf, post, serialize, swapEnds } = require('ports')
const { exception } = require('webidl')

const origin = host.origin()

/** @type {(data: unknown, transfer?: any) => import('ports').Message} */
function messageInit(data, transfer) {
  const list = transfer?.[Symbol.iterator] ? transfer : transfer?.transfer
  return serialize(data, list === undefined || list === null ? [] : [...list])
}

definePorts({
  illegalConstructor: () => new TypeError('Illegal constructor'),
  pack(port, count, data, transfer) {
    if (count === 0) expectArguments([], 'message')
    if (transfer?.includes?.(port)) {
      throw exception('DataCloneError', 'postMessage', 'MessagePort', 'The transfer list contains the source port.')
    }
    return messageInit(data, transfer)
  },
  send: post,
  dispatch: (port, init) => dispatch(port, ownEvent(MessageEvent, 'message', init)),
  takeUnread(end) {
    host.closePort(end.id, end.port)
    return end.inbox.slice(end.taken)
  },
  checkTransfer(port) {
    const { closed, started } = endOf(port)
    if (closed) throw exception('DataCloneError', 'postMessage', 'MessagePort', 'A port is already neutered.')
    if (started) host.notModelled(['browser.unmodelled.started-port'])
  },
  transfer: swapEnds,
})
defineHandler(MessagePort.prototype, 'message')
const { get, set } = Object.getOwnPropertyDescriptor(MessagePort.prototype, 'onmessage')
Object.defineProperty(MessagePort.prototype, 'onmessage', {
  get,
  set(callback) {
    set.call(this, callback)
    this.start()
  },
})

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
  const init = { ...messageInit(data, typeof options === 'string' ? transfer : options), source: globalThis, origin }
  if (targetOrigin === '*' || targetOrigin === '/' || new URL(targetOrigin).origin === init.origin) {
    host.postToWindow(() => dispatch(globalThis, ownEvent(MessageEvent, 'message', init)))
  }
}

const broadcasts = new Set()

class BroadcastChannel extends EventTarget {
  #name

  constructor(name) {
    expectArguments(arguments, 'name')
    super()
    this.#name = `${name}`
    Object.defineProperty(this, 'name', { value: this.#name })
    broadcasts.add(this)
  }

  postMessage(data) {
    expectArguments(arguments, 'message')
    if (!broadcasts.has(this)) {
      throw exception('InvalidStateError', 'postMessage', 'BroadcastChannel', 'Channel is closed')
    }
    for (const other of broadcasts) {
      if (other === this || other.#name !== this.#name) continue
      const init = { ...messageInit(data), origin }
      host.broadcast(() => broadcasts.has(other) && dispatch(other, ownEvent(MessageEvent, 'message', init)))
    }
  }

  close() {
    broadcasts.delete(this)
  }
}
defineInterface(BroadcastChannel)
defineHandler(BroadcastChannel.prototype, 'message')

module.exports = { MessagePort, MessageChannel, BroadcastChannel, messageInit, postMessage }
