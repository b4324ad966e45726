// A Worker's messages wait for the first listener.
const { Worker, isMainThread, parentPort } = require('worker_threads')
if (isMainThread) {
  const worker = new Worker(__filename)
  worker.on('online', () => setTimeout(() => (console.log('listening'), worker.on('message', (m) => (console.log(m), worker.terminate()))), 150))
} else {
  parentPort.postMessage('kept')
  setInterval(() => {}, 1000)
}
