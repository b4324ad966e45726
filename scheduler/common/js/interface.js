// The prototype of each interface has its name under this key.
const interfaceName = Symbol('interface')
// A port with a method under this key gives its stand-in on the other side, and a function that completes the move.
const prepareTransfer = Symbol('prepareTransfer')

// Gives a class what Web IDL gives an interface: a tag, and a printed form that shows the listed getters, or the
// fields that a function gives.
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
      const fields = Array.isArray(shown) ? Object.fromEntries(shown.map((key) => [key, this[key]])) : shown(this)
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
 * Makes the error of a shared API, which has no code on some runtimes whose Node modules give one.
 * @param {ErrorConstructor} Type
 * @param {string} code
 * @param {string} message
 * @param {string} [subject] What was wrong, as the runtimes' profiles name it.
 */
function apiError(Type, code, message, subject = '') {
  const { codedSubjects, uncodedSubjects } = require('manners')
  const hasCode = codedSubjects?.includes(subject) ?? !uncodedSubjects?.includes(subject)
  return hasCode ? codedError(Type, code, message) : new Type(message)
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
  throw apiError(TypeError, 'ERR_MISSING_ARGS', `The ${wanted} must be specified`, first)
}

/** @type {(name: string, kind: string) => TypeError} */
const badArgument = (name, kind) =>
  apiError(TypeError, 'ERR_INVALID_ARG_TYPE', `The "${name}" argument must be ${kind}`, name)

// Makes a DOMException, whose class most programs never need to load.
function domError(message, name) {
  const { DOMException } = require('dom-exception')
  return new DOMException(message, name)
}

module.exports = {
  defineInterface,
  interfaceName,
  prepareTransfer,
  codedError,
  apiError,
  expectArguments,
  badArgument,
  domError,
}
