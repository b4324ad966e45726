// What the browser's interfaces share: their errors, and how they stand for the real ones.

const { defineInterface, domError } = require('interface')

/** @type {(method: string, holder: string, why: string, tersely?: string) => string} A constructor's method is ''. */
function refusal(method, holder, why, tersely = why) {
  if (host.terseErrors) return `${holder}${method ? `.${method}` : ' constructor'}: ${tersely}`
  return `Failed to ${method ? `execute '${method}' on` : 'construct'} '${holder}': ${why}`
}

/** @type {(name: string, method: string, holder: string, why: string, tersely?: string) => Error} */
const exception = (name, method, holder, why, tersely) => domError(refusal(method, holder, why, tersely), name)

/** @type {(method: string, holder: string, type: string, value: unknown, position?: number) => TypeError} */
function wrongType(method, holder, type, value, position = 1) {
  const unfit = type === 'Function' ? 'is not callable' : `does not implement interface ${type}`
  const tersely = `Argument ${position} ${Object(value) === value ? unfit : 'is not an object'}.`
  return new TypeError(refusal(method, holder, `parameter ${position} is not of type '${type}'.`, tersely))
}

/** @type {(method: string) => TypeError} For a function of the window. */
function noArgument(method) {
  const tersely = 'At least 1 argument required, but only 0 passed'
  return new TypeError(refusal(method, 'Window', '1 argument required, but only 0 present.', tersely))
}

/** @type {(value: unknown, method: string, holder: string) => void} */
function expectFunction(value, method, holder) {
  if (typeof value !== 'function') throw wrongType(method, holder, 'Function', value)
}

const recordClasses = {}

/**
 * Makes an instance of an interface that only holds values. Reading any other of its real members stops the run.
 * @param {string} name
 * @param {object} fields
 */
function record(name, fields) {
  if (!recordClasses[name]) {
    recordClasses[name] = { [name]: class {} }[name]
    defineInterface(host.matchClass(recordClasses[name]))
  }
  return Object.assign(new recordClasses[name](), fields)
}

/**
 * Reads a member for a proxy's trap, which as the library's own code would see undefined for one that is not modelled.
 * @param {object} target
 * @param {string | symbol} key
 * @param {object} proxy
 */
function memberOf(target, key, proxy) {
  const value = Reflect.get(target, key, proxy)
  if (value !== undefined || typeof key === 'symbol' || !(key in target) || Object.hasOwn(target, key)) return value
  return host.notModelled(`${target[Symbol.toStringTag]}.${key}`)
}

// A mixin for a proxy, which makes the console print its entries and not its workings.
const printedAsRecord = (name) => ({
  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    return `${name} ${inspect({ ...this }, options)}`
  },
})

module.exports = { refusal, exception, wrongType, noArgument, expectFunction, record, memberOf, printedAsRecord }
