// A runner that first collects a file's tests, and then runs them in turn, as Mocha and Jest do.
const { counts, showFinished, showSummary } = require('test/report')
const { Case, attempt, none, setExitCode } = require('test/tree')
const { setImmediate } = require('timers')
const process = require('process')

/** @typedef {InstanceType<typeof Case>} Test */

/**
 * How one runner differs from the other.
 * @typedef {object} Manners
 * @property {number} timeout
 * @property {Record<string, (ms?: number) => unknown>} texts
 * @property {boolean} takesTurns It waits for an immediate around each hook and test.
 * @property {boolean} testsFirst A suite's own tests go before its inner suites.
 * @property {boolean} hookEndsSuite A hook that fails does so as a test of its own, and the rest are not run.
 * @property {(failures: number) => number} exitCode
 * @property {(test: Test, owner: Test, limit?: any) => unknown} contextOf Gives `this` for a function that `owner` declared.
 * @property {() => void} [check] Follows each test, and may throw.
 */

/** What a function throws to have its test skipped. */
const skipSignal = Symbol('skip')

class Runner {
  file = new Case(null, host.processFacts.main, { suite: true })
  /** The suite that is being declared, and later the test that is running. */
  current = this.file
  #started = false
  #strayErrors = 0

  /** @param {Manners} manners */
  constructor(manners) {
    this.manners = manners
  }

  /** @type {(name: unknown, options: Record<string, any>) => Test} */
  declare(name, options) {
    if (!this.#started) this.#start()
    const test = new Case(this.current, `${typeof name === 'function' ? name.name : name}`, options)
    if (this.current.options.skip) options.skip = true
    if (!options.suite) return test
    this.current = test
    options.fn?.call(this.manners.contextOf(test, test))
    this.current = test.parent
    return test
  }

  /** @type {(kind: string, fn: Function, timeout?: number) => void} */
  addHook(kind, fn, timeout) {
    this.current.hooks[kind].push({ fn, timeout })
  }

  /** @param {Test} test */
  timeoutOf(test) {
    return test.lineage.findLast((it) => it.options.timeout !== undefined)?.options.timeout ?? this.manners.timeout
  }

  #start() {
    this.#started = true
    setImmediate(async () => {
      const blame = (error) => {
        if (this.current.interrupt) return this.current.interrupt({ error })
        setExitCode(++this.#strayErrors)
        this.file.fail({ error })
      }
      process.on('uncaughtException', blame).on('unhandledRejection', blame)
      process.once('beforeExit', () => host.waitForTests(this.file.unfinished.id))
      this.#arrange(this.file)
      await this.#runSuite(this.file)
      host.waitForTests(none)
      showSummary(this.file)
      setExitCode(this.manners.exitCode(counts.fail + counts.cancelled + this.#strayErrors))
    })
  }

  /** @param {Test} suite */
  #arrange(suite) {
    const { children } = suite
    if (this.manners.testsFirst) children.sort((a, b) => +!!a.options.suite - +!!b.options.suite)
    const picks = children.some((child) => child.hasOnly)
    for (const child of children) {
      child.options.filtered = suite.options.filtered || (picks && !child.hasOnly)
      this.#arrange(child)
    }
  }

  /** @type {(test: Test) => boolean} */
  #hasWork = ({ options, children }) =>
    !options.filtered && !options.skip && !options.todo && (!options.suite || children.some(this.#hasWork))

  #turn = () => this.manners.takesTurns && new Promise((resolve) => setImmediate(resolve))

  /** @type {(test: Test, owner: Test, what: { fn?: Function, timeout?: number }) => Promise<boolean>} */
  async #call(test, owner, { fn, timeout }) {
    const { contextOf, texts } = this.manners
    timeout ??= this.timeoutOf(owner)
    this.current = test
    const run = (done, limit) => fn.call(contextOf(test, owner, limit), ...(done ? [done] : []))
    const failure = await attempt(test, run, { takesDone: fn.length > 0, timeout, texts })
    if (failure?.error === skipSignal) test.options.skip = true
    else test.fail(failure && { ...failure, cancelled: false })
    return !failure
  }

  /** @type {(test: Test, owners: Test[], kind: string) => Promise<boolean>} Reports whether all passed. */
  async #runHooks(test, owners, kind) {
    for (const owner of owners) {
      if (this.manners.takesTurns) await this.#turn()
      for (const hook of owner.hooks[kind]) {
        if (await this.#call(test, owner, hook)) continue
        if (test.failure && this.manners.hookEndsSuite) owner.options.abandoned = true
        return false
      }
    }
    return true
  }

  /** @param {Test} suite */
  async #runSuite(suite) {
    const works = this.#hasWork(suite)
    if (works && suite.parent) suite.begin()
    if (works) await this.#runHooks(suite, [suite], 'before')
    for (const child of suite.children) {
      const above = suite.lineage
      if (above.some((it) => it.options.abandoned)) child.options.filtered = true
      if (suite.options.skip) child.options.skip = true
      if (child.options.suite) await this.#runSuite(child)
      else if (!this.#hasWork(child)) child.end()
      else await this.#runTest(child, above)
      showFinished(this.file)
    }
    if (works) await this.#runHooks(suite, [suite], 'after')
    if (suite.failure && !suite.failure.inherited && this.manners.hookEndsSuite) this.#strayErrors++
    if (suite.parent) suite.end()
  }

  /** @type {(test: Test, above: Test[]) => Promise<void>} */
  async #runTest(test, above) {
    const { check } = this.manners
    test.begin()
    const broken = above.find((it) => it.failure)
    if (broken?.parent) test.fail({ error: broken.failure.error, inherited: true })
    else if (await this.#runHooks(test, above, 'beforeEach')) await this.#call(test, test, test.options)
    if (check) await this.#call(test, test, { fn: check })
    await this.#runHooks(test, above.toReversed(), 'afterEach')
    test.end()
  }
}

module.exports = { Runner, skipSignal }
