// What the browser's interfaces share: their errors, and how they stand for the real ones.

const { defineInterface, domError } = require('interface')

function exception(name, method, holder, why) {
  return domError(`Failed to execute '${method}' on '${holder}': ${why}`, name)
}

function expectFunction(value, what) {
  if (typeof value !== 'function') throw new TypeError(`Failed to ${what}: parameter 1 is not of type 'Function'.`)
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

module.exports = { exception, expectFunction, record, memberOf, printedAsRecord }
