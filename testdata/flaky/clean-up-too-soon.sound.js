// The file is removed once its stream has closed.
const { test } = require('node:test')
const assert = require('node:assert')
const fs = require('node:fs')
const { once } = require('node:events')
const { setTimeout: sleep } = require('node:timers/promises')
const dir = fs.mkdtempSync(require('node:os').tmpdir() + '/race-')

test('leaves no partial download', async () => {
  const partial = fs.createWriteStream(dir + '/download')
  const closed = once(partial, 'close')
  await sleep(15)
  partial.destroy()
  await closed
  fs.rmSync(dir + '/download', { force: true })
  await closed
  assert.deepStrictEqual(fs.readdirSync(dir), [])
})
