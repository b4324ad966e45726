// A Worker may take longer to start than the test waits.
const { test } = require('node:test')
const assert = require('node:assert')
const { Worker } = require('node:worker_threads')
const { once } = require('node:events')
const { setTimeout: sleep } = require('node:timers/promises')

test('the worker fills in the answer', async () => {
  const answer = new Int32Array(new SharedArrayBuffer(4))
  const worker = new Worker('Atomics.store(require("node:worker_threads").workerData, 0, 42)', { eval: true, workerData: answer })
  await sleep(300)
  assert.strictEqual(Atomics.load(answer, 0), 42)
})
