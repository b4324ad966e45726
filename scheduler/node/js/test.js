// node:test. A test starts as soon as its parent has room for it, so one can be declared at any time.
const { AsyncLocalStorage } = require('async_hooks')
const { checkType } = require('errors')
const { showFinished, showSummary } = require('test/report')
const { Case, attempt, none, setExitCode } = require('test/tree')
const process = require('process')

// About how many promises the runner itself waits for before the first test.
const startUpPromises = 8

const texts = {
  timeout: (ms) => `test timed out after ${ms}ms`,
  twice: () => 'callback invoked multiple times',
  both: () => 'passed a callback but also returned a Promise',
}
const orphaned = { error: 'test did not finish before its parent and was cancelled', cancelled: true, inherited: true }

// The test whose code is running, however far down a chain of callbacks.
const current = new AsyncLocalStorage()

class Test extends Case {
  /** @type {Test[]} */
  #queue = []
  #active = 0
  #open = false
  #context
  /** @type {Promise<unknown> | undefined} Its before hooks, or the function that declares a suite's tests. */
  ready
  ended = Promise.withResolvers()
  /** @type {InstanceType<typeof import('abort').AbortController> | undefined} */
  controller
  /** @type {(() => unknown)[]} Checks that follow its function. */
  checks = []
  /** @type {(() => void)[]} */
  cleanUps = []

  /** @param {Test | null} parent @param {string} name @param {Record<string, any>} options @param {Function} [fn] */
  constructor(parent, name, options, fn) {
    super(parent, name, options)
    this.fn = fn
    const { concurrency, timeout } = options
    this.timeout = timeout ?? parent?.timeout
    this.room = concurrency === true ? Infinity : concurrency === false ? 1 : (concurrency ?? parent?.room ?? 1)
  }

  get context() {
    return (this.#context ??= require('test/context').contextOf(this, { declare, addHook }))
  }

  /** @type {(fn: Function, timeout?: number) => ReturnType<typeof attempt>} */
  call(fn, timeout) {
    const { context } = this
    const run = (done) => current.run(this, () => fn.call(context, context, ...(done ? [done] : [])))
    return attempt(this, run, { takesDone: fn.length > 1, timeout, texts })
  }

  /** @type {(hooks: { fn: Function, timeout?: number }[]) => Promise<void>} */
  async runHooks(hooks) {
    for (const { fn, timeout } of hooks) {
      const failure = await this.call(fn, timeout)
      if (failure) return this.fail({ ...failure, cancelled: false })
    }
  }

  /** @param {Test} child */
  add(child) {
    this.#queue.push(child)
    this.startChildren()
  }

  open() {
    this.#open = true
    this.startChildren()
  }

  startChildren() {
    while (this.#open && this.#active < this.room && this.#queue.length > 0) {
      const child = this.#queue.shift()
      const picks = this.options.suite ? this.hasOnly && this.children.some((it) => it.hasOnly) : this.options.runOnly
      child.options.filtered = picks && !child.hasOnly
      this.#active++
      child.run().then(() => {
        this.#active--
        this.startChildren()
        if (this === file && this.#active === 0) finishFile()
      })
    }
  }

  async run() {
    const { options } = this
    const parent = /** @type {Test} */ (this.parent)
    if (parent.ready) await parent.ready
    if (parent.failure?.cancelled || (parent.options.suite && parent.failure) || parent.over) this.fail(orphaned)
    else if (!options.filtered) this.begin()
    if (this.began !== undefined && !options.skip) await (options.suite ? this.#runSuite() : this.#runTest())
    this.finish()
  }

  async #runSuite() {
    await this.ready
    if (!this.failure) await this.runHooks(this.hooks.before)
    await this.#runChildren(this.options.timeout)
    await this.runHooks(this.hooks.after)
  }

  /** @param {number | undefined} timeout */
  async #runChildren(timeout) {
    const all = async () => {
      this.open()
      for (const child of /** @type {Test[]} */ (this.children)) await child.ended.promise
    }
    this.fail(await attempt(this, all, { takesDone: false, timeout, texts }))
  }

  async #runTest() {
    const above = this.lineage.slice(0, -1)
    const beforeEach = above.flatMap((it) => it.hooks.beforeEach)
    if (beforeEach.length > 0) await this.runHooks(beforeEach)
    if (!this.failure) await this.#runBody()
    await this.runHooks(above.reverse().flatMap((it) => it.hooks.afterEach))
    await this.runHooks(this.hooks.after)
  }

  async #runBody() {
    const { signal, plan } = this.options
    const stop = () => this.interrupt?.({ error: signal.reason, cancelled: true })
    if (signal?.aborted) return this.fail({ error: signal.reason, cancelled: true })
    signal?.addEventListener('abort', stop, { once: true })
    if (plan !== undefined) this.context.plan(plan)
    this.#open = true
    let failure = await this.call(this.fn, this.timeout)
    if (!failure && this.children.length > 0) await this.#runChildren(this.timeout)
    for (const check of this.checks) failure ??= await this.call(check, this.timeout)
    if (this.options.expectFailure) failure = failure ? undefined : { error: 'test was expected to fail but passed' }
    this.fail(failure)
  }

  finish() {
    if (this.over) return
    for (const child of /** @type {Test[]} */ (this.children)) {
      if (child.over) continue
      child.fail(orphaned)
      child.finish()
    }
    this.#queue = []
    this.end()
    this.controller?.abort()
    for (const cleanUp of this.cleanUps) cleanUp()
    showFinished(file)
    this.ended.resolve(undefined)
  }
}

const file = new Test(null, host.processFacts.main, { suite: true })
/** @type {Set<Test>} The outermost suites whose functions have not finished. No test starts before they have. */
const unbuilt = new Set()
let [started, loaded, finished, strayErrors] = [false, false, false, false]

function finishFile() {
  if (!finished) file.runHooks(file.hooks.after)
  finished = true
}

const enclosing = () => /** @type {Test} */ (current.getStore() ?? file)

/** @type {(parent: Test, args: any[], extra?: object) => Promise<unknown>} Takes ([name][, options][, fn]). */
function declare(parent, args, extra) {
  const fn = args.slice(0, 3).find((it) => typeof it === 'function')
  const options = { ...args.slice(0, 2).find((it) => typeof it === 'object'), ...extra }
  if (options.timeout !== undefined && options.timeout !== null) checkType(options.timeout, 'options.timeout', 'number')
  const name = (typeof args[0] === 'string' && args[0]) || fn?.name || '<anonymous>'
  const test = new Test(parent.over ? file : parent, name, options, fn ?? (() => {}))
  if (parent.over) test.fail({ error: 'test could not be started because its parent finished' })
  if (options.suite && !options.skip) {
    if (parent === file) unbuilt.add(test)
    test.ready = test
      .call((suite) => test.fn.call(suite, suite))
      .then((failure) => {
        unbuilt.delete(test)
        test.fail(failure)
      })
  }
  const holder = /** @type {Test} */ (test.parent)
  holder.add(test)
  return holder !== file && holder.options.suite ? Promise.resolve() : test.ended.promise
}

/** @type {(test: Test, kind: string, fn: Function, options?: { timeout?: number }) => void} */
function addHook(test, kind, fn, options) {
  const hook = { fn: checkType(fn, 'fn', 'function'), timeout: options?.timeout }
  if (kind !== 'before' || (test !== file && test.options.suite)) test.hooks[kind].push(hook)
  else test.ready = test.ready ? test.ready.then(() => test.runHooks([hook])) : test.runHooks([hook])
}

/** @type {(event: string) => (error: unknown) => void} */
const blameTest = (event) => (error) => {
  const test = enclosing()
  if (test === file && !loaded) throw error
  if (test.interrupt) return test.interrupt({ error })
  if (test !== file && !test.over) return test.fail({ error })
  const source = test === file ? 'A resource' : `Test "${test.name}" at ${test.place}`
  const effect = test === file ? 'which triggered' : 'and would have caused the test to fail, but instead triggered'
  file.diagnostics.push(
    `Error: ${source} generated asynchronous activity after the test ended. ` +
      `This activity created the error "${error instanceof Error ? error : host.inspect(error)}" ${effect} an ${event} event` +
      (test === file ? ', caught by the test runner.' : '.'),
  )
  strayErrors = true
  host.testFailed(test.id, error, none)
}

const listeners = {
  uncaughtException: blameTest('uncaughtException'),
  unhandledRejection: blameTest('unhandledRejection'),
  beforeExit() {
    const waiting = file.unfinished
    if (waiting !== file) {
      host.waitForTests(waiting.id)
      return void Promise.all(file.children.map((it) => /** @type {Test} */ (it).ended.promise)).then(() =>
        host.waitForTests(none),
      )
    }
    process.off('beforeExit', listeners.beforeExit)
    if (strayErrors || file.failure || file.children.some((it) => it.failure && !it.excused)) setExitCode(1)
    showSummary(file)
  },
}

// The runner takes over the process once it has something to run.
function start() {
  if (started) return
  started = true
  for (const event in listeners) process.on(event, listeners[event])
  let wait = Promise.resolve()
  for (let i = 0; i < startUpPromises; i++) wait = wait.then()
  wait.then(() => {
    loaded = true
    if (unbuilt.size === 0) file.open()
    else Promise.all(Array.from(unbuilt, (suite) => suite.ready)).then(() => file.open())
  })
}

/** @param {object} kind */
function declarer(kind) {
  const form =
    (extra) =>
    (...args) => {
      start()
      return declare(enclosing(), args, { ...kind, ...extra })
    }
  const variants = ['skip', 'todo', 'only', 'expectFailure'].map((name) => [name, form({ [name]: true })])
  return Object.assign(form({}), Object.fromEntries(variants))
}

const test = declarer({})
const suite = declarer({ suite: true })
for (const kind in file.hooks) {
  test[kind] = (fn, options) => {
    start()
    addHook(enclosing(), kind, fn, options)
  }
}

module.exports = require('lazy')(Object.assign(test, { test, it: test, suite, describe: suite }), {
  mock: () => new (require('test/mock').MockTracker)(),
})
