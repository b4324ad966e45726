// AsyncLocalStorage and AsyncResource. The loop carries the context from a task to those it schedules.
const { boundHasNoLength, plainAsyncResources, runRestoresAllStores, storesTakeNoOptions } = require('version')

const errors = () => require('errors')

// From here on, so that a function that enters a store is followed from its start.
host.carryContext()

function runIn(context, callback, thisArg, args) {
  const outer = host.context()
  host.restoreContext(context)
  try {
    return Reflect.apply(callback, thisArg, args)
  } finally {
    host.restoreContext(outer)
  }
}

let keys = 0
let resources = 1

class AsyncLocalStorage {
  #key = ++keys
  #defaultValue
  #name

  constructor(options) {
    if (options === undefined || storesTakeNoOptions) return
    this.#defaultValue = errors().checkType(options, 'options', 'object').defaultValue
    this.#name = options.name
  }

  get name() {
    if (storesTakeNoOptions) return undefined
    return this.#name === undefined ? '' : `${this.#name}`
  }

  static bind(callback) {
    return AsyncResource.bind(callback)
  }

  static snapshot() {
    const context = host.context()
    return (callback, ...args) => runIn(context, callback, undefined, args)
  }

  getStore() {
    return host.getFromContext(this.#key, this.#defaultValue)
  }
  enterWith(store) {
    host.setInContext(this.#key, store)
  }
  disable() {
    this.enterWith(this.#defaultValue)
  }
  exit(callback, ...args) {
    return this.run(runRestoresAllStores ? this.#defaultValue : undefined, callback, ...args)
  }

  run(store, callback, ...args) {
    const outer = this.getStore()
    const context = runRestoresAllStores && host.context()
    this.enterWith(store)
    try {
      return callback(...args)
    } finally {
      if (context) host.restoreContext(context)
      else this.enterWith(outer)
    }
  }
}

class AsyncResource {
  #context = host.context()
  #id = ++resources

  constructor(type, options) {
    if (plainAsyncResources) return
    if (typeof type !== 'string') errors().checkType(type, 'type', 'string')
    const id = (typeof options === 'number' ? options : options?.triggerAsyncId) ?? 0
    if (!Number.isSafeInteger(id) || id < -1) {
      throw errors().codedError(RangeError, 'ERR_INVALID_ASYNC_ID', `Invalid triggerAsyncId value: ${id}`)
    }
  }

  static bind(callback, type, thisArg) {
    return new AsyncResource('bound').bind(callback, thisArg)
  }

  runInAsyncScope(callback, thisArg, ...args) {
    return runIn(this.#context, callback, thisArg, args)
  }
  asyncId() {
    return this.#id
  }
  emitDestroy() {
    return this
  }

  bind(callback, thisArg) {
    if (typeof callback !== 'function') errors().checkType(callback, 'fn', 'function')
    const resource = this
    function bound(...args) {
      return resource.runInAsyncScope(callback, thisArg === undefined ? this : thisArg, ...args)
    }
    return boundHasNoLength ? bound : Object.defineProperty(bound, 'length', { value: callback.length })
  }
}

require('opaque')(AsyncLocalStorage)
require('opaque')(AsyncResource)

// Packages make a hook as they load, and enable it only if asked to.
function createHook() {
  const hook = { enable: () => host.notModelled('async_hooks.createHook'), disable: () => hook }
  return hook
}

module.exports = { AsyncLocalStorage, AsyncResource, createHook }
