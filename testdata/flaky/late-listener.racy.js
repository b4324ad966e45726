// The stream can open before anything listens for that, and then the test never ends.
const { test } = require('node:test')
const assert = require('node:assert')
const fs = require('node:fs')
const fsp = require('node:fs/promises')
const { once } = require('node:events')
const { setTimeout: sleep } = require('node:timers/promises')
const dir = fs.mkdtempSync(require('node:os').tmpdir() + '/race-')

test('opens the log', async () => {
  const log = sleep(20).then(() => (stream = fs.createWriteStream(dir + '/log')))
  let stream
  await fsp.mkdir(dir + '/cache')
  await once(await log, 'open')
  assert.strictEqual(stream.pending, false)
  stream.end()
})
