const { test, describe, it } = require('node:test')
const log = (...values) => console.log('>', ...values)

test('left out', () => log('never'))
describe('suite', () => {
  it('left out', () => log('never'))
  it.only('picked', () => log('picked'))
})
describe.only('whole', () => it('inside', () => log('inside')))
