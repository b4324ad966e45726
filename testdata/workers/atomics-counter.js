// Atomic additions are never lost, and a thread that spins sees another's store.
const { Worker, isMainThread, workerData } = require('worker_threads')
if (isMainThread) {
  const cells = new Int32Array(new SharedArrayBuffer(8))
  for (let n = 0; n < 2; n++) new Worker(__filename, { workerData: cells })
  while (Atomics.load(cells, 1) < 2);
  console.log(cells[0])
} else {
  for (let n = 0; n < 500; n++) Atomics.add(workerData, 0, 1)
  Atomics.add(workerData, 1, 1)
}
