// MessageChannel and MessagePort. Each runtime completes them with definePorts, and its loop decides when a message
// is delivered.

const { EventTarget } = require('event-target')
const { defineInterface, prepareTransfer } = require('interface')

/**
 * @typedef {{ data: unknown, ports: readonly any[] }} Message
 *
 * @typedef {object} End One end of a channel.
 * @property {PortID} id
 * @property {any} port With the runtime's own members.
 * @property {End | null} peer
 * @property {boolean} started
 * @property {boolean} closed
 * @property {LinkID} [link] Set, in place of all but `peer`, for an end that another thread has.
 * @property {Message[]} inbox What it has been sent. Those from `taken` on are unread.
 * @property {number} taken
 * @property {() => void} deliver Dispatches the next of those.
 *
 * @typedef {object} Own What a runtime does in its own way.
 * @property {() => Error} illegalConstructor
 * @property {(port: any) => () => void} [opened] Gives what emits a new port's close event.
 * @property {(port: any, count: number, data: unknown, transfer: any) => Message} pack Checks `count` arguments.
 * @property {(peer: End, message: Message, sent?: SentID) => unknown} send Gives the result of postMessage.
 * @property {(port: any, message: Message) => void} dispatch
 * @property {unknown} [sentAway] That result for a message to another thread.
 * @property {(end: End) => Message[]} takeUnread
 * @property {(end: End) => void} [orphaned] Hears that another thread has closed the other end.
 * @property {(port: any) => void} checkTransfer
 * @property {(port: any, successor: any) => void} transfer
 */

/** @type {Own} */
let own
/** @type {(port: any) => End} */
let endOf
/** @type {(port: MessagePort, successor: MessagePort) => void} Gives a successor a port's end, messages and all. */
let swapEnds
const permit = Symbol('permit')
const noPorts = Object.freeze([])

class MessagePort extends EventTarget {
  /** @type {End} */
  #end

  /** @param {symbol} key */
  constructor(key) {
    if (key !== permit) throw own.illegalConstructor()
    super()
    const id = host.openPort(own.opened?.(this))
    const deliver = () => own.dispatch(end.port, take(end))
    /** @type {End} */
    const end = { id, port: this, peer: null, started: false, closed: false, inbox: [], taken: 0, deliver }
    this.#end = end
  }

  static {
    endOf = (port) => port.#end
    swapEnds = (port, successor) => {
      const end = port.#end
      port.#end = Object.assign(successor.#end, { closed: true })
      successor.#end = Object.assign(end, { port: successor })
    }
  }

  /** @param {unknown[]} given The data and what to transfer. A list costs less than `arguments`. */
  postMessage(...given) {
    const data = given[0]
    const isPlain = given.length === 1 && (typeof data === 'number' || typeof data === 'string')
    const message = isPlain ? { data, ports: noPorts } : own.pack(this, given.length, data, given[1])
    const peer = this.#end.peer
    if (peer?.link) return (require('links').send(peer.link, message), own.sentAway)
    return peer ? own.send(peer, message) : undefined
  }

  start() {
    endOf(this).started = true
    host.startPort(endOf(this).id)
  }

  close() {
    closeEnd(endOf(this))
  }

  // A transferred port goes on as a new object.
  [prepareTransfer]() {
    own.checkTransfer(this)
    const successor = new MessagePort(permit)
    return [successor, () => own.transfer(this, successor)]
  }
}
Object.defineProperty(MessagePort.prototype.postMessage, 'length', { value: 1 })

class MessageChannel {
  port1 = new MessagePort(permit)
  port2 = new MessagePort(permit)
  constructor() {
    entangle(endOf(this.port1), endOf(this.port2))
  }
}

/** @type {(a: End, b: End) => void} */
function entangle(a, b) {
  a.peer = b
  b.peer = a
}

/** @type {(end: End) => void} */
function closeEnd(end) {
  if (end.peer?.link) host.closeLink(end.peer.link)
  if (end.peer) end.peer.peer = null
  end.peer = null
  end.closed = true
  host.closePort(end.id, end.port)
}

/** @type {(end: End, message: Message, sent?: SentID) => void} */
function post(end, message, sent) {
  end.inbox[end.inbox.length] = message
  host.postToPort(end.id, end.deliver, end.port, sent)
}

/** @type {(end: End) => Message} */
function take(end) {
  const { inbox } = end
  const message = inbox[end.taken]
  inbox[end.taken++] = undefined
  if (end.taken === inbox.length) end.taken = inbox.length = 0
  return message
}

/** @type {(data: unknown, list: object[]) => Message} */
function serialize(data, list) {
  const isPlain = data === null || data === undefined || typeof data === 'number' || typeof data === 'string'
  return isPlain && list.length === 0 ? { data, ports: noPorts } : require('clone').cloneWithTransfer(data, list)
}

/** @type {(runtime: Own, Members?: typeof MessagePort) => void} Moves a subclass's members to MessagePort. */
function definePorts(runtime, Members = class extends MessagePort {}) {
  own = runtime
  delete Members.prototype.constructor
  Object.defineProperties(MessagePort.prototype, Object.getOwnPropertyDescriptors(Members.prototype))
  defineInterface(MessagePort)
}

module.exports = {
  newPort: () => new MessagePort(permit),
  runtime: () => own,
  MessageChannel,
  MessagePort,
  closeEnd,
  definePorts,
  endOf,
  entangle,
  post,
  serialize,
  swapEnds,
  take,
}
