// What a Worker is started with, and a Worker of a Worker.
const { Worker, isMainThread, parentPort, workerData, threadId, getEnvironmentData, setEnvironmentData } = require('worker_threads')
if (isMainThread) {
  process.env.SEEN = 'yes'
  setEnvironmentData('key', [1])
  const worker = new Worker(__filename, { argv: [1, 'b'], workerData: 1 })
  console.log(threadId, worker.threadId)
  process.env.SEEN = 'too late'
  worker.on('message', (message) => console.log(message))
} else {
  parentPort.postMessage([threadId, process.argv.slice(2), process.env.SEEN, getEnvironmentData('key'), require.main === module])
  if (workerData === 1) new Worker(__filename, { env: {} }).on('message', (message) => parentPort.postMessage(message))
}
