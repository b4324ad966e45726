const errors = () => require('errors')
const errorMonitor = Symbol('events.errorMonitor')
const captureRejectionSymbol = Symbol.for('nodejs.rejection')
const shapeMode = Symbol('shapeMode')
const capture = Symbol('kCapture')

// As in Node, _events maps a type to its only listener or to an array of them. Packages read it.
const EventEmitter = /** @type {Callable<Emitter> & { init: typeof init; defaultMaxListeners: number }} */ (
  function (options) {
    EventEmitter.init.call(this, options)
  }
)

// An emitter that comes with its own _events, as a stream does, keeps each name's place when its listeners go.
function init(options) {
  const isNew = this._events === undefined || this._events === Object.getPrototypeOf(this)._events
  if (isNew) forgetAll(this)
  this._maxListeners ||= undefined
  this[shapeMode] = !isNew
  const asked = options?.captureRejections && require('version').capturesRejections
  if (asked) errors().checkType(options.captureRejections, 'options.captureRejections', 'boolean')
  this[capture] = asked || EventEmitter.prototype[capture]
}

function forgetAll(emitter) {
  emitter._events = Object.create(null)
  emitter._eventsCount = 0
}

let defaultMaxListeners = 10

// Only an event's first emit is recorded, so a run of the same one need not call the host.
const { noteEvent } = host
/** @type {unknown} */
let lastEmitter
/** @type {unknown} */
let lastType

/** @type {(limit: unknown, name: string) => number} */
function checkLimit(limit, name) {
  if (typeof limit === 'number' && limit >= 0) return limit
  if (require('version').terseArgumentErrors) throw errors().outOfRange('n', 'a non-negative number', limit)
  throw errors().outOfRange(name, '>= 0', errors().checkType(limit, name, 'number'))
}

/** @type {(target: unknown, name: string) => object} For what is known not to be an emitter. */
function checkTarget(target, name) {
  if (target instanceof require('event-target').EventTarget) return target
  throw errors().badType(name, 'an instance of EventEmitter or EventTarget', target)
}

function checkListener(listener) {
  if (typeof listener !== 'function') throw errors().badType('listener', 'of type function', listener)
}

function rawListeners(emitter, type) {
  const entry = emitter._events?.[type]
  if (entry === undefined) return []
  return typeof entry === 'function' ? [entry] : entry.slice()
}

function add(emitter, type, listener, first) {
  checkListener(listener)
  if (emitter._events === undefined) forgetAll(emitter)
  if (emitter._events.newListener !== undefined) emitter.emit('newListener', type, listener.listener ?? listener)
  if (type === 'exit' || type === 'beforeExit' || type === 'rejectionHandled') {
    host.listenerAdded(listener.listener ?? listener)
  }
  if (type === 'multipleResolves' && emitter === process && require('version').reportsMultipleResolves) {
    host.notModelled(['unmodelled.multiple-resolves'])
  }
  host.noteListener(emitter, type, listener.listener ?? listener)
  const events = emitter._events
  if (events[type] === undefined) {
    events[type] = listener
    emitter._eventsCount++
    return emitter
  }
  if (typeof events[type] === 'function') events[type] = [events[type]]
  const list = events[type]
  const limit = emitter._maxListeners ?? defaultMaxListeners
  if (first) list.unshift(listener)
  else list.push(listener)
  if (limit > 0 && list.length > limit && !list.warned) warnOfLeak(emitter, type, list, limit)
  return emitter
}

function warnOfLeak(emitter, type, list, limit) {
  list.warned = true
  const warning = new Error(
    `Possible EventEmitter memory leak detected. ${list.length} ${String(type)} listeners added to ` +
      `${host.inspect(emitter, { depth: -1 })}. MaxListeners is ${limit}. Use emitter.setMaxListeners() to increase limit`,
  )
  process.emitWarning(
    Object.assign(warning, { name: 'MaxListenersExceededWarning', emitter, type, count: list.length }),
  )
}

function wrapOnce(emitter, type, listener) {
  checkListener(listener)
  let fired = false
  function onceWrapper(...args) {
    if (fired) return
    emitter.removeListener(type, onceWrapper)
    fired = true
    return listener.apply(emitter, args)
  }
  onceWrapper.listener = listener
  return onceWrapper
}

function unhandled(error) {
  if (error instanceof Error) return error
  let shown
  try {
    shown = host.inspect(error)
  } catch {
    shown = error
  }
  const message = `Unhandled error. (${shown})`
  return Object.assign(errors().codedError(Error, 'ERR_UNHANDLED_ERROR', message), { context: error })
}

/** @type {(emitter: Emitter, result: any, type: string | symbol, args: unknown[]) => void} */
function watchResult(emitter, result, type, args) {
  try {
    const then = result?.then
    if (typeof then !== 'function') return
    then.call(result, undefined, (error) => host.nextTick(emitRejection, emitter, error, type, args))
  } catch (error) {
    emitter.emit('error', error)
  }
}

function emitRejection(emitter, error, type, args) {
  if (typeof emitter[captureRejectionSymbol] === 'function') {
    return emitter[captureRejectionSymbol](error, type, ...args)
  }
  emitter[capture] = false
  try {
    emitter.emit('error', error)
  } finally {
    emitter[capture] = true
  }
}

/** @typedef {typeof methods} Methods */
/** @satisfies {ThisType<Emitter>} */
const methods = {
  _events: undefined,
  _eventsCount: 0,
  _maxListeners: undefined,
  [capture]: false,

  emit(type, ...args) {
    if (type === 'error' && this._events?.[errorMonitor] !== undefined) this.emit(errorMonitor, ...args)
    const listeners = rawListeners(this, type)
    if (this !== lastEmitter || type !== lastType || listeners.length === 0) {
      noteEvent((lastEmitter = this), (lastType = type), listeners.length > 0)
    }
    if (type === 'error' && listeners.length === 0) throw host.noteUnheard(unhandled(args[0]))
    for (let i = 0; i < listeners.length; i++) {
      const result = listeners[i].apply(this, args)
      if (result !== undefined && this[capture]) watchResult(this, result, type, args)
    }
    return listeners.length > 0
  },

  addListener(type, listener) {
    return add(this, type, listener, false)
  },
  prependListener(type, listener) {
    return add(this, type, listener, true)
  },
  once(type, listener) {
    this.on(type, wrapOnce(this, type, listener))
    return this
  },
  prependOnceListener(type, listener) {
    this.prependListener(type, wrapOnce(this, type, listener))
    return this
  },

  removeListener(type, listener) {
    checkListener(listener)
    const events = this._events
    const entry = events?.[type]
    const list = typeof entry === 'function' ? [entry] : (entry ?? [])
    // A once wrapper looks for itself, which is quicker than to look into each listener.
    let at = listener.listener ? host.lastPlace(list, listener, '') : -1
    if (at < 0) at = host.lastPlace(list, listener, 'listener')
    if (at < 0) return this
    host.noteRemoval(this, type, listener)
    const wasAlone = list.length === 1
    const removed = at === 0 ? list.shift() : list.splice(at, 1)[0]
    if (list.length === 1) events[type] = list[0]
    if (list.length === 0) {
      if (this[shapeMode]) events[type] = undefined
      else delete events[type]
      this._eventsCount--
    }
    if (events.removeListener !== undefined)
      this.emit('removeListener', type, wasAlone ? (removed.listener ?? listener) : listener)
    return this
  },

  removeAllListeners(...only) {
    if (this._events === undefined) return this
    // Those who listen for removals go last, so that they hear of the rest.
    const types =
      only.length > 0 ? [only[0]] : [...this.eventNames().filter((it) => it !== 'removeListener'), 'removeListener']
    const remove = this._events.removeListener === undefined ? methods.removeListener : this.removeListener
    for (const type of types) {
      for (const listener of rawListeners(this, type).reverse()) remove.call(this, type, listener)
      if (this._events[type] === undefined) delete this._events[type]
    }
    if (this._eventsCount === 0) forgetAll(this)
    return this
  },

  rawListeners(type) {
    return rawListeners(this, type)
  },
  listeners(type) {
    return rawListeners(this, type).map((it) => it.listener ?? it)
  },
  eventNames() {
    return this._eventsCount > 0 ? Reflect.ownKeys(this._events).filter((it) => this._events[it] !== undefined) : []
  },

  listenerCount(type, listener) {
    const all = rawListeners(this, type)
    return listener ? all.filter((it) => it === listener || it.listener === listener).length : all.length
  },

  getMaxListeners() {
    return this._maxListeners ?? defaultMaxListeners
  },
  setMaxListeners(limit) {
    this._maxListeners = checkLimit(limit, 'setMaxListeners')
    return this
  },
}
Object.assign(EventEmitter.prototype, methods, { on: methods.addListener, off: methods.removeListener })

const statics = {
  EventEmitter,
  errorMonitor,
  captureRejectionSymbol,
  usingDomains: false,
  init,
  once: (...args) => require('events/async').once(...args),
  on: (source, type, options) => require('events/async').on(source, type, options),
  listenerCount: (emitter, type) => statics.getEventListeners(emitter, type).length,

  getMaxListeners(emitter) {
    if (typeof emitter?.getMaxListeners === 'function') return emitter.getMaxListeners()
    return require('event-target').getMaxListeners(checkTarget(emitter, 'emitter'))
  },

  getEventListeners(emitter, type) {
    if (typeof emitter?.listeners === 'function') return emitter.listeners(type)
    return require('event-target')
      .listenersOf(checkTarget(emitter, 'emitter'), type)
      .map((it) => it.callback)
  },

  setMaxListeners(limit = defaultMaxListeners, ...emitters) {
    checkLimit(limit, 'setMaxListeners')
    if (emitters.length === 0) defaultMaxListeners = limit
    for (const emitter of emitters) {
      if (typeof emitter?.setMaxListeners === 'function') emitter.setMaxListeners(limit)
      else require('event-target').setMaxListeners(checkTarget(emitter, 'eventTargets'), limit)
    }
  },

  addAbortListener(signal, listener) {
    errors().checkSignal(signal ?? null, 'signal')
    checkListener(listener)
    if (signal.aborted) queueMicrotask(() => listener())
    return { [Symbol.dispose]: errors().onAbort(signal, listener) }
  },
}
module.exports = Object.assign(EventEmitter, statics)

require('lazy')(EventEmitter, { EventEmitterAsyncResource: () => require('events/resource') })

Object.defineProperties(EventEmitter, {
  captureRejections: {
    get: () => EventEmitter.prototype[capture],
    set(value) {
      EventEmitter.prototype[capture] =
        errors().checkType(value, 'EventEmitter.captureRejections', 'boolean') && require('version').capturesRejections
    },
    enumerable: true,
    configurable: true,
  },
  defaultMaxListeners: {
    get: () => defaultMaxListeners,
    set(limit) {
      defaultMaxListeners = checkLimit(limit, 'defaultMaxListeners')
    },
    enumerable: true,
  },
})

host.emitterLoaded()
