const { defineInterface, apiError, expectArguments, badArgument } = require('interface')
const manners = require('manners')

const phases = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 }
const { NONE } = phases

/**
 * @typedef {'trusted' | 'canceled' | 'stopped' | 'stoppedAtOnce' | 'passive' | 'blank'} Flag
 * @typedef {object} Dispatch
 * @property {string} type
 * @property {Record<string, unknown>} fields
 * @property {number} timeStamp
 * @property {unknown} target
 * @property {unknown} currentTarget
 * @property {number} phase
 * @property {unknown[] | null} path Unless it is only the target.
 * @typedef {Dispatch & Partial<Record<Flag, boolean>>} State
 */

/** @type {(event: unknown) => State | undefined} Gives an event's inner state, and undefined for any other value. */
let stateOf
/** @type {(event: any) => State} The same, for what must be an event. */
let ownState
/**
 * Makes one of the runtime's own events. It takes `fields` as they are, which is quicker than to read an init argument.
 * @type {(Class: typeof Event, type: string, fields: Record<string, unknown>) => Event}
 */
let ownEvent

function isTrusted() {
  return !!ownState(this).trusted
}

const { __defineGetter__: defineGetter } = Object.prototype // the quickest way to give each event an accessor
const { sharesIsTrusted } = manners
const { copy, now } = host
const { construct } = Reflect

/** @type {State} What each event's state is copied from, which is quicker than to build it. */
const freshState = {
  type: '',
  fields: Object.freeze({}),
  timeStamp: 0,
  target: null,
  currentTarget: null,
  phase: NONE,
  path: null,
  trusted: false,
  canceled: false,
  stopped: false,
  stoppedAtOnce: false,
  passive: false,
}

class Event {
  /** @type {State} */
  #state

  // A function that names `arguments` makes that object on each call, which costs more than a list does.
  constructor(...given) {
    if (given.length === 0) expectArguments(given, 'type')
    const type = `${given[0]}`
    const init = given[1]
    if (init !== undefined && (manners.looseEvents ? init === null : init !== null && Object(init) !== init)) {
      throw badArgument('options', 'of type object')
    }
    const state = (this.#state = copy(freshState))
    state.type = type
    if (init) state.fields = { bubbles: !!init.bubbles, cancelable: !!init.cancelable, composed: !!init.composed }
    state.timeStamp = now()
    if (!sharesIsTrusted) defineGetter.call(this, 'isTrusted', isTrusted)
  }

  static {
    stateOf = (event) => (typeof event === 'object' && event !== null && #state in event ? event.#state : undefined)

    ownState = (event) => {
      try {
        return event.#state
      } catch {
        throw apiError(TypeError, 'ERR_INVALID_THIS', 'Value of "this" must be of type Event', 'event.this')
      }
    }

    let sample, sampleClass
    ownEvent = (Class, type, fields) => {
      if (Class !== sampleClass) sample = construct(Event, [type], (sampleClass = Class))
      const event = copy(sample)
      const state = (event.#state = copy(freshState))
      state.type = type
      state.fields = fields
      state.timeStamp = now()
      return event
    }
  }

  get type() {
    return ownState(this).type
  }
  get target() {
    return ownState(this).target
  }
  get srcElement() {
    return ownState(this).target
  }
  get currentTarget() {
    return ownState(this).currentTarget
  }
  get eventPhase() {
    return ownState(this).phase
  }
  get bubbles() {
    return !!ownState(this).fields.bubbles
  }
  get cancelable() {
    return !!ownState(this).fields.cancelable
  }
  get composed() {
    return !!ownState(this).fields.composed
  }
  get timeStamp() {
    return ownState(this).timeStamp
  }
  get defaultPrevented() {
    return !!ownState(this).canceled
  }
  get returnValue() {
    return !ownState(this).canceled
  }
  set returnValue(value) {
    if (!value) cancel(ownState(this))
  }
  get cancelBubble() {
    return !!ownState(this).stopped
  }
  set cancelBubble(value) {
    if (value) ownState(this).stopped = true
  }

  composedPath() {
    const { phase, path, target } = ownState(this)
    return phase === NONE ? [] : [...(path ?? [target])]
  }
  stopPropagation() {
    ownState(this).stopped = true
  }
  stopImmediatePropagation() {
    ownState(this).stopped = this.#state.stoppedAtOnce = true
  }
  preventDefault() {
    cancel(ownState(this))
  }
  initEvent(type, bubbles = false, cancelable = false) {
    expectArguments(arguments, 'type')
    initialise(this, type, { bubbles, cancelable })
  }
}
if (manners.looseEvents) delete Event.prototype.initEvent
if (sharesIsTrusted) defineGetter.call(Event.prototype, 'isTrusted', isTrusted)
for (const name of Object.getOwnPropertyNames(Event.prototype)) {
  if (name !== 'constructor') Object.defineProperty(Event.prototype, name, { enumerable: true })
}
for (const [name, value] of Object.entries(phases)) {
  Object.defineProperty(Event, name, { value, enumerable: true })
  if (!sharesIsTrusted) Object.defineProperty(Event.prototype, name, { value, enumerable: true })
}
Object.defineProperty(Event, 'length', { value: 1 })
defineInterface(Event, ['type', 'defaultPrevented', 'cancelable', 'timeStamp'])

function cancel(state) {
  if (state.fields.cancelable && !state.passive) state.canceled = true
}

function initialise(event, type, fields) {
  const state = ownState(event)
  if (state.phase !== NONE) return
  Object.assign(state, { type: `${type}`, trusted: false, blank: false })
  state.fields = { ...state.fields, ...fields }
  if (!manners.initKeepsFlags) state.canceled = state.stopped = state.stoppedAtOnce = false
  if (!manners.initKeepsTarget) state.target = null
}

const converters = { string: (value) => `${value}`, number: Number, boolean: Boolean }

/**
 * Makes a subclass with a read-only property for each of `defaults`, filled from the init argument.
 * @template {Record<string, unknown>} Fields
 * @param {string} name
 * @param {Fields} defaults Each also gives its property's type.
 * @param {typeof Event} [Base]
 * @param {string[]} [positional] The fields that its init<name> method takes after the first three, if it has one.
 */
function defineEvent(name, defaults, Base = Event, positional = undefined) {
  const keys = Object.keys(defaults).sort()
  const casts = keys.map((key) => converters[typeof defaults[key]])
  const Class = class extends Base {
    constructor(...given) {
      if (given.length === 0) expectArguments(given, 'type')
      const init = given[1]
      super(given[0], init)
      if (!init) return
      const { fields } = stateOf(this)
      for (let i = 0; i < keys.length; i++) {
        const value = init[keys[i]]
        if (value !== undefined) fields[keys[i]] = casts[i] ? casts[i](value) : value
      }
    }
  }
  Object.defineProperties(Class, { name: { value: name }, length: { value: 1 } })
  for (const key in defaults) {
    Object.defineProperty(Class.prototype, key, {
      configurable: true,
      enumerable: true,
      get() {
        const given = ownState(this).fields[key]
        return given === undefined ? defaults[key] : given
      },
    })
  }
  if (positional) {
    Class.prototype[`init${name}`] = function (type, ...values) {
      expectArguments(arguments, 'type')
      const fields = ['bubbles', 'cancelable', ...positional].map((key, i) => [key, values[i]])
      initialise(this, type, Object.fromEntries(fields))
    }
  }
  defineInterface(Class)
  return /** @type {With<typeof Class, Fields>} */ (Class)
}

module.exports = { Event, phases, stateOf, ownState, cancel, defineEvent, ownEvent }
