// What all web streams are made of. The Streams Standard leaves the number of microtasks open in places, and runtimes
// depart from it in others: `stream-manners` has each one's.

const { apiError, badArgument } = require('interface')
const manners = require('stream-manners')

const { then } = Promise.prototype
const noop = () => {}

/** @param {unknown} error @returns {never} */
function rethrow(error) {
  throw error
}

/** @type {(promise: Promise<any>, fulfilled?: (value: any) => any, rejected?: (reason: any) => any) => Promise<any>} */
const upon = (promise, fulfilled, rejected) => then.call(promise, fulfilled, rejected)

/** @type {(value?: unknown) => Promise<any>} */
const resolved = (value) => Promise.resolve(value)

/** @type {(reason: unknown) => Promise<any>} */
const rejected = (reason) => Promise.reject(reason)

/** Follows a value with a new promise, which costs two microtasks if the value is a promise. */
const adopt = (/** @type {unknown} */ value) => new Promise((resolve) => resolve(value))

/** @type {(promise: Promise<any>, microtasks: number) => Promise<any>} */
const delayed = (promise, microtasks) => (microtasks > 0 ? delayed(upon(promise), microtasks - 1) : promise)

/** @type {(microtasks: number, action: () => void) => void} */
function after(microtasks, action) {
  if (microtasks > 0) upon(delayed(resolved(), microtasks - 1), action)
  else action()
}

/** A promise that is settled from outside. */
class Deferred {
  isPending = true
  #settle = Promise.withResolvers()
  promise = this.#settle.promise

  /** @param {unknown} [value] */
  resolve(value) {
    this.isPending = false
    this.#settle.resolve(value)
    return this
  }
  /** @param {unknown} reason */
  reject(reason) {
    this.isPending = false
    this.#settle.reject(reason)
    return this
  }
  /** Rejects in such a way that nobody need be listening. */
  rejectQuietly(/** @type {unknown} */ reason) {
    host.markHandled(this.promise)
    return this.reject(reason)
  }
}

/** Gives a promise of what a function returns or throws. */
function attempt(/** @type {() => any} */ action) {
  try {
    return resolved(action())
  } catch (error) {
    return rejected(error)
  }
}

/**
 * Reads a method of an underlying source, sink or transformer.
 * @param {any} owner
 * @param {string} name
 * @returns {((...args: any[]) => any) | undefined}
 */
function method(owner, name) {
  const found = owner?.[name]
  if (found === undefined) return
  if (typeof found !== 'function') throw badArgument(name, 'of type function')
  return (...args) => Reflect.apply(found, owner, args)
}

/** Turns what a step has returned into a promise, in the runtime's way for that step. */
function follow(/** @type {string} */ step, /** @type {unknown} */ result) {
  if (manners.adopts?.includes(step)) return adopt(result)
  return manners.relays?.includes(step) && result instanceof Promise ? upon(result) : resolved(result)
}

/**
 * Reads such a method as one that always gives a promise.
 * @type {(owner: any, name: string) => ((...args: any[]) => Promise<any>) | undefined}
 */
function algorithm(owner, name) {
  const call = method(owner, name)
  return call && ((...args) => attempt(() => follow(name, call(...args))))
}

/** @type {(message: string, Type?: ErrorConstructor) => Error} */
const badState = (message, Type = TypeError) => apiError(Type, 'ERR_INVALID_STATE', `Invalid state: ${message}`)

/** @type {(name: string, value: unknown, Type?: ErrorConstructor) => Error} */
const badValue = (name, value, Type = TypeError) =>
  apiError(Type, 'ERR_INVALID_ARG_VALUE', `The argument '${name}' is invalid. Received ${host.inspect(value)}`)

/** @type {(value: unknown, name: string) => void} */
function expectDictionary(value, name) {
  if (value != null && Object(value) !== value) throw badArgument(name, 'of type object')
}

/** Chunks with their sizes, and how much of them a stream wants to hold. */
class ChunkQueue {
  /** @type {{ chunk: any, size: number }[]} */
  #entries = []
  #head = 0
  total = 0

  /** @param {QueuingStrategy | undefined} strategy @param {number} usualMark */
  constructor(strategy, usualMark) {
    expectDictionary(strategy, 'strategy')
    const { highWaterMark = usualMark, size } = strategy ?? {}
    if (size !== undefined && typeof size !== 'function') throw badArgument('strategy.size', 'of type function')
    this.mark = +highWaterMark
    this.measure = size
    if (!(this.mark >= 0)) throw badValue('strategy.highWaterMark', highWaterMark, RangeError)
  }

  get isEmpty() {
    return this.#head === this.#entries.length
  }
  get room() {
    return this.mark - this.total
  }
  get first() {
    return this.#entries[this.#head].chunk
  }
  sizeOf(/** @type {unknown} */ chunk) {
    return this.measure ? +this.measure.call(undefined, chunk) : 1
  }
  /** @param {unknown} chunk @param {number} size */
  push(chunk, size) {
    if (!(size >= 0 && size < Infinity)) throw badValue('size', size, RangeError)
    this.#entries.push({ chunk, size })
    this.total += size
  }
  shift() {
    const { chunk, size } = this.#entries[this.#head++]
    this.total = Math.max(0, this.total - size)
    if (this.#head * 2 >= this.#entries.length) {
      this.#entries = this.#entries.slice(this.#head)
      this.#head = 0
    }
    return chunk
  }
  /** Puts the rest of a partly read chunk of bytes in its place. */
  trimFirst(/** @type {number} */ bytes) {
    const entry = this.#entries[this.#head]
    if (bytes === entry.size) return void this.shift()
    entry.chunk = entry.chunk.subarray(bytes)
    entry.size -= bytes
    this.total -= bytes
  }
  clear() {
    this.#entries = []
    this.#head = this.total = 0
  }
}

// What stands behind each object that a program holds.
const insides = new WeakMap()

/** @type {<T extends object>(Class: { prototype: T }, inside: object) => T} */
function expose(Class, inside) {
  const face = Object.create(Class.prototype)
  insides.set(face, inside)
  return face
}

/**
 * Gives what stands behind a `this`, or behind the argument with a name.
 * @type {<T>(face: any, Inside: new (...args: any[]) => T, argument?: string) => T}
 */
function inside(face, Inside, argument) {
  const found = insides.get(face)
  if (found instanceof Inside) return found
  if (argument) throw badArgument(argument, `an instance of ${Inside.name}Stream`)
  throw apiError(TypeError, 'ERR_INVALID_THIS', 'Illegal invocation')
}

function illegalConstructor() {
  throw apiError(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor')
}

module.exports = {
  ChunkQueue,
  Deferred,
  adopt,
  after,
  algorithm,
  attempt,
  badState,
  badValue,
  delayed,
  expectDictionary,
  expose,
  follow,
  illegalConstructor,
  inside,
  insides,
  method,
  noop,
  rejected,
  resolved,
  rethrow,
  upon,
}
