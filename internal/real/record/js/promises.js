// V8 tells when a promise is made and resolved, and when a job runs for it.
'use strict'

const { promiseHooks } = require('v8')
const log = require('./log')
const { Stamp } = require('./patch')
const { endCallback } = require('./resources')
const sites = require('./sites')

const { Kind, now, write } = log
const { apply } = Reflect
const PROMISE = sites.typeOf('promise')
const AWAIT = sites.typeOf('await')
const THEN = sites.typeOf('then')
const RESOLVE = sites.typeOf('resolve')

class Known extends Stamp {
  #id
  #site

  /**
   * @param {object} promise
   * @param {number} id
   * @param {number} site
   */
  constructor(promise, id, site) {
    super(promise)
    this.#id = id
    this.#site = site
  }

  /** @param {object} promise */
  static id(promise) {
    return #id in promise ? promise.#id : 0
  }

  /** @param {object} promise */
  static site(promise) {
    return #site in promise ? promise.#site : 0
  }
}

/** @type {object | undefined} the promise whose `then` is being called */
let thenOf
/** @type {unknown} */
let thenCallback
/** @type {object | undefined} */
let running
/** @type {WeakSet<object>} */
const prototypes = new WeakSet()
/** @type {object | null} */
let latestPrototype = null

/** @param {unknown} value */
function passValue(value) {
  write(Kind.skip, 0, 0, 0, 0)
  return value
}

/** @param {unknown} error */
function passError(error) {
  write(Kind.skip, 0, 0, 0, 0)
  throw error
}

/**
 * The hooks do not say which callback a `then` was given, nor whether it had one for the outcome.
 * Each context has a Promise of its own.
 * @param {any} prototype
 */
function watchThen(prototype) {
  latestPrototype = prototype
  if (!prototype || prototypes.has(prototype)) return
  prototypes.add(prototype)
  const original = Object.getOwnPropertyDescriptor(prototype, 'then')?.value
  if (typeof original !== 'function' || !sites.textOf(original).includes('[native code]')) return
  if (Object.getOwnPropertyDescriptor(prototype, Symbol.toStringTag)?.value !== 'Promise') return
  const methods = {
    /**
     * @param {unknown} onValue
     * @param {unknown} onError
     */
    then(onValue, onError) {
      const takesValue = typeof onValue === 'function'
      thenOf = this
      thenCallback = takesValue ? onValue : onError
      try {
        return apply(original, this, [
          takesValue ? onValue : passValue,
          typeof onError === 'function' ? onError : passError,
        ])
      } finally {
        thenOf = thenCallback = undefined
      }
    },
  }
  Reflect.set(prototype, 'then', methods.then)
}

/**
 * @param {object} promise
 * @param {object | undefined} parent
 */
function init(promise, parent) {
  try {
    const time = now()
    const site = sites.here(time, thenOf ? THEN : parent ? AWAIT : PROMISE, thenCallback, init)
    parent = thenOf ?? parent
    thenOf = thenCallback = undefined
    if (!parent && Object.getPrototypeOf(promise) !== latestPrototype) watchThen(Object.getPrototypeOf(promise))
    void new Known(promise, write(Kind.promise, time, parent ? Known.id(parent) : 0, site, 0), site)
  } catch {
    // The program's stack is full, and it may yet catch that. An error from a hook would end the process.
  }
}

/** @param {object} promise */
function settled(promise) {
  let time = 0
  let site = 0
  try {
    if (promise !== running) site = sites.here((time = now()), RESOLVE, undefined, settled)
  } catch {
    // As a module that has thrown is rejected, V8 throws that error again from any native call.
  }
  write(Kind.resolve, time, Known.id(promise), site, 0)
}

/** @param {object} promise */
function before(promise) {
  const time = log.drainTime()
  const site = Known.site(promise)
  running = promise
  sites.enter(site)
  write(Kind.start, time, Known.id(promise), site, 0)
  log.offer(time, false)
}

function after() {
  running = undefined
  endCallback()
}

function watch() {
  watchThen(Promise.prototype)
  promiseHooks.createHook({ init, settled, before, after })
}

module.exports = { watch }
