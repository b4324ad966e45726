const { interfaceName, prepareTransfer, expectArguments, domError } = require('interface')

const errorTypes = { Error, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError }
const refuse = (message) => domError(message, 'DataCloneError')
/** @type {(message: string) => Error} */
const refuseTransferable = (message) =>
  require('manners').cloneThrowsTypeErrors ? new TypeError(message) : refuse(message)
/** What worker_threads.markAsUncloneable was given. */
const uncloneable = new WeakSet()
const hidden = (object, key, value) => Object.defineProperty(object, key, { value, writable: true, configurable: true })

// For each kind of object that can be cloned: how to make the copy, and how to fill it once it is known to `copy`.
const kinds = {
  Object: [() => ({}), copyProperties],
  Array: [(array) => new Array(array.length), copyProperties],
  Map: [
    () => new Map(),
    (map, clone, copy) => {
      for (const [key, value] of [...map]) clone.set(copy(key), copy(value))
    },
  ],
  Set: [
    () => new Set(),
    (set, clone, copy) => {
      for (const value of [...set]) clone.add(copy(value))
    },
  ],
  Date: [(date) => new Date(date.getTime())],
  RegExp: [(pattern) => new RegExp(pattern.source, pattern.flags)],
  ArrayBuffer: [copyBuffer],
  SharedArrayBuffer: [(buffer) => buffer],
  DataView: [(view, copy) => new DataView(copy(view.buffer), view.byteOffset, view.byteLength)],
  TypedArray: [
    (view, copy) => new globalThis[view[Symbol.toStringTag]](copy(view.buffer), view.byteOffset, view.length),
  ],
  Error: [(error) => new (Object.hasOwn(errorTypes, error.name) ? errorTypes[error.name] : Error)(), copyError],
}
for (const boxed of ['Boolean', 'Number', 'String', 'BigInt']) kinds[boxed] = [(box) => Object(box.valueOf())]

function copyBuffer(buffer) {
  if (buffer.detached) throw refuseTransferable('An ArrayBuffer is detached and could not be cloned.')
  if (!buffer.resizable) return buffer.slice(0)
  const copy = new ArrayBuffer(buffer.byteLength, { maxByteLength: buffer.maxByteLength })
  new Uint8Array(copy).set(new Uint8Array(buffer))
  return copy
}

function copyProperties(object, clone, copy) {
  const keys = Object.keys(object)
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i]
    if (!Object.hasOwn(object, key)) continue
    const value = copy(object[key])
    // To assign is far quicker, but could run an inherited setter.
    if (!(key in clone)) clone[key] = value
    else Object.defineProperty(clone, key, { value, writable: true, enumerable: true, configurable: true })
  }
}

function copyError(error, clone, copy) {
  if (Object.hasOwn(error, 'message')) hidden(clone, 'message', `${error.message}`)
  if (Object.hasOwn(error, 'cause')) hidden(clone, 'cause', copy(error.cause))
  hidden(clone, 'stack', error.stack)
}

// Copies a value deeply. `copies` holds the objects whose copies are already known.
function clone(value, copies = new Map()) {
  function copy(original) {
    if (typeof original === 'function' || typeof original === 'symbol') {
      throw refuse(`${original.toString()} could not be cloned.`)
    }
    if (typeof original !== 'object' || original === null) return original
    if (copies.has(original)) return copies.get(original)
    const kind = host.kindOf(original)
    if (!Object.hasOwn(kinds, kind)) {
      throw refuse(`#<${kind === 'Proxy' ? 'Object' : (original.constructor?.name ?? kind)}> could not be cloned.`)
    }
    const platform = original[interfaceName]
    if (uncloneable.has(original)) throw refuse('Cannot clone object of unsupported type.')
    if (platform === 'DOMException')
      return copies.set(original, domError(original.message, original.name)).get(original)
    if (platform && (require('manners').uncloneable?.includes(platform) ?? true)) {
      throw (platform === 'MessagePort' ? refuseTransferable : refuse)(`${platform} object could not be cloned.`)
    }
    const { 0: make, 1: fill } = kinds[kind] // which needs no iterator
    const made = make(original, copy)
    copies.set(original, made)
    fill?.(original, made, copy)
    return made
  }
  return copy(value)
}

const isBuffer = (value) => host.kindOf(value) === 'ArrayBuffer'

function checkTransfer(item, index, list) {
  if (Object(item) !== item) throw new TypeError(`Value at index ${index} is not an object.`)
  if (list.indexOf(item) < index) {
    const message = `Value at index ${index} is a duplicate of an earlier one.`
    if (!isBuffer(item) || !require('manners').detachesBeforeChecking) throw refuse(message)
    host.detach(item)
    throw domError(message, 'OperationError')
  }
  if (isBuffer(item) ? item.detached : !(item instanceof MessagePort)) {
    throw refuse(`Value at index ${index} is detached, or does not have a transferable type.`)
  }
}

/**
 * Copies a value, and moves the buffers and ports of a list.
 * @param {unknown} value
 * @param {any[]} list
 * @returns {{ data: unknown, ports: readonly object[] }}
 */
function cloneWithTransfer(value, list) {
  if (list.length === 0) return { data: clone(value), ports: Object.freeze([]) }
  list.forEach(checkTransfer)
  /** @type {[port: object, moved: object, complete?: () => void][]} */
  const moves = list
    .filter((it) => !isBuffer(it))
    .map((port) => {
      const [moved, complete] = port[prepareTransfer]?.() ?? [port]
      return [port, moved, complete]
    })
  const data = clone(value, new Map(moves.map(([port, moved]) => [port, moved])))
  for (const buffer of list.filter(isBuffer)) host.detach(buffer)
  for (const [, , complete] of moves) complete?.()
  return { data, ports: Object.freeze(moves.map(([, moved]) => moved)) }
}

function structuredClone(value, options = undefined) {
  expectArguments(arguments, 'value')
  if (options?.transfer) return cloneWithTransfer(value, [...options.transfer]).data
  return typeof value === 'number' || typeof value === 'string' ? value : clone(value)
}

module.exports = { structuredClone, cloneWithTransfer, uncloneable }
