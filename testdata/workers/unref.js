// An unreferenced Worker does not keep the process alive.
const { Worker, isMainThread, parentPort } = require('worker_threads')
if (isMainThread) {
  const worker = new Worker(__filename)
  worker.on('message', (message) => (console.log(message), worker.unref()))
  worker.on('exit', (code) => console.log('exit', code))
  process.on('exit', () => console.log('process exit'))
} else {
  setInterval(() => {}, 1000)
  parentPort.postMessage('running')
}
