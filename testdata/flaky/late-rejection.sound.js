// Both promises have handlers from the start.
const { test } = require('node:test')
const assert = require('node:assert')
const zlib = require('node:zlib')
const { setTimeout: sleep } = require('node:timers/promises')
const { promisify } = require('node:util')

test('reports the failed upload', async () => {
  const packed = promisify(zlib.gzip)('report')
  const uploaded = sleep(30).then(() => Promise.reject(new Error('refused')))
  async function publish() {
    await Promise.all([packed, uploaded])
  }
  await assert.rejects(publish, /refused/)
})
