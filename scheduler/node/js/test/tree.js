// What the test runners share: the tree of tests, and one call of a test's or a hook's function.
const { setTimeout, clearTimeout } = require('timers')

const none = -1
const [running, over, skipped] = [1, 2, 3]
const now = host.now

/** @typedef {{ error: unknown, limit?: number, cancelled?: boolean, inherited?: boolean }} Failure */

/** @type {Map<unknown, number>} The time limits that errors tell of. */
const limitOf = new Map()

/** A test or a suite, or with no parent, the file. */
class Case {
  /** @type {Case[]} */
  children = []
  /** @type {Record<string, { fn: Function, timeout?: number }[]>} */
  hooks = { before: [], after: [], beforeEach: [], afterEach: [] }
  /** @type {Failure | undefined} */
  failure
  /** @type {string[]} */
  diagnostics = []
  /** @type {((failure: Failure) => void) | undefined} Ends the call that is under way. */
  interrupt
  /** @type {number | undefined} */
  began
  /** @type {number | undefined} */
  duration
  over = false
  id = none

  /** @param {Case | null} parent @param {string} name @param {Record<string, any>} options */
  constructor(parent, name, options = {}) {
    this.parent = parent
    this.name = name
    this.options = options
    this.fullName = parent?.parent ? `${parent.fullName} > ${name}` : name
    const [id, place] = parent ? host.declareTest(this.fullName, parent.id, !!options.suite) : [none, name]
    this.id = id
    this.place = place
    parent?.children.push(this)
  }

  /** @returns {Case[]} From the file down to this one. */
  get lineage() {
    return [...(this.parent?.lineage ?? []), this]
  }

  /** @returns {boolean} */
  get hasOnly() {
    return !!this.options.only || (!!this.options.suite && this.children.some((child) => child.hasOnly))
  }

  /** Whether its result is left out of the file's. */
  get excused() {
    return this.lineage.some(({ options }) => options.skip || options.todo)
  }

  /** @returns {Case} The innermost one that is still under way. */
  get unfinished() {
    return this.children.find((child) => !child.over)?.unfinished ?? this
  }

  begin() {
    this.began = now()
    host.testReached(this.id, running)
  }

  /** Keeps the first failure. @param {Failure | undefined} failure */
  fail(failure) {
    if (!failure || this.failure) return
    this.failure = failure
    if (failure.inherited || this.excused) return
    host.testFailed(this.id, failure.error, failure.limit ?? limitOf.get(failure.error) ?? none)
  }

  end() {
    if (this.children.some((child) => child.failure && !child.excused)) this.fail({ error: '', inherited: true })
    this.over = true
    if (this.began !== undefined) this.duration = now() - this.began
    host.testReached(this.id, this.excused || this.began === undefined ? skipped : over)
  }
}

/** A runner's timeout. It can be set anew while its function runs. */
class TimeLimit {
  id = none
  #timer
  #expire

  /** @param {(ms: number) => void} expire */
  constructor(expire) {
    this.#expire = expire
  }

  /** @param {number | undefined} ms */
  set(ms) {
    this.end(true)
    if (!(ms > 0 && ms < 2 ** 31)) return
    this.id = host.startTimeLimit(ms)
    this.#timer = setTimeout(this.#expire, ms, ms)
  }

  /** Notes that an error only tells of this limit. @param {Error} error */
  explain(error) {
    limitOf.set(error, this.id)
  }

  /** @param {boolean} settled */
  end(settled) {
    clearTimeout(this.#timer)
    if (this.id !== none) host.endTimeLimit(this.id, settled)
  }
}

/**
 * Runs a function that ends by returning, by settling its promise, or if it `takesDone`, by calling back.
 * `texts` words what can go wrong with that.
 * @param {Case} owner
 * @param {(done: ((error?: unknown) => void) | undefined, limit: TimeLimit) => any} call
 * @param {{ takesDone: boolean, timeout?: number, texts: Record<string, (ms?: number) => unknown> }} how
 * @returns {Promise<Failure | undefined>}
 */
function attempt(owner, call, { takesDone, timeout, texts }) {
  return new Promise((resolve) => {
    let [calls, returned, ended] = [0, false, false]
    /** @type {Failure | undefined} */
    let early
    const end = (failure, settled = false) => {
      limit.end(settled)
      if (!ended) owner.interrupt = undefined
      ended = true
      resolve(failure)
    }
    const settle = (failure) => end(failure, true)
    const limit = new TimeLimit((ms) => end({ error: texts.timeout(ms), limit: limit.id, cancelled: true }))
    function done(error) {
      if (++calls > 1) throw texts.twice()
      early = error ? { error } : undefined
      if (returned) settle(early)
    }
    owner.interrupt = end
    limit.set(timeout)
    try {
      const result = call(takesDone ? done : undefined, limit)
      returned = true
      if (typeof result?.then !== 'function') {
        if (!takesDone || calls > 0) settle(early)
      } else if (takesDone) settle({ error: texts.both() })
      else {
        result.then(
          () => settle(undefined),
          (error) => settle({ error }),
        )
      }
    } catch (error) {
      settle({ error })
    }
  })
}

/** @param {number} exitCode */
const setExitCode = (exitCode) => void Object.assign(require('process'), { exitCode })

module.exports = { Case, TimeLimit, attempt, none, now, setExitCode }
