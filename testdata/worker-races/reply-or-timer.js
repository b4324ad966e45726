// A reply usually beats a timer of 1 ms.
const { Worker, isMainThread, parentPort } = require('worker_threads')
if (isMainThread) {
  const worker = new Worker(__filename)
  worker.once('message', () => {
    setTimeout(() => {
      worker.postMessage('ping')
      setTimeout(() => console.log('timer'), 1)
    }, 30)
    worker.once('message', (message) => (console.log(message), worker.terminate()))
  })
} else {
  parentPort.on('message', () => parentPort.postMessage('reply'))
  parentPort.postMessage('ready')
}
