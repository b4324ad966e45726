const { defineInterface, interfaceName, apiError, expectArguments, badArgument, domError } = require('interface')
const { Event, phases, stateOf, ownState, cancel, defineEvent } = require('event')
const manners = require('manners')

const { NONE, CAPTURING_PHASE, AT_TARGET, BUBBLING_PHASE } = phases

// A target with a method under this key has a parent: target[parentOf](event) gives it, or null. One with null
// there has none, but is in a tree all the same.
const parentOf = Symbol('parentOf')
// A listener added with this option runs even after stopImmediatePropagation, as the library's own must.
const unstoppable = Symbol('unstoppable')

// A runtime replaces these to watch listeners and to take over how they are called.
const hooks = {
  // Runs one listener, by calling run with the other arguments.
  call(run, listener, target, event) {
    try {
      run(listener, target, event)
    } catch (error) {
      host.reportError(error)
    }
  },
  added(_target, _type, _listener) {},
  removed(_target, _type, _listener) {},
  // Sends an event that a program dispatches.
  dispatch,
  readHandler: (callback) => callback,
  isPassiveByDefault: (_target, _type) => false,
}

// Any object can be a target, the global one included: target -> type -> a group of listeners.
const registry = new WeakMap()
// How many listeners of one type a target may have without a warning, where a program has said.
const listenerLimits = new WeakMap()
let additions = 0
let anyCaptures = false

// A target's listeners for one type. Each has `callback`, `capture` and `once`. The list stays as it is
// when they change, so a dispatch can go through it.
function listenersOf(target, type) {
  const group = registry.get(target)?.[type]
  return group ? (group.list ??= [...group.byKey.values()]) : []
}

function add(target, type, listener) {
  if (!registry.has(target)) registry.set(target, Object.create(null))
  const group = (registry.get(target)[type] ??= { byKey: new Map(), list: null, noted: false })
  group.byKey.set(listener.key, listener)
  group.list = null
  if (listener.capture) anyCaptures = true
  listener.serial = ++additions
  if (manners.warnsOfManyListeners && group.byKey.size > 1 && !group.warned) warnOfMany(target, type, group)
  host.noteListener(target, type, listener.callback)
  hooks.added(target, type, listener)
}

const getMaxListeners = (target) =>
  listenerLimits.get(target) ?? (target[interfaceName] === 'AbortSignal' ? 0 : require('events').defaultMaxListeners)

function warnOfMany(target, type, group) {
  const count = group.byKey.size
  const limit = getMaxListeners(target)
  if (limit === 0 || count <= limit) return
  group.warned = true
  const warning = new Error(
    `Possible EventTarget memory leak detected. ${count} ${type} listeners added to ${host.inspect(target, { depth: -1 })}. ` +
      `MaxListeners is ${limit}. Use events.setMaxListeners() to increase limit`,
  )
  process.emitWarning(Object.assign(warning, { name: 'MaxListenersExceededWarning', target, type, count }))
}

function remove(target, type, listener) {
  if (listener.removed) return
  listener.removed = true
  const types = registry.get(target)
  const group = types[type]
  group.byKey.delete(listener.key)
  group.list = null
  if (group.byKey.size === 0) delete types[type]
  host.noteRemoval(target, type, listener.callback)
  hooks.removed(target, type, listener)
}

const find = (target, type, key) => registry.get(target)?.[type]?.byKey.get(key)

// For one type, a callback can listen once with capture and once without, and there is one on<type> handler.
const handlerKey = Symbol('handler')
const captureKeys = new WeakMap()

function keyOf(callback, capture) {
  if (!capture || Object(callback) !== callback) return callback
  if (!captureKeys.has(callback)) captureKeys.set(callback, {})
  return captureKeys.get(callback)
}

/** @typedef {{ capture: boolean, once?: boolean, passive?: boolean, signal?: AbortSignal, unstoppable?: boolean }} Options */

/** @type {(options: any) => Options} */
function readOptions(options) {
  if (Object(options) !== options) {
    if (manners.strictOptions && options != null && typeof options !== 'boolean') {
      throw badArgument('options', 'of type object')
    }
    return { capture: !!options }
  }
  /** @type {Options} */
  const read = manners.strictOptions
    ? { once: !!options.once, capture: !!options.capture }
    : { capture: !!options.capture, once: !!options.once }
  read.passive = options.passive
  read.signal = options.signal
  read.unstoppable = options[unstoppable]
  if (read.signal !== undefined && !require('abort').isSignal(read.signal)) {
    throw badArgument('options.signal', 'an instance of AbortSignal')
  }
  return read
}

function checkCall(given, callback) {
  expectArguments(given, 'type', 'listener')
  if (callback == null || Object(callback) === callback || manners.looseEvents) return
  throw badArgument('listener', 'an instance of EventListener')
}

function removeOnAbort(signal, callback) {
  if (manners.signalRemovesInTurn) add(signal, 'abort', { key: callback, callback, once: true, unstoppable: true })
  else require('abort').whenAborted(signal, callback)
}

class EventTarget {
  static #of(self) {
    if (self == null || self === globalThis) return globalThis
    if (typeof self === 'object' && #isTarget in self) return self
    throw apiError(TypeError, 'ERR_INVALID_THIS', 'Value of "this" must be of type EventTarget', 'target.this')
  }
  #isTarget() {}

  addEventListener(type, callback, options = undefined) {
    const target = EventTarget.#of(this)
    checkCall(arguments, callback)
    type = `${type}`
    const {
      capture,
      once,
      passive = hooks.isPassiveByDefault(target, type),
      signal,
      unstoppable,
    } = readOptions(options)
    const key = keyOf(callback, capture)
    if (callback == null || signal?.aborted || find(target, type, key)) return
    const listener = { key, callback, capture, once, passive, unstoppable, removed: false }
    add(target, type, listener)
    if (signal) removeOnAbort(signal, () => remove(target, type, listener))
  }

  removeEventListener(type, callback, options = undefined) {
    const target = EventTarget.#of(this)
    checkCall(arguments, callback)
    type = `${type}`
    const listener = find(target, type, keyOf(callback, Object(options) === options ? options.capture : options))
    if (listener) remove(target, type, listener)
  }

  dispatchEvent(event) {
    const target = EventTarget.#of(this)
    if (event === undefined) expectArguments([], 'event')
    const state = stateOf(event)
    if (!state && !manners.looseEvents) throw badArgument('event', 'an instance of Event')
    if (!state || state.blank) throw domError('The event provided is uninitialized.', 'InvalidStateError')
    if (state.phase === NONE) return hooks.dispatch(target, event, false)
    throw manners.codesRecursion
      ? apiError(Error, 'ERR_EVENT_RECURSION', `The event "${state.type}" is already being dispatched`)
      : domError('The event is already being dispatched.', 'InvalidStateError')
  }
}
defineInterface(EventTarget, [])

// Sends an event down to its target and back up. Returns false if a listener cancelled it.
function dispatch(target, event, trusted) {
  const state = ownState(event)
  const inTree = parentOf in target
  let path = null
  for (let node = inTree && target[parentOf]?.(event); node; node = node[parentOf]?.(event)) {
    ;(path ??= [target]).push(node)
  }
  state.target = target
  state.trusted = trusted !== false
  state.path = path
  // Only targets in a tree run capturing listeners first. Others keep the order of adding.
  if (inTree && anyCaptures) {
    for (let i = path ? path.length - 1 : 0; i > 0; i--) visit(path[i], event, state, CAPTURING_PHASE, true)
    visit(target, event, state, AT_TARGET, true)
  }
  visit(target, event, state, AT_TARGET, inTree ? false : undefined)
  if (path && state.fields.bubbles) {
    for (let i = 1; i < path.length; i++) visit(path[i], event, state, BUBBLING_PHASE, false)
  }
  state.phase = NONE
  state.currentTarget = null
  if (state.stopped && (inTree || !manners.keepsStopOutsideTrees)) state.stopped = state.stoppedAtOnce = false
  return !state.canceled
}

// Calls a target's capturing listeners, its others, or all of them if `capture` is undefined.
function visit(target, event, state, phase, capture) {
  const { type } = state
  const group = registry.get(target)?.[type]
  if (!group?.noted && capture !== true) {
    host.noteEvent(target, type, true) // only the first is recorded
    if (group) group.noted = true
  }
  if (!group || (state.stopped && (capture !== undefined || !manners.ignoresStopOutsideTrees))) return
  let listeners = group.list ?? listenersOf(target, type)
  let known = additions
  state.phase = phase
  state.currentTarget = target
  for (let i = 0; i < listeners.length; i++) {
    const listener = listeners[i]
    if (known !== additions && manners.hearsLateListeners && i === listeners.length - 1) {
      listeners = addedSince(known, target, type)
      known = additions
      i = -1
    }
    if (
      listener.removed ||
      (state.stoppedAtOnce && !listener.unstoppable) ||
      (capture !== undefined && listener.capture !== capture)
    ) {
      continue
    }
    if (listener.once) remove(target, type, listener)
    state.passive = listener.passive
    hooks.call(run, listener, target, event)
  }
  state.passive = false
}

const addedSince = (serial, target, type) => listenersOf(target, type).filter((it) => it.serial > serial)

function run(listener, target, event) {
  const { callback, handler } = listener
  let result
  if (typeof callback !== 'function') result = handler ? undefined : callObject(callback, event)
  else if (handler && handler !== callHandler) result = handler(callback, target, event)
  else result = callback.call(target, event)
  if (result === undefined) return
  if (handler === callHandler) heedResult(result, event)
  if (manners.reportsRejectedListeners && typeof result?.then === 'function') result.then(undefined, host.reportError)
}

function callObject(listener, event) {
  const { handleEvent } = listener
  if (typeof handleEvent === 'function') return handleEvent.call(listener, event)
  if (!manners.skipsMuteListeners) throw new TypeError('handleEvent is not a function')
}

const callHandler = (callback, target, event) => heedResult(callback.call(target, event), event)

function heedResult(result, event) {
  if (result === false && !manners.plainHandlers) cancel(stateOf(event))
  return result
}

// Defines the on<type> property on `holder`. A handler keeps its place among the listeners when it is replaced.
function defineHandler(holder, type, handler = callHandler) {
  Object.defineProperty(holder, `on${type}`, {
    configurable: true,
    get() {
      return hooks.readHandler(find(this ?? globalThis, type, handlerKey)?.callback ?? null)
    },
    set(callback) {
      const target = this ?? globalThis
      const listener = find(target, type, handlerKey)
      if (Object(callback) !== callback && (callback == null || !manners.keepsAnyHandler)) {
        if (listener && manners.plainHandlers) listener.callback = null
        else if (listener) remove(target, type, listener)
      } else if (listener) listener.callback = callback
      else add(target, type, { key: handlerKey, callback, handler, capture: false, removed: false })
    },
  })
}

module.exports = {
  EventTarget,
  Event,
  CustomEvent: defineEvent('CustomEvent', { detail: null }, Event, ['detail']),
  MessageEvent: defineEvent('MessageEvent', {
    data: null,
    origin: '',
    lastEventId: '',
    source: null,
    ports: Object.freeze([]),
  }),
  ErrorEvent: defineEvent('ErrorEvent', { message: '', filename: '', lineno: 0, colno: 0, error: undefined }),
  callHandler,
  defineEvent,
  defineHandler,
  dispatch,
  hooks,
  listenerLimits,
  getMaxListeners,
  setMaxListeners: (target, limit) => listenerLimits.set(target, limit),
  listenersOf,
  parentOf,
  unstoppable,
}

host.eventsLoaded?.()
