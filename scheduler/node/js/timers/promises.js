const { AbortError, checkSignal, checkType, codedError, onAbort } = require('errors')
const timers = { ...require('timers') } // as they are before a program replaces any

function checkOptions(options, delay) {
  if (delay !== undefined) checkType(delay, 'delay', 'number')
  const { signal, ref = true } = checkType(options, 'options', 'object')
  checkType(ref, 'options.ref', 'boolean')
  if (checkSignal(signal)?.aborted) throw new AbortError(signal)
  return { signal, ref }
}

// `start` sets the timer that will call its argument, and `clear` cancels that timer.
function wait(start, clear, options, delay) {
  let signal
  let ref
  let stopListening
  try {
    ;({ signal, ref } = checkOptions(options, delay))
  } catch (error) {
    return Promise.reject(error)
  }
  const promise = new Promise((resolve, reject) => {
    const timer = start(resolve)
    if (!ref) timer.unref()
    stopListening = onAbort(signal, () => {
      if (timer._destroyed) return
      clear(timer)
      reject(new AbortError(signal))
    })
  })
  if (!signal) return promise
  // Node's guard against a patched Promise costs these extra microtasks.
  return new Promise((resolve, reject) => {
    new Promise((pass, fail) => promise.then(pass, fail)).finally(stopListening).then(resolve, reject)
  })
}

function setTimeout(delay, value, options = {}) {
  return wait((resolve) => timers.setTimeout(resolve, delay, value), timers.clearTimeout, options, delay)
}

function setImmediate(value, options = {}) {
  return wait((resolve) => timers.setImmediate(resolve, value), timers.clearImmediate, options)
}

async function* setInterval(delay, value, options = {}) {
  const { signal, ref } = checkOptions(options, delay)
  let beats = 0
  let wake = null
  const rouse = (outcome) => {
    wake?.(outcome)
    wake = null
  }
  const timer = timers.setInterval(function beat() {
    beats++
    rouse()
  }, delay)
  if (!ref) timer.unref()
  const stopListening = onAbort(signal, () => {
    timers.clearInterval(timer)
    if (wake) rouse(Promise.reject(new AbortError(signal)))
  })
  try {
    while (!signal?.aborted) {
      if (beats === 0) {
        await new Promise((resolve) => {
          wake = resolve
        })
      }
      for (; beats > 0; beats--) yield value
    }
    throw new AbortError(signal)
  } finally {
    timers.clearInterval(timer)
    stopListening()
  }
}

function checkScheduler(self) {
  if (self !== scheduler) throw codedError(TypeError, 'ERR_INVALID_THIS', 'Value of "this" must be of type Scheduler')
}

class Scheduler {
  constructor() {
    throw codedError(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor')
  }
  yield() {
    checkScheduler(this)
    return setImmediate()
  }
  wait(delay, options) {
    checkScheduler(this)
    return setTimeout(delay, undefined, options)
  }
}
const scheduler = Object.create(Scheduler.prototype)

module.exports = { setTimeout, setImmediate, setInterval, scheduler }
