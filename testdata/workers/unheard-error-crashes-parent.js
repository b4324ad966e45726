// With no listener, a Worker's error is an uncaught exception of its parent.
const { Worker, isMainThread } = require('worker_threads')
if (isMainThread) {
  const worker = new Worker(__filename)
  process.on('exit', (code) => console.log('process exit', code))
} else {
  throw new Error('boom')
}
