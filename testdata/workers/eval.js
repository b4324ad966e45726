// Code from a string runs as CommonJS, whether or not the file spells it.
const { Worker, isMainThread, parentPort } = require('worker_threads')
if (isMainThread) {
  const job = () => require('worker_threads').parentPort.postMessage('built')
  new Worker(`require('worker_threads').parentPort.postMessage('written')`, { eval: true }).on('message', (message) => {
    console.log(message)
    new Worker(`(${job})()`, { eval: true }).on('message', console.log)
  })
} else {
  console.log('never')
}
