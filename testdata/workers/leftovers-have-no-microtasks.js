// What an ended Worker left is delivered in one go.
const { Worker, isMainThread, parentPort } = require('worker_threads')
if (isMainThread) {
  const worker = new Worker(__filename)
  worker.on('online', () => console.log('online'))
  worker.on('message', (n) => {
    console.log('message', n)
    process.nextTick(() => console.log('tick', n))
  })
  worker.on('exit', (code) => console.log('exit', code))
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400)
} else {
  parentPort.postMessage(1)
  console.log('line')
  parentPort.postMessage(2)
  process.exit(3)
}
