const { defineInterface, apiError, expectArguments, badArgument, domError } = require('interface')
const { EventTarget, Event, defineHandler, dispatch } = require('event-target')

const states = new WeakMap()
const isSignal = (value) => states.has(value)
const permit = Symbol('permit')
const {
  abortMessage = 'This operation was aborted',
  timeoutMessage = 'The operation was aborted due to timeout',
} = require('manners')
const abortError = () => domError(abortMessage, 'AbortError')

class AbortSignal extends EventTarget {
  constructor(key) {
    if (key !== permit) throw apiError(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor')
    super()
    states.set(this, { aborted: false, reason: undefined, steps: [], sources: null, dependents: new Set() })
  }

  get aborted() {
    return states.get(this).aborted
  }
  get reason() {
    return states.get(this).reason
  }
  throwIfAborted() {
    const { aborted, reason } = states.get(this)
    if (aborted) throw reason
  }

  static abort(reason = abortError()) {
    const signal = new AbortSignal(permit)
    Object.assign(states.get(signal), { aborted: true, reason })
    return signal
  }

  static timeout(delay) {
    if (require('manners').strictOptions) {
      if (typeof delay !== 'number') throw badArgument('delay', 'of type number')
      if (delay >>> 0 !== delay) throw apiError(RangeError, 'ERR_OUT_OF_RANGE', 'The value of "delay" is out of range.')
    } else if (!(delay > -1 && delay <= Number.MAX_SAFE_INTEGER)) {
      expectArguments(arguments, 'delay')
      throw new TypeError("Value is outside the 'unsigned long long' value range.")
    }
    const signal = new AbortSignal(permit)
    host.signalTimeout(() => {
      abort(signal, domError(timeoutMessage, 'TimeoutError'))
    }, delay)
    return signal
  }

  static any(signals) {
    if (!signals?.[Symbol.iterator]) throw badArgument('signals', 'iterable')
    signals = [...signals]
    if (!signals.every(isSignal)) throw badArgument('signals[i]', 'an instance of AbortSignal')
    const aborted = signals.find((it) => states.get(it).aborted)
    if (aborted) return AbortSignal.abort(aborted.reason)
    const signal = new AbortSignal(permit)
    const sources = signals.flatMap((it) => states.get(it).sources ?? [it])
    states.get(signal).sources = sources
    for (const source of sources) states.get(source).dependents.add(signal)
    return signal
  }
}
defineHandler(AbortSignal.prototype, 'abort')
defineInterface(AbortSignal, ['aborted'])

// Marks the signal and all that follow it as aborted before any of them tells its listeners.
function abort(signal, reason) {
  const affected = [signal, ...states.get(signal).dependents].filter((it) => !states.get(it).aborted)
  for (const it of affected) Object.assign(states.get(it), { aborted: true, reason })
  for (const it of affected) {
    for (const step of states.get(it).steps.splice(0)) step()
    dispatch(it, new Event('abort'))
  }
}

// Runs `step` when the signal aborts, ahead of its listeners.
function whenAborted(signal, step) {
  states.get(signal).steps.push(step)
}

// A subclass of AbortController names the class of its signals under this key.
const signalClass = Symbol('signalClass')

class AbortController {
  #signal = new (this.constructor[signalClass] ?? AbortSignal)(permit)
  get signal() {
    return this.#signal
  }
  abort(reason = abortError()) {
    abort(this.#signal, reason)
  }
}
defineInterface(AbortController, ['signal'])

module.exports = {
  AbortController,
  AbortSignal,
  signalClass,
  isSignal,
  whenAborted,
  newSignal: () => new AbortSignal(permit),
}
