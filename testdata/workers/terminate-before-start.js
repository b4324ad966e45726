// A Worker that is terminated before it has started exits with 0.
const { Worker, isMainThread } = require('worker_threads')
if (isMainThread) {
  const worker = new Worker(__filename)
  worker.on('exit', (code) => console.log('exit', code))
  worker.on('online', () => console.log('online'))
  worker.terminate().then((code) => console.log('terminated', code))
} else {
  console.log('never')
}
