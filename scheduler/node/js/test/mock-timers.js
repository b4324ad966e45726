// Timers and a Date that move only when a test says so.
const { AbortError, badValue, codedError, onAbort } = require('errors')
const timers = require('timers')
const promises = require('timers/promises')

const RealDate = Date
const allAPIs = ['setTimeout', 'setInterval', 'setImmediate', 'Date', 'scheduler.wait']
const invalidState = (text) => codedError(Error, 'ERR_INVALID_STATE', `Invalid state: ${text}`)

class MockTimer {
  constructor(fields) {
    Object.assign(this, fields)
  }
  hasRef() {
    return true
  }
  ref() {
    return this
  }
  unref() {
    return this
  }
  refresh() {
    return this
  }
}

class MockTimers {
  /** @type {Set<any>} */
  #pending = new Set()
  /** @type {(() => void)[] | undefined} What puts the real ones back, while these are enabled. */
  #undo
  #now = 0

  enable({ apis = allAPIs, now = 0 } = {}) {
    if (this.#undo) throw invalidState('MockTimers is already enabled!')
    const unknown = apis.find((api) => !allAPIs.includes(api))
    if (unknown) throw badValue('options.apis', unknown, `option ${unknown} is not supported`)
    this.#undo = []
    this.#now = +now
    const replace = (holder, name, value) => {
      const real = holder[name]
      this.#undo.push(() => (holder[name] = real))
      holder[name] = value
    }
    const sleep = (delay, value, options) => this.#sleep(delay, value, options?.signal)
    const kinds = {
      Timeout: [(fn, delay, ...args) => this.#set(fn, delay, args), sleep],
      Immediate: [(fn, ...args) => this.#set(fn, -1, args), (value, options) => sleep(-1, value, options)],
      Interval: [(fn, delay, ...args) => this.#set(fn, delay, args, true), (...args) => this.#beats(...args)],
    }
    for (const [kind, [set, promised]] of Object.entries(kinds)) {
      if (!apis.includes(`set${kind}`)) continue
      for (const holder of [globalThis, timers]) {
        replace(holder, `set${kind}`, set)
        replace(holder, `clear${kind}`, (timer) => void this.#pending.delete(timer))
      }
      replace(promises, `set${kind}`, promised)
    }
    if (apis.includes('scheduler.wait'))
      replace(promises.scheduler, 'wait', (ms, options) => sleep(ms, undefined, options))
    if (apis.includes('Date')) replace(globalThis, 'Date', this.#date())
  }

  #date() {
    const now = () => this.#now
    return new Proxy(RealDate, {
      apply: () => new RealDate(now()).toString(),
      construct: (target, args, made) => Reflect.construct(target, args.length > 0 ? args : [now()], made),
      get: (target, key) => (key === 'now' ? now : Reflect.get(target, key)),
    })
  }

  #set(fn, delay, args, repeats = false) {
    delay = +delay || 0
    const timer = new MockTimer({ fn, args, due: this.#now + delay, interval: repeats ? Math.max(delay, 1) : 0 })
    this.#pending.add(timer)
    return timer
  }

  #sleep(delay, value, signal) {
    return new Promise((resolve, reject) => {
      if (signal?.aborted) throw new AbortError(signal)
      const timer = this.#set(resolve, delay, [value])
      onAbort(signal, () => (this.#pending.delete(timer), reject(new AbortError(signal))))
    })
  }

  async *#beats(delay, value, options) {
    let [beats, wake] = [0, undefined]
    const timer = this.#set(() => (beats++, wake?.()), delay, [], true)
    onAbort(options?.signal, () => wake?.())
    try {
      for (;;) {
        if (beats === 0 && !options?.signal?.aborted) await new Promise((resolve) => (wake = resolve))
        if (options?.signal?.aborted) throw new AbortError(options.signal)
        beats--
        yield value
      }
    } finally {
      this.#pending.delete(timer)
    }
  }

  #requireEnabled() {
    if (!this.#undo) throw invalidState('You should enable MockTimers first by calling the .enable function')
  }

  #next() {
    let first
    for (const timer of this.#pending) if (!first || timer.due < first.due) first = timer
    return first
  }

  tick(time = 1) {
    this.#requireEnabled()
    if (time < 0) throw badValue('time', time, 'must be a positive integer')
    this.#now += time
    for (let timer = this.#next(); timer?.due <= this.#now; timer = this.#next()) {
      if (timer.interval) timer.due += timer.interval
      else this.#pending.delete(timer)
      timer.fn(...timer.args)
    }
  }

  runAll() {
    this.#requireEnabled()
    if (this.#pending.size > 0) this.tick(Math.max(this.#now, ...[...this.#pending].map((it) => it.due)) - this.#now)
  }

  setTime(time = 0) {
    this.#requireEnabled()
    this.#now = time
  }

  reset() {
    for (const undo of this.#undo ?? []) undo()
    this.#undo = undefined
    this.#pending.clear()
  }

  [Symbol.dispose]() {
    this.reset()
  }
}

module.exports = { MockTimers }
