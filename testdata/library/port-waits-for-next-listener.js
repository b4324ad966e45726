// On Node, a port stops when its last listener goes, and its messages wait for the next.
const { port1, port2 } = new MessageChannel()
port1.once('message', (message) => console.log('first listener', message))
port2.postMessage(1)
port2.postMessage(2)
setTimeout(() => port2.postMessage(3), 20)
setTimeout(() => {
  port1.on('message', (message) => {
    console.log('second listener', message)
    if (message === 4) port1.close()
  })
  port2.postMessage(4)
}, 50)
