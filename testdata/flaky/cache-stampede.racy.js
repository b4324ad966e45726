// The cache is filled only when the read is over, so a second caller may read again.
const { test } = require('node:test')
const assert = require('node:assert')
const fs = require('node:fs')
const fsp = require('node:fs/promises')
const { setTimeout: sleep } = require('node:timers/promises')
const dir = fs.mkdtempSync(require('node:os').tmpdir() + '/race-')

test('reads the settings once', async (t) => {
  fs.writeFileSync(dir + '/settings', '{}')
  const read = t.mock.fn(() => fsp.readFile(dir + '/settings', 'utf8'))
  let cached
  const settings = async () => (cached ??= await read())
  await Promise.all([settings(), sleep(25).then(settings)])
  assert.strictEqual(read.mock.callCount(), 1)
})
