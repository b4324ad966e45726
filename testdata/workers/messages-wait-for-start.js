// Messages wait for the Worker's script, and each is followed by its microtasks.
const { Worker, isMainThread, parentPort } = require('worker_threads')
if (isMainThread) {
  const worker = new Worker(__filename)
  worker.on('message', (message) => console.log(message))
  worker.on('exit', (code) => console.log('exit', code))
  for (const n of [1, 2, 3]) worker.postMessage(n)
} else {
  parentPort.on('message', (n) => {
    parentPort.postMessage(`got ${n}`)
    Promise.resolve().then(() => parentPort.postMessage(`then ${n}`))
    if (n === 3) setTimeout(() => parentPort.close(), 20)
  })
  setImmediate(() => parentPort.postMessage('immediate'))
}
