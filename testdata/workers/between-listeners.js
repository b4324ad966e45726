// A message that comes between two listeners waits. When the last one goes, unref holds again.
const { Worker, isMainThread, parentPort } = require('worker_threads')
const { once } = require('events')
const { setTimeout: sleep } = require('timers/promises')

async function main() {
  const worker = new Worker(__filename)
  worker.unref()
  for (let i = 0; i < 3; i++) {
    console.log(await once(worker, 'message'))
    await sleep(20)
  }
}
if (isMainThread) main()
else {
  for (const n of [1, 2, 3]) parentPort.postMessage(n)
  setInterval(() => {}, 1000)
}
