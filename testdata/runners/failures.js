const { test, describe, it, before, after, beforeEach, afterEach } = require('node:test')
const assert = require('node:assert')
const log = (...values) => console.log('>', ...values)
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms))

describe('bad before', () => {
  before(() => assert.fail())
  after(() => log('after all the same'))
  it('cancelled', () => log('never'))
})
describe('bad beforeEach', () => {
  beforeEach(() => assert.fail())
  afterEach(() => log('afterEach all the same'))
  it('failed', () => log('never'))
})
describe('bad after', () => {
  after(() => assert.fail())
  it('passes', () => {})
})
test('plan', (t) => {
  t.plan(2)
  t.assert.ok(true)
})
test('timeout', { timeout: 5 }, (t) => new Promise(() => t.signal.addEventListener('abort', () => log('aborted'))))
test('throws later', () => new Promise(() => setTimeout(() => assert.fail())))
test('rejects aside', async () => {
  Promise.reject(new Error('aside'))
  await sleep(5)
})
test('parent', (t) => {
  t.test('slow', () => sleep(5))
  t.test('bad', () => assert.fail())
  log('parent returns')
})
test('both', async (t, done) => done())
test('twice', (t, done) => (done(), done()))
test('calls back with an error', (t, done) => setImmediate(done, new Error('no')))
