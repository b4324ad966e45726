// Mocha's globals, in its BDD style.
const { Runner, skipSignal } = require('test/collected')

/** @type {Map<object, object>} What each suite keeps on `this`, for its hooks, tests and inner suites. */
const contexts = new Map()
let running

// The methods of `this`, and of what describe and it give back. `find` gives the test that they are about.
const settings = (find) => ({
  timeout(ms) {
    const { test, limit } = find()
    if (ms === undefined) return runner.timeoutOf(test)
    ms = typeof ms === 'string' ? parseFloat(ms) * (/\d\s*s/.test(ms) ? 1000 : 1) : ms
    if (limit) limit.set(ms)
    else test.options.timeout = ms
    return this
  },
  slow() {
    return this
  },
  retries: () => host.notModelled('retries'),
})

const shared = {
  ...settings(() => running),
  skip() {
    throw skipSignal
  },
  get test() {
    const { name, fullName, failure, options } = running.test
    const state = failure ? 'failed' : options.skip ? 'pending' : 'passed'
    return { title: name, fullTitle: () => fullName.replaceAll(' > ', ' '), state }
  },
  get currentTest() {
    return this.test
  },
}

function contextOf(suite) {
  if (!contexts.has(suite)) contexts.set(suite, Object.create(suite.parent ? contextOf(suite.parent) : shared))
  return contexts.get(suite)
}

const runner = new Runner({
  timeout: 2000,
  texts: {
    timeout: (ms) => new Error(`Timeout of ${ms}ms exceeded.`),
    twice: () => new Error('done() called multiple times'),
    both: () => new Error('Resolution method is overspecified. Specify a callback *or* return a Promise; not both.'),
  },
  takesTurns: true,
  testsFirst: true,
  hookEndsSuite: true,
  exitCode: (failures) => Math.min(failures, 255),
  contextOf(test, owner, limit) {
    running = { test, limit }
    return contextOf(owner.options.suite ? owner : owner.parent)
  },
})

/** @param {boolean} suite */
function declarer(suite) {
  const form = (extra) => (name, fn) => {
    const test = runner.declare(name, { suite, fn, skip: !fn, ...extra })
    running = { test: runner.current }
    return settings(() => ({ test }))
  }
  return Object.assign(form({}), { only: form({ only: true }), skip: form({ skip: true }) })
}

const [describe, it] = [declarer(true), declarer(false)]
// A hook may be given a name first.
const hook =
  (kind) =>
  (...args) =>
    runner.addHook(kind, args.at(-1))

module.exports = {
  describe,
  it,
  context: describe,
  specify: it,
  xdescribe: describe.skip,
  xcontext: describe.skip,
  xit: it.skip,
  before: hook('before'),
  after: hook('after'),
  beforeEach: hook('beforeEach'),
  afterEach: hook('afterEach'),
}
