const { test } = require('node:test')
const assert = require('node:assert')
const log = (...values) => console.log('>', ...values)

test('to do', { todo: 'later' }, () => assert.fail())
test('skips itself', (t) => t.skip('no need'))
test('expected', { expectFailure: true }, () => assert.fail())
test(function named() {})
test('waits', async (t) => {
  let tries = 0
  log(await t.waitFor(() => (assert.ok(++tries > 2), tries), { interval: 1 }))
})
test('planned', (t) => {
  t.plan(1, { wait: true })
  setTimeout(() => t.assert.strictEqual(1, 1), 2)
})
test('unreferenced', () => new Promise((resolve) => setTimeout(resolve, 5).unref()))
