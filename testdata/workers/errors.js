// What a Worker throws reaches its parent as a copy, before the exit event.
const { Worker, isMainThread, workerData, threadId } = require('worker_threads')
if (isMainThread) {
  const cases = ['class', 'number', 'uncloneable', 'rejection', 'handled', 'exitCode', 'listener']
  function next() {
    const name = cases.shift()
    if (!name) return
    const worker = new Worker(__filename, { workerData: name })
    worker.on('error', (e) => console.log(name, e instanceof TypeError, e instanceof Error ? [e.name, e.message, { ...e }] : e))
    worker.on('exit', (code) => (console.log(name, 'exit', code, worker.threadId), next()))
  }
  next()
} else {
  class Refusal extends TypeError {
    code = 7
    retry() {}
  }
  if (workerData === 'class') throw new Refusal('no')
  if (workerData === 'number') throw 5
  if (workerData === 'uncloneable') throw { a: 1, f() {} }
  if (workerData === 'rejection') Promise.reject(new RangeError('late'))
  if (workerData === 'exitCode') process.exitCode = 4
  if (workerData === 'handled' || workerData === 'listener') {
    process.on('uncaughtException', () => {
      if (workerData === 'listener') throw new Error('again')
    })
    throw new Error('first')
  }
}
