// The second promise can be rejected while the first is awaited, when it has no handler yet.
const { test } = require('node:test')
const assert = require('node:assert')
const zlib = require('node:zlib')
const { setTimeout: sleep } = require('node:timers/promises')
const { promisify } = require('node:util')

test('reports the failed upload', async () => {
  const packed = promisify(zlib.gzip)('report')
  const uploaded = sleep(30).then(() => Promise.reject(new Error('refused')))
  async function publish() {
    await packed
    await uploaded
  }
  await assert.rejects(publish, /refused/)
})
