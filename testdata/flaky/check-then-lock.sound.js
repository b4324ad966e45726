// Making the lock fails if it exists.
const { test } = require('node:test')
const assert = require('node:assert')
const fs = require('node:fs')
const fsp = require('node:fs/promises')
const { setTimeout: sleep } = require('node:timers/promises')
const dir = fs.mkdtempSync(require('node:os').tmpdir() + '/race-')

async function lock(owner) {
  return fsp.writeFile(dir + '/lock', owner, { flag: 'wx' }).then(
    () => true,
    () => false,
  )
}

test('only one gets the lock', async () => {
  const got = await Promise.all([lock('a'), sleep(20).then(() => lock('b'))])
  assert.strictEqual(got.filter(Boolean).length, 1)
})
