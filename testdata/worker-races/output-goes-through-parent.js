// A Worker's first line is sent at once, and the rest wait for the parent to ask, so a message overtakes them.
const { Worker, isMainThread, parentPort } = require('worker_threads')
if (isMainThread) {
  const worker = new Worker(__filename)
  worker.on('message', (message) => console.log(message))
  worker.on('exit', (code) => console.log('exit', code))
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400)
  console.log('unblocked')
} else {
  console.log('first')
  console.log('second')
  parentPort.postMessage('message')
  console.log('third')
}
