// The `t` that node:test hands to a test, a suite or a hook.
const { checkType } = require('errors')
const { setTimeout, clearTimeout } = require('timers')
const { TimeLimit } = require('test/tree')

const assertions = `deepEqual deepStrictEqual doesNotMatch doesNotReject doesNotThrow equal fail ifError match
  notDeepEqual notDeepStrictEqual notEqual notStrictEqual ok partialDeepStrictEqual rejects strictEqual throws`

/** Counts a test's assertions and subtests. */
class Plan {
  seen = 0
  /** @type {(() => void) | undefined} */
  #onMet

  /** @param {number} count @param {boolean | number} wait */
  constructor(count, wait) {
    this.count = count
    this.wait = wait
  }

  tally() {
    if (++this.seen === this.count) this.#onMet?.()
  }

  async check() {
    if (this.wait && this.seen < this.count) {
      let timer
      await new Promise((resolve, reject) => {
        this.#onMet = () => resolve(clearTimeout(timer))
        if (this.wait === true) return
        timer = setTimeout(reject, +this.wait, `plan timed out after ${this.wait}ms with ${this.seen} assertions`)
      })
    }
    if (this.seen !== this.count) throw `plan expected ${this.count} assertions but received ${this.seen}`
  }
}

class TestContext {
  #test
  #runner
  #assert
  #mock
  /** @type {Plan | undefined} */
  #plan

  constructor(test, runner) {
    this.#test = test
    this.#runner = runner
  }

  get name() {
    return this.#test.name
  }
  get fullName() {
    return this.#test.fullName
  }
  get filePath() {
    return host.processFacts.main
  }
  get error() {
    return this.#test.failure?.error ?? null
  }
  get passed() {
    return !this.#test.failure
  }
  get attempt() {
    return 0
  }
  get signal() {
    return (this.#test.controller ??= new (require('abort').AbortController)()).signal
  }

  get mock() {
    if (!this.#mock) this.#test.cleanUps.push(() => this.#mock.reset())
    return (this.#mock ??= new (require('test/mock').MockTracker)())
  }

  get assert() {
    const counted =
      (name) =>
      (...args) => {
        this.#plan?.tally()
        return require('assert')[name](...args)
      }
    return (this.#assert ??= {
      ...Object.fromEntries(assertions.split(/\s+/).map((name) => [name, counted(name)])),
      snapshot: () => host.notModelled('t.assert.snapshot'),
      fileSnapshot: () => host.notModelled('t.assert.fileSnapshot'),
    })
  }

  plan(count, options) {
    if (this.#plan) throw new Error('cannot set plan more than once')
    const plan = (this.#plan = new Plan(checkType(count, 'count', 'number'), options?.wait))
    this.#test.checks.push(() => plan.check())
  }

  diagnostic(message) {
    this.#test.diagnostics.push(message)
  }
  log() {
    host.notModelled('t.log')
  }
  runOnly(value) {
    this.#test.options.runOnly = !!value
  }
  skip(reason) {
    this.#test.options.skip = reason || true
  }
  todo(reason) {
    this.#test.options.todo = reason || true
  }

  test(...args) {
    this.#plan?.tally()
    return this.#runner.declare(this.#test, args)
  }
  before(fn, options) {
    this.#runner.addHook(this.#test, 'before', fn, options)
  }
  after(fn, options) {
    this.#runner.addHook(this.#test, 'after', fn, options)
  }
  beforeEach(fn, options) {
    this.#runner.addHook(this.#test, 'beforeEach', fn, options)
  }
  afterEach(fn, options) {
    this.#runner.addHook(this.#test, 'afterEach', fn, options)
  }

  // Its timeout is the runner's, so slowness alone does not count against the test.
  waitFor(condition, { interval = 50, timeout = 1000 } = {}) {
    checkType(condition, 'condition', 'function')
    return new Promise((resolve, reject) => {
      let [cause, timer, expired] = [undefined, undefined, false]
      const limit = new TimeLimit(() => {
        const error = new Error('waitFor() timed out', { cause })
        expired = true
        clearTimeout(timer)
        limit.end(true)
        limit.explain(error)
        reject(error)
      })
      async function look() {
        try {
          resolve(await condition())
          limit.end(true)
        } catch (error) {
          cause = error
          if (!expired) timer = setTimeout(look, interval)
        }
      }
      limit.set(timeout)
      look()
    })
  }
}

exports.contextOf = (test, runner) => new TestContext(test, runner)
