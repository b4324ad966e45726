const { describe, it } = require('node:test')
const log = (...values) => console.log('>', ...values)
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms))

describe('two at a time', { concurrency: 2 }, () => {
  for (const ms of [200, 20, 30]) {
    it(`${ms}`, async () => {
      log('start', ms)
      await sleep(ms)
      log('end', ms)
    })
  }
})
describe('async suite', async () => {
  await sleep(2)
  it('declared late', () => log('late'))
})
