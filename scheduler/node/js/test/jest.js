// Jest's globals. `expect`, the mock functions and the fake timers are the project's own packages, which come with Jest.
const { Runner } = require('test/collected')

/** @param {string} name */
function load(name) {
  try {
    return host.builtinModule('module').createRequire(host.processFacts.main)(name)
  } catch (error) {
    if (error.code !== 'MODULE_NOT_FOUND') throw error
    return host.notModelled(['test.lacks-package', name])
  }
}

let expect, mocker, timers

const runner = new Runner({
  timeout: 5000,
  texts: {
    timeout: (ms) => `Exceeded timeout of ${ms} ms for a test.`,
    twice: () => new Error('Expected done to be called once, but it was called multiple times.'),
    both: () => new Error("Test functions cannot both take a 'done' callback and return something."),
  },
  takesTurns: false,
  testsFirst: false,
  hookEndsSuite: false,
  exitCode: (failures) => (failures > 0 || runner.file.children.some((it) => it.failure) ? 1 : 0),
  contextOf: () => undefined,
  check() {
    const [miscount] = expect?.extractExpectedAssertionsErrors() ?? []
    if (miscount) throw miscount.error
  },
})

/** @type {(title: string, row: any[], index: number) => string} */
function fillTitle(title, row, index) {
  const values = [...row]
  return title
    .replace(/%[sdifjop#]/g, (it) => (it === '%#' ? `${index}` : host.format({}, it.replace('p', 'O'), values.shift())))
    .replace(/\$(\w+)/g, (it, key) => (key in Object(row[0]) ? `${row[0][key]}` : it))
}

/** @param {boolean} suite */
function declarer(suite) {
  function form(extra) {
    const declare = (name, fn, timeout) => void runner.declare(name, { suite, fn, timeout, ...extra })
    declare.each = (table) => (title, fn, timeout) => {
      if (table.raw) host.notModelled('each`…`')
      table.forEach((entry, index) => {
        const row = table.every(Array.isArray) ? entry : [entry]
        declare(fillTitle(title, row, index), fn.bind(undefined, ...row), timeout)
      })
    }
    return declare
  }
  const variants = { only: form({ only: true }), skip: form({ skip: true }), todo: form({ todo: true }) }
  return refusing(suite ? 'describe' : 'test', Object.assign(form({}), variants))
}

/** @type {<T extends object>(title: string, known: T) => T} Makes any other member stop the run. */
const refusing = (title, known) =>
  new Proxy(known, {
    get: (_, key) => (key in known || typeof key === 'symbol' ? known[key] : host.notModelled(`${title}.${key}`)),
  })

const mocks = () => (mocker ??= new (load('jest-mock').ModuleMocker)(globalThis))
const clock = () =>
  (timers ??= new (load('@jest/fake-timers').ModernFakeTimers)({ global: globalThis, config: { fakeTimers: {} } }))

const ofMocks = 'fn spyOn mocked isMockFunction replaceProperty clearAllMocks resetAllMocks restoreAllMocks'
const ofClock = `advanceTimersByTime advanceTimersByTimeAsync advanceTimersToNextTimer advanceTimersToNextTimerAsync
  clearAllTimers getRealSystemTime getTimerCount now runAllTicks runAllTimers runAllTimersAsync runOnlyPendingTimers
  runOnlyPendingTimersAsync setSystemTime useFakeTimers useRealTimers`

function makeJest() {
  const jest = { setTimeout: (ms) => void (runner.manners.timeout = ms) }
  for (const name of ofMocks.split(' ')) jest[name] = (...args) => mocks()[name](...args)
  for (const name of ofClock.split(/\s+/)) jest[name] = (...args) => clock()[name](...args) ?? jest
  return refusing('jest', jest)
}

const [describe, test] = [declarer(true), declarer(false)]
const hook = (kind) => (fn, timeout) => runner.addHook(kind, fn, timeout)

module.exports = require('lazy')(
  {
    describe,
    test,
    it: test,
    fdescribe: describe.only,
    xdescribe: describe.skip,
    fit: test.only,
    xit: test.skip,
    xtest: test.skip,
    beforeAll: hook('before'),
    afterAll: hook('after'),
    beforeEach: hook('beforeEach'),
    afterEach: hook('afterEach'),
  },
  { jest: makeJest, expect: () => (expect = load('expect').default) },
)
