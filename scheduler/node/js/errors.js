const { codedError } = require('interface')
const { terseArgumentErrors } = require('version')

const prototypes = new Map()
// The errors that Node's native code makes turn into strings as any other does.
const plainCodes = /^ERR_(INVALID_URL$|CONSTRUCT_|CRYPTO_(INVALID|TIMING))/

/**
 * Makes an error show its code when it is turned into a string.
 * @param {Error & { code: string }} error
 */
function showCode(error) {
  const Type = error.constructor
  if (terseArgumentErrors) return require('errors/node10').showCode(error)
  if (plainCodes.test(error.code)) return error
  if (!prototypes.has(Type)) {
    const hidden = (value) => ({ value, writable: true, configurable: true })
    prototypes.set(Type, Object.create(Type.prototype, { constructor: hidden(Type), toString: hidden(toString) }))
  }
  return Object.setPrototypeOf(error, prototypes.get(Type))
}

function toString() {
  return `${this.name} [${this.code}]: ${this.message}`
}

// Describes a value the way Node's argument errors do.
function received(value) {
  if (value === null || value === undefined) return `${value}`
  if (typeof value === 'function') return `function ${value.name}`
  if (typeof value === 'object') {
    return value.constructor?.name ? `an instance of ${value.constructor.name}` : host.inspect(value, { depth: -1 })
  }
  const shown = typeof value === 'string' && value.length > 28 ? `${value.slice(0, 25)}...` : value
  return `type ${typeof value} (${host.inspect(shown)})`
}

const noun = (name) => (name.includes('.') ? 'property' : 'argument')
const role = (name) => (name.endsWith(' argument') ? name : `"${name}" ${noun(name)}`)

// `expected` completes "must be ...", as in "of type string".
const badType = (name, expected, value) =>
  terseArgumentErrors
    ? require('errors/node10').badType(role(name), expected, value)
    : codedError(
        TypeError,
        'ERR_INVALID_ARG_TYPE',
        `The ${role(name)} must be ${expected}. Received ${received(value)}`,
      )

const badValue = (name, value, reason = 'is invalid') =>
  terseArgumentErrors && reason.startsWith('is invalid')
    ? require('errors/node10').badOption(name, value)
    : codedError(
        TypeError,
        'ERR_INVALID_ARG_VALUE',
        `The ${noun(name)} '${name}' ${reason}. Received ${host.inspect(value)}`,
      )

function outOfRange(name, range, value) {
  const shown =
    Number.isInteger(value) && Math.abs(value) > 2 ** 32
      ? `${value}`.replace(/\B(?=(\d{3})+$)/g, '_')
      : host.inspect(value)
  return codedError(
    RangeError,
    'ERR_OUT_OF_RANGE',
    `The value of "${name}" is out of range. It must be ${range}. Received ${shown}`,
  )
}

const unknownEncoding = (encoding) => codedError(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${encoding}`)

class AbortError extends Error {
  constructor(signal) {
    super('The operation was aborted', signal && { cause: signal.reason })
    this.code = 'ABORT_ERR'
    this.name = 'AbortError'
    this.stack = `${this.stack}`.replace(/^Error/, 'AbortError')
  }
}

// Returns the value if typeof gives `type` for it, and throws Node's error if not.
function checkType(value, name, type) {
  const isWrongObject = type === 'object' && (value === null || Array.isArray(value))
  if (typeof value !== type || isWrongObject) throw badType(name, `of type ${type}`, value)
  return value
}

function checkInteger(value, name, min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER) {
  if (!Number.isInteger(checkType(value, name, 'number'))) throw outOfRange(name, 'an integer', value)
  if (value < min || value > max) throw outOfRange(name, `>= ${min} && <= ${max}`, value)
  return value
}

/** @type {(value: unknown, name: string, type: string) => unknown} Like checkType, but lets undefined pass. */
const checkOptional = (value, name, type) => (value === undefined ? value : checkType(value, name, type))

/** @type {(options?: { signal?: AbortSignal } | null) => AbortSignal | undefined} */
function signalOf(options) {
  return checkSignal(checkType(options ?? {}, 'options', 'object').signal ?? undefined)
}

/** @type {(signal?: AbortSignal) => void} */
function stopIfAborted(signal) {
  if (signal?.aborted) throw new AbortError(signal)
}

function checkSignal(signal, name = 'options.signal') {
  if (signal !== undefined && (Object(signal) !== signal || !('aborted' in signal))) {
    throw badType(name, 'an instance of AbortSignal', signal)
  }
  return signal
}

// Calls `listener` once if the signal aborts. Returns a function that stops listening.
function onAbort(signal, listener) {
  signal?.addEventListener('abort', listener, { once: true, [require('event-target').unstoppable]: true })
  return () => signal?.removeEventListener('abort', listener)
}

module.exports = {
  AbortError,
  badType,
  badValue,
  checkInteger,
  checkOptional,
  checkSignal,
  checkType,
  codedError,
  onAbort,
  outOfRange,
  received,
  showCode,
  signalOf,
  stopIfAborted,
  unknownEncoding,
}
