// waitAsync leaves the loop free.
const { Worker, isMainThread, workerData } = require('worker_threads')
if (isMainThread) {
  const cell = new Int32Array(new SharedArrayBuffer(8))
  const worker = new Worker(__filename, { workerData: cell })
  console.log(Atomics.waitAsync(cell, 0, 1), Atomics.waitAsync(cell, 0, 0, 0))
  Atomics.waitAsync(cell, 1, 0, 2).value.then(console.log)
  Atomics.waitAsync(cell, 0, 0).value.then((result) => (console.log(result, cell[0]), worker.terminate()))
} else {
  setTimeout(() => (Atomics.store(workerData, 0, 7), Atomics.notify(workerData, 0)), 80)
  setInterval(() => {}, 1000)
}
