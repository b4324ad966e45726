// The prototype of each interface has its name under this key.
const interfaceName = Symbol('interface')
// A port with a method under this key gives its stand-in on the other side, and a function that completes the move.
const prepareTransfer = Symbol('prepareTransfer')

// Gives a class what Web IDL gives an interface: a tag, and a printed form that shows the listed getters.
function defineInterface(Class, shown) {
  Object.defineProperty(Class.prototype, Symbol.toStringTag, { value: Class.name, configurable: true })
  Object.defineProperty(Class.prototype, interfaceName, { value: Class.name })
  if (shown === undefined) return
  Object.defineProperty(Class.prototype, Symbol.for('nodejs.util.inspect.custom'), {
    configurable: true,
    writable: true,
    value(depth, options, inspect) {
      const name = this.constructor.name
      if (depth < 0) return `[${name}]`
      const fields = Object.fromEntries(shown.map((key) => [key, this[key]]))
      return `${name} ${inspect(fields, { ...options, depth })}`
    },
  })
}

// Makes an error with the `code` property that Node's errors carry, on the runtimes that have it.
function codedError(Type, code, message) {
  const error = new Type(message)
  if (!require('manners').codesErrors) return error
  error.stack = `${error.stack}`.replace(`${error.name}:`, `${error.name} [${code}]:`)
  error.code = code
  return host.dressError?.(error) ?? error
}

/**
 * Refuses a call that lacks one of its one or two required arguments.
 * @param {ArrayLike<unknown>} given
 * @param {string} first
 * @param {string} [second]
 */
function expectArguments(given, first, second) {
  if (given.length >= (second ? 2 : 1)) return
  const wanted = second ? `"${first}" and "${second}" arguments` : `"${first}" argument`
  throw codedError(TypeError, 'ERR_MISSING_ARGS', `The ${wanted} must be specified`)
}

/** @type {(name: string, kind: string) => TypeError} */
const badArgument = (name, kind) =>
  codedError(TypeError, 'ERR_INVALID_ARG_TYPE', `The "${name}" argument must be ${kind}`)

// Makes a DOMException, whose class most programs never need to load.
function domError(message, name) {
  const { DOMException } = require('dom-exception')
  return new DOMException(message, name)
}

module.exports = { defineInterface, interfaceName, prepareTransfer, codedError, expectArguments, badArgument, domError }
