const { test, mock } = require('node:test')
const assert = require('node:assert')
const log = (...values) => console.log('>', ...values)
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms))

test('functions', (t) => {
  const add = t.mock.fn((a, b) => a + b, () => 0, { times: 1 })
  add.mock.mockImplementationOnce(() => 'once', 2)
  log(add(1, 2), add(1, 2), add(1, 2), add.length, add.mock.callCount())
  const { arguments: args, result, error, target } = add.mock.calls[1]
  log(args, result, error, target)
  const Made = mock.fn(class {})
  log(new Made() === Made.mock.calls[0].this)
  add.mock.resetCalls()
  log(add.mock.calls)
})
const counter = { n: 1, next() { return ++this.n }, get twice() { return this.n * 2 } }
test('methods', (t) => {
  t.mock.method(counter, 'next')
  t.mock.getter(counter, 'twice', () => 'mocked')
  t.mock.method(require('node:fs'), 'existsSync', () => 'mocked')
  log(counter.next(), counter.next.mock.calls[0].this === counter, counter.twice, require('node:fs').existsSync())
  assert.throws(() => t.mock.method(counter, 'n'), { code: 'ERR_INVALID_ARG_VALUE' })
})
test('restored', () => log(counter.next.mock, counter.twice))
const promises = require('node:timers/promises')
const realSleep = promises.setTimeout
test('timers', async (t) => {
  const { timers } = t.mock
  assert.throws(() => timers.tick(), { code: 'ERR_INVALID_STATE' })
  timers.enable({ now: 1000 })
  setTimeout(() => {
    log('timeout', Date.now())
    setTimeout(() => log('inner', Date.now()), 5)
  }, 10)
  clearTimeout(setTimeout(log, 5, 'never'))
  const interval = setInterval(() => log('interval', Date.now()), 8)
  setImmediate(log, 'immediate')
  timers.tick(20)
  clearInterval(interval)
  log(new Date().toISOString(), new Date() instanceof Date)
  const slept = promises.setTimeout(500, 'slept')
  timers.runAll()
  log(await slept, Date.now(), await realSleep(1, 'real'))
  setTimeout(log, 10, 'passed over')
  timers.setTime(5000)
  log(Date.now())
})
test('real again', () => sleep(1))
