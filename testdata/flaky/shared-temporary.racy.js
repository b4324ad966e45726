// Two saves share one temporary name, so the second rename can find nothing.
const { test } = require('node:test')
const assert = require('node:assert')
const fs = require('node:fs')
const fsp = require('node:fs/promises')
const { setTimeout: sleep } = require('node:timers/promises')
const dir = fs.mkdtempSync(require('node:os').tmpdir() + '/race-')

let saves = 0
async function save(text) {
  const temporary = `${dir}/state.tmp`
  saves++
  await fsp.writeFile(temporary, text)
  await fsp.rename(temporary, dir + '/state')
}

test('saves twice', async () => {
  await Promise.all([save('a'), sleep(20).then(() => save('b'))])
  assert.match(fs.readFileSync(dir + '/state', 'utf8'), /^[ab]$/)
})
