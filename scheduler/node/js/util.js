const errors = () => require('errors')
const customPromise = Symbol.for('nodejs.util.promisify.custom')
// Names the results of a function that calls back with several, so that its promise can give an object.
const resultNames = Symbol.for('nodejs.util.promisify.customArgs')

function imitate(copy, original) {
  Object.setPrototypeOf(copy, Object.getPrototypeOf(original))
  const descriptors = Object.getOwnPropertyDescriptors(original)
  for (const key of ['prototype', 'arguments', 'caller']) delete descriptors[key]
  return Object.defineProperties(copy, descriptors)
}

function promisify(original) {
  const custom = errors().checkType(original, 'original', 'function')[customPromise]
  const names = original[resultNames]
  function promised(...args) {
    return new Promise((resolve, reject) => {
      original.call(this, ...args, (error, ...results) => {
        if (error) reject(error)
        else resolve(names ? Object.fromEntries(names.map((name, i) => [name, results[i]])) : results[0])
      })
    })
  }
  const result = custom ? errors().checkType(custom, 'util.promisify.custom', 'function') : imitate(promised, original)
  return Object.defineProperty(result, customPromise, { value: result, configurable: true })
}
promisify.custom = customPromise

function falsyRejection(reason) {
  const error = errors().codedError(Error, 'ERR_FALSY_VALUE_REJECTION', 'Promise was rejected with falsy value')
  return Object.assign(error, { reason })
}

function callbackify(original) {
  errors().checkType(original, 'original', 'function')
  function withCallback(...args) {
    const callback = errors().checkType(args.pop(), 'last argument', 'function').bind(this)
    original.apply(this, args).then(
      (value) => host.nextTick(callback, null, value),
      (reason) => host.nextTick(callback, reason || falsyRejection(reason)),
    )
  }
  return Object.defineProperties(Object.assign(withCallback, original), {
    name: { value: `${original.name}Callbackified` },
    length: { value: original.length + 1 },
  })
}

const warnedCodes = new Set()

function deprecate(original, message, code) {
  errors().checkOptional(code, 'code', 'string')
  let warned = false
  function deprecated(...args) {
    if (!warned && !warnedCodes.has(code) && !process.noDeprecation) {
      process.emitWarning(message, 'DeprecationWarning', code)
    }
    warned = true
    if (code !== undefined) warnedCodes.add(code)
    return new.target ? Reflect.construct(original, args, new.target) : original.apply(this, args)
  }
  if (original.prototype) deprecated.prototype = original.prototype
  return Object.defineProperty(Object.setPrototypeOf(deprecated, original), 'length', { value: original.length })
}

function inherits(Child, Parent) {
  if (Child === undefined || Child === null) throw errors().badType('ctor', 'of type function', Child)
  if (Parent === undefined || Parent === null) throw errors().badType('superCtor', 'of type function', Parent)
  if (Parent.prototype === undefined) throw errors().badType('superCtor.prototype', 'of type object', undefined)
  Object.defineProperty(Child, 'super_', { value: Parent, writable: true, configurable: true })
  Object.setPrototypeOf(Child.prototype, Parent.prototype)
}

async function aborted(signal) {
  if (errors().checkSignal(signal, 'signal').aborted) return Promise.resolve()
  return new Promise((resolve) => errors().onAbort(signal, resolve))
}

const debuglog = () => Object.assign(() => {}, { enabled: false })

module.exports = require('lazy')(
  {
    aborted,
    callbackify,
    debuglog,
    deprecate,
    inherits,
    promisify,
    debug: debuglog,
    format: (...args) => host.format(undefined, ...args),
    formatWithOptions: (options, ...args) =>
      host.format(errors().checkType(options, 'inspectOptions', 'object'), ...args),
    getCallSites: (count) => require('util/call-sites')(count),
    getSystemErrorName: (errno) => require('system-error').nameOf(errno),
    parseArgs: (config) => require('util/arguments')(config),
    isArray: Array.isArray,
    isDeepStrictEqual: (a, b) => require('util/equal')(a, b, 'strict'),
    styleText: (...args) => require('util/style').styleText(...args),
    stripVTControlCharacters: (text) => require('util/style').strip(text),
    toUSVString: (value) => `${value}`.toWellFormed(),
    _extend: (target, source) => Object.assign(target, source),

    // Checks that only Node 10 still has.
    isBoolean: (it) => typeof it === 'boolean',
    isBuffer: (it) => require('buffer').Buffer.isBuffer(it),
    isDate: (it) => host.kindOf(it) === 'Date',
    isError: (it) => it instanceof Error,
    isFunction: (it) => typeof it === 'function',
    isNull: (it) => it === null,
    isNullOrUndefined: (it) => it === null || it === undefined,
    isNumber: (it) => typeof it === 'number',
    isObject: (it) => typeof it === 'object' && it !== null,
    isPrimitive: (it) => Object(it) !== it,
    isRegExp: (it) => host.kindOf(it) === 'RegExp',
    isString: (it) => typeof it === 'string',
    isSymbol: (it) => typeof it === 'symbol',
    isUndefined: (it) => it === undefined,
  },
  {
    inspect: () => require('inspect'),
    types: () => require('util/types'),
    TextDecoder: () => require('encoding').TextDecoder,
    TextEncoder: () => require('encoding').TextEncoder,
  },
)
