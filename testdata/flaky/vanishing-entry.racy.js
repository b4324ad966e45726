// An entry can go between the listing and the look at it.
const { test } = require('node:test')
const assert = require('node:assert')
const fs = require('node:fs')
const fsp = require('node:fs/promises')
const { setTimeout: sleep } = require('node:timers/promises')
const dir = fs.mkdtempSync(require('node:os').tmpdir() + '/race-')

async function size() {
  let total = 0
  for (const name of await fsp.readdir(dir)) {
    total += (await fsp.stat(`${dir}/${name}`)).size
  }
  return total
}

test('measures a folder that is being swept', async () => {
  for (const name of ['keep', 'old']) fs.writeFileSync(`${dir}/${name}`, 'xx')
  const [total] = await Promise.all([size(), sleep(20).then(() => fsp.unlink(dir + '/old'))])
  assert.ok(total >= 2)
})
