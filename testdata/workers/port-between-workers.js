// A transferred port takes its unread messages along, and closes when its thread ends.
const { Worker, isMainThread, parentPort, workerData } = require('worker_threads')
if (isMainThread) {
  const { port1, port2 } = new MessageChannel()
  port1.postMessage('early')
  new Worker(__filename, { workerData: { port: port1, asks: true }, transferList: [port1] })
    .on('message', (message) => console.log(message))
  const second = new Worker(__filename, { workerData: {} })
  second.postMessage(port2, [port2])
} else {
  const heard = []
  if (workerData.asks) {
    workerData.port.postMessage('later')
    workerData.port.on('message', (message) => heard.push(message))
    workerData.port.on('close', () => parentPort.postMessage(heard))
  } else {
    parentPort.once('message', (port) => {
      port.on('message', (message) => {
        port.postMessage(message.toUpperCase())
        if (message === 'later') port.unref()
      })
    })
  }
}
