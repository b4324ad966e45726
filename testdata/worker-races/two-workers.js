// Either Worker can be the first to start.
const { Worker, isMainThread, parentPort, workerData } = require('worker_threads')
if (isMainThread) {
  for (const name of ['a', 'b']) new Worker(__filename, { workerData: name }).on('message', console.log)
} else {
  parentPort.postMessage(workerData)
}
