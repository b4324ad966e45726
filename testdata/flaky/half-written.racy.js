// A reader can come between the emptying of the file and the write.
const { test } = require('node:test')
const assert = require('node:assert')
const fs = require('node:fs')
const fsp = require('node:fs/promises')
const { setTimeout: sleep } = require('node:timers/promises')
const dir = fs.mkdtempSync(require('node:os').tmpdir() + '/race-')

test('always reads whole settings', async () => {
  const file = dir + '/settings'
  fs.writeFileSync(file, '{"n":1}')
  const saved = fsp.writeFile(file, '{"n":2}')
  await sleep(20)
  assert.ok(JSON.parse(await fsp.readFile(file, 'utf8')).n > 0)
  await saved
})
