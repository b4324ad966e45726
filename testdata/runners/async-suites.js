// No test starts until the outermost suites have declared theirs.
const { before, describe, it, test } = require('node:test')
const log = (...values) => console.log('>', ...values)
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms))

before(() => log('hook'))
test('first', () => log('first'))
describe('outer', async () => {
  await sleep(20)
  log('outer is built')
  describe('inner', async () => {
    await sleep(300)
    log('inner is built')
    it('last', () => log('last'))
  })
})
