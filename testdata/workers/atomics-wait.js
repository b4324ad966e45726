// The main thread blocks until a Worker notifies it, and reads the reply without its loop.
const { Worker, isMainThread, workerData, receiveMessageOnPort } = require('worker_threads')
if (isMainThread) {
  const cell = new Int32Array(new SharedArrayBuffer(8)), { port1, port2 } = new MessageChannel()
  new Worker(__filename, { workerData: { cell, port: port2 }, transferList: [port2] })
  setTimeout(() => console.log('timer'), 1)
  console.log(Atomics.wait(cell, 0, 0), cell[0], receiveMessageOnPort(port1))
  console.log(Atomics.wait(cell, 0, 0), Atomics.wait(cell, 1, 0, 5), Atomics.notify(cell, 1))
} else {
  setTimeout(() => {
    workerData.port.postMessage('reply')
    Atomics.store(workerData.cell, 0, 42)
    Atomics.notify(workerData.cell, 0)
  }, 50)
}
