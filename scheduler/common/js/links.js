// Messages between threads. A message that has been cloned is flattened to a list, which Go carries across.

const { interfaceName, domError } = require('interface')
const { endOf, entangle, newPort, runtime } = require('ports')

/** @typedef {import('ports').Message} Message */

const errorTypes = { Error, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError }
const entriesOf = (/** @type {object} */ object) => Object.entries(object).flat()

/** @type {(object: object, pairs: any[], enumerable?: boolean) => void} */
function define(object, pairs, enumerable = true) {
  for (let i = 0; i < pairs.length; i += 2) {
    Object.defineProperty(object, pairs[i], { value: pairs[i + 1], writable: true, configurable: true, enumerable })
  }
}

const box = { parts: (it) => [it.valueOf()], make: Object }

/**
 * For each kind of object: what it is made from, and what it is then filled with, which may refer back to it.
 * @type {Record<string, { parts?: (it: any) => any[], make: Function, contents?: (it: any) => any[], fill?: Function }>}
 */
const kinds = {
  Object: { make: () => ({}), contents: entriesOf, fill: define },
  Array: { parts: (it) => [it.length], make: (length) => new Array(length), contents: entriesOf, fill: define },
  Map: {
    make: () => new Map(),
    contents: (it) => [...it].flat(),
    fill: (map, pairs) => pairs.forEach((key, i) => i % 2 || map.set(key, pairs[i + 1])),
  },
  Set: { make: () => new Set(), contents: (it) => [...it], fill: (set, all) => all.forEach((it) => set.add(it)) },
  Date: { parts: (it) => [it.getTime()], make: (time) => new Date(time) },
  RegExp: { parts: (it) => [it.source, it.flags], make: RegExp },
  DataView: {
    parts: (it) => [it.buffer, it.byteOffset, it.byteLength],
    make: (...parts) => Reflect.construct(DataView, parts),
  },
  TypedArray: {
    parts: (it) => [it[Symbol.toStringTag], it.buffer, it.byteOffset, it.length],
    make: (name, ...parts) => new globalThis[name](...parts),
  },
  Error: {
    parts: (it) => [it.name],
    make: (name) => new errorTypes[name](),
    contents: (it) => Object.getOwnPropertyNames(it).flatMap((key) => [key, it[key]]),
    fill: (error, pairs) => define(error, pairs, false),
  },
  DOMException: { parts: (it) => [it.message, it.name], make: domError },
  Boolean: box,
  Number: box,
  String: box,
  BigInt: box,
}

/**
 * In the list, a string says what comes next, and any other primitive stands for itself.
 * @type {(message: Message) => unknown[]}
 */
function flatten({ data, ports }) {
  /** @type {unknown[]} */
  const items = [ports.length, ...ports.map(sendAway)]
  const numbers = new Map(ports.map((port, number) => [port, number]))
  function putAll(values = []) {
    items.push(values.length)
    for (const value of values) put(value)
  }
  function put(value) {
    if (typeof value === 'string' || typeof value === 'bigint') return items.push(typeof value, `${value}`)
    if (typeof value !== 'object' || value === null) return items.push(value)
    if (numbers.has(value)) return items.push('again', numbers.get(value))
    const kind = value[interfaceName] ?? host.kindOf(value)
    if (kind.endsWith('ArrayBuffer') && !value.resizable && !value.growable) {
      if (kind === 'SharedArrayBuffer') host.hint(['thread.advice.shared'])
      if (kind === 'SharedArrayBuffer' && host.origin) host.hint(['thread.advice.isolation'])
      numbers.set(value, numbers.size)
      return items.push('buffer', value)
    }
    if (!Object.hasOwn(kinds, kind)) host.notModelled(['thread.unmodelled.sent', kind])
    items.push(kind)
    putAll(kinds[kind].parts?.(value))
    numbers.set(value, numbers.size)
    putAll(kinds[kind].contents?.(value))
  }
  put(data)
  return items
}

/** @type {(items: any[]) => Message} */
function revive(items) {
  let next = 1 + items[0]
  const ports = Object.freeze(items.slice(1, next).map((link) => portOn(link)))
  const objects = [...ports]
  function takeAll() {
    const values = []
    for (let count = items[next++]; count > 0; count--) values.push(take())
    return values
  }
  function take() {
    const kind = items[next++]
    if (typeof kind !== 'string') return kind
    if (kind === 'string') return items[next++]
    if (kind === 'bigint') return BigInt(items[next++])
    if (kind === 'again') return objects[items[next++]]
    const made = kind === 'buffer' ? items[next++] : kinds[kind].make(...takeAll())
    objects.push(made)
    const contents = kind === 'buffer' || takeAll()
    kinds[kind]?.fill?.(made, contents)
    return made
  }
  return { data: take(), ports }
}

/** @type {(link: LinkID, message: Message) => void} */
const send = (link, message) => host.sendOverLink(link, flatten(message), message.data)

/** @type {(end: import('ports').End, link: LinkID, hearsClose?: boolean) => void} Makes a link a port's other end. */
function attach(end, link, hearsClose = true) {
  /** @type {any} */
  const far = { link, peer: null }
  entangle(end, far)
  const orphaned = hearsClose && runtime().orphaned
  /** @type {Receiver} */
  const receive = (items, sent) =>
    items ? runtime().send(far.peer, revive(items), sent) : orphaned && orphaned(far.peer)
  host.attachLink(link, receive, !!orphaned)
}

/** @type {(link: LinkID, hearsClose?: boolean) => any} */
function portOn(link, hearsClose) {
  const port = newPort()
  attach(endOf(port), link, hearsClose)
  return port
}

/** @type {(port: object) => LinkID} Takes a transferred port out of this thread, with the messages that it has not read. */
function sendAway(port) {
  const end = endOf(port)
  const { peer } = end
  let link = peer?.link
  if (!link) {
    const [near, far] = host.openLinks()
    if (peer) attach(peer, near)
    else host.closeLink(near)
    link = far
  }
  host.detachLink(link, runtime().takeUnread(end).map(flatten))
  Object.assign(end, { peer: null, closed: true })
  return link
}

module.exports = { flatten, revive, send, portOn }
