// The mock functions of node:test.
const { badValue, checkInteger, checkType } = require('errors')

class MockFunctionContext {
  #calls = []
  #once = new Map()
  #implementation
  #original
  #times
  #undo

  /** @param {Function} original @param {Function} implementation @param {number} times @param {() => void} [undo] */
  constructor(original, implementation, times, undo) {
    this.#original = original
    this.#implementation = implementation
    this.#times = times
    this.#undo = undo
  }

  /** @type {(mock: MockFunctionContext) => Function} Gives the function that a context records. */
  static spyOf(mock) {
    function record(self, args, target, call) {
      const nth = mock.#calls.length
      const implementation = mock.#once.get(nth) ?? mock.#implementation
      mock.#once.delete(nth)
      if (nth + 1 === mock.#times) mock.restore()
      let [result, error] = [undefined, undefined]
      try {
        return (result = call(implementation))
      } catch (thrown) {
        throw (error = thrown)
      } finally {
        mock.#calls.push({ arguments: args, error, result, stack: new Error(), target, this: target ? result : self })
      }
    }
    return new Proxy(mock.#original, {
      apply: (_, self, args) => record(self, args, undefined, (fn) => Reflect.apply(fn, self, args)),
      construct: (target, args, made) => record(undefined, args, target, (fn) => Reflect.construct(fn, args, made)),
      get: (target, key, receiver) => (key === 'mock' ? mock : Reflect.get(target, key, receiver)),
    })
  }

  get calls() {
    return this.#calls.slice()
  }
  callCount() {
    return this.#calls.length
  }
  resetCalls() {
    this.#calls = []
  }
  mockImplementation(implementation) {
    this.#implementation = checkType(implementation, 'implementation', 'function')
  }
  mockImplementationOnce(implementation, onCall = this.#calls.length) {
    checkType(implementation, 'implementation', 'function')
    this.#once.set(checkInteger(onCall, 'onCall', this.#calls.length), implementation)
  }
  restore() {
    if (this.#undo) this.#undo()
    else this.#implementation = this.#original
  }
}

/** @type {(args: any[]) => [Function | undefined, Record<string, any>]} Takes ([implementation][, options]). */
const implementationAndOptions = (args) =>
  typeof args[0] === 'object' ? [undefined, args[0]] : [args[0], args[1] ?? {}]

class MockTracker {
  /** @type {{ restore(): void }[]} */
  #mocks = []
  #timers

  get timers() {
    return (this.#timers ??= new (require('test/mock-timers').MockTimers)())
  }

  #spy(original, implementation, { times = Infinity }, undo) {
    checkType(implementation, 'implementation', 'function')
    const mock = new MockFunctionContext(original, implementation, times, undo)
    this.#mocks.push(mock)
    return MockFunctionContext.spyOf(mock)
  }

  fn(...args) {
    const original = (typeof args[0] === 'object' ? undefined : args.shift()) ?? function () {}
    const [implementation = original, options] = implementationAndOptions(args)
    return this.#spy(checkType(original, 'original', 'function'), implementation, options)
  }

  method(object, name, ...rest) {
    const [implementation, options] = implementationAndOptions(rest)
    const part = options.getter ? 'get' : options.setter ? 'set' : 'value'
    if (part === 'value') void object[name] // which makes a member that is made on first use
    let found
    for (let holder = object; holder && !found; holder = Object.getPrototypeOf(holder)) {
      found = Object.getOwnPropertyDescriptor(holder, name)
    }
    const original = found?.[part]
    if (typeof original !== 'function') throw badValue('methodName', original, 'must be a method')
    const define = (fn) => Object.defineProperty(object, name, { ...found, [part]: fn })
    const spy = this.#spy(original, implementation ?? original, options, () => define(original))
    define(spy)
    return spy
  }

  getter(object, name, ...rest) {
    const [implementation, options] = implementationAndOptions(rest)
    return this.method(object, name, implementation, { ...options, getter: true })
  }

  setter(object, name, ...rest) {
    const [implementation, options] = implementationAndOptions(rest)
    return this.method(object, name, implementation, { ...options, setter: true })
  }

  restoreAll() {
    for (const mock of this.#mocks) mock.restore()
  }

  reset() {
    this.restoreAll()
    this.#timers?.reset()
    this.#mocks = []
  }
}

module.exports = { MockTracker }
