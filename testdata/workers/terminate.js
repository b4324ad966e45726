// terminate stops a Worker in the middle of a loop, and runs none of its listeners.
const { Worker, isMainThread, parentPort } = require('worker_threads')
if (isMainThread) {
  const worker = new Worker(__filename)
  worker.on('exit', (code) => console.log('exit', code))
  worker.on('message', async (message) => {
    console.log(message)
    console.log('terminated', await worker.terminate(), await worker.terminate())
  })
} else {
  process.on('exit', () => parentPort.postMessage('never'))
  parentPort.postMessage('looping')
  try {
    while (Date.now());
  } finally {
    parentPort.postMessage('never')
  }
}
