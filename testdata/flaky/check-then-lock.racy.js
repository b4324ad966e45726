// Both can see that there is no lock, and both then take it.
const { test } = require('node:test')
const assert = require('node:assert')
const fs = require('node:fs')
const fsp = require('node:fs/promises')
const { setTimeout: sleep } = require('node:timers/promises')
const dir = fs.mkdtempSync(require('node:os').tmpdir() + '/race-')

async function lock(owner) {
  if (await fsp.stat(dir + '/lock').catch(() => false)) return false
  await fsp.writeFile(dir + '/lock', owner)
  return true
}

test('only one gets the lock', async () => {
  const got = await Promise.all([lock('a'), sleep(20).then(() => lock('b'))])
  assert.strictEqual(got.filter(Boolean).length, 1)
})
