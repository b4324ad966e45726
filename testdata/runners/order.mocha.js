const assert = require('node:assert')
const log = (...values) => console.log('>', ...values)

before(() => log('file before'))
afterEach(function () {
  log('after', this.currentTest.title, this.currentTest.state)
})
describe('outer', function () {
  this.timeout(500)
  before('with a name', function (done) {
    this.shared = 1
    setTimeout(done, 2)
  })
  beforeEach(() => log('outer before'))
  after(() => log('outer after'))
  describe('inner', () => {
    beforeEach(() => log('inner before'))
    it('goes last', function () {
      log(this.shared, this.timeout())
    })
  })
  it('leaves work', () => {
    setImmediate(log, 'immediate')
    process.nextTick(log, 'tick')
  })
  it('is pending')
  it.skip('is skipped', () => log('never'))
  it('skips itself', function () {
    this.skip()
  })
})
describe('failures', () => {
  it('times out', (done) => log(typeof done)).timeout(5)
  it('throws later', (done) => setTimeout(() => done(assert.fail())))
  it('rejects', async () => assert.fail())
  it('takes longer', async function () {
    this.timeout(0)
  })
})
describe('bad hook', () => {
  before(() => assert.fail())
  after(() => log('after all the same'))
  it('is not run', () => log('never'))
})
describe('empty', () => before(() => log('never')))
process.nextTick(log, 'loaded')
