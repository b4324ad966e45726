// One test leaves a write under way, which can land in the next.
const { test } = require('node:test')
const assert = require('node:assert')
const fs = require('node:fs')
const fsp = require('node:fs/promises')
const { setTimeout: sleep } = require('node:timers/promises')
const dir = fs.mkdtempSync(require('node:os').tmpdir() + '/race-')

const log = (line) => fsp.appendFile(dir + '/log', line)
test.beforeEach(() => fs.writeFileSync(dir + '/log', ''))

test('logs a start', async () => {
  log('start')
  await sleep(20)
})

test('logs a stop', async () => {
  await log('stop')
  await sleep(20)
  assert.strictEqual(fs.readFileSync(dir + '/log', 'utf8'), 'stop')
})
