// The descriptor is closed when the last write to start has ended, not when all have.
const { test } = require('node:test')
const assert = require('node:assert')
const fs = require('node:fs')
const { setTimeout: sleep } = require('node:timers/promises')
const { promisify } = require('node:util')
const dir = fs.mkdtempSync(require('node:os').tmpdir() + '/race-')

test('writes both halves', async () => {
  const fd = fs.openSync(dir + '/data', 'w')
  const write = (text, at) => promisify(fs.write)(fd, text, at)
  const first = write('left', 0)
  const second = sleep(20).then(() => write('right', 4))
  await second
  fs.closeSync(fd)
  await first
  assert.strictEqual(fs.readFileSync(dir + '/data', 'utf8'), 'leftright')
})
