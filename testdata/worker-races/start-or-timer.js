// A Worker takes about as long to start as this timer waits.
const { Worker, isMainThread, parentPort } = require('worker_threads')
if (isMainThread) {
  const worker = new Worker(__filename)
  worker.on('message', (message) => console.log(message))
  setTimeout(() => console.log('timer'), 35)
} else {
  parentPort.postMessage('worker')
}
