// What a port can transfer, and its emitter methods.
const { MessageChannel, MessagePort, receiveMessageOnPort } = require('worker_threads')
const { port1, port2 } = new MessageChannel()
const spare = () => new MessageChannel().port1
const buffer = new ArrayBuffer(1)
for (const [name, ...args] of [
  ['nothing'],
  ['number list', 1, 5],
  ['text list', 1, 'x'],
  ['null list', 1, null],
  ['bad transfer', 1, { transfer: 5 }],
  ['null transfer', 1, { transfer: null }],
  ['empty options', 1, {}],
  ['set', 1, new Set([new ArrayBuffer(1)])],
  ['plain object', 1, [{}]],
  ['null item', 1, [null]],
  ['itself', 1, [port1]],
  ['buffer twice', 1, [buffer, buffer]],
  ['unlisted port', spare()],
  ['shared', 1, [new SharedArrayBuffer(1)]],
  ['function', () => {}, [buffer]],
])
  show(name, () => port1.postMessage(...args))
show('kept', () => buffer.byteLength)
show('receive', () => receiveMessageOnPort({}))
show('construct', () => new MessagePort())
while (receiveMessageOnPort(port2));
show('emit', () => [
  port1.emit('x', 1),
  port1.on('x', (v) => console.log('on', v.type ?? v)).eventNames(),
  port1.addEventListener('x', (e) => console.log(e.type, e.detail)),
  port1.emit('x', 2),
  port1.listenerCount('x'),
])
show('dispatch', () => port1.dispatchEvent(new Event('x')))
show('emit message', () => {
  const port = spare()
  port.addEventListener('message', (e) => console.log(e.constructor.name, e.data), { once: true })
  return port.emit('message', 3)
})
show('emit number', () => port1.emit(1))
show('max', () => [port1.getMaxListeners(), port1.setMaxListeners(3), port1.getMaxListeners()])
show('bad listener', () => port1.on('y', 1))
const inner = new MessageChannel()
inner.port1.postMessage('early')
inner.port2.on('close', (value) => console.log('old end closed', value.type))
port1.postMessage({ port: inner.port2 }, [inner.port2])
inner.port2.postMessage('lost')
show('again', () => port1.postMessage(1, [inner.port2]))
port2.onmessage = ({ data, ports }) => {
  console.log(data.port === inner.port2, data.port === ports[0], data.port instanceof MessagePort)
  inner.port1.on('message', (text) => {
    console.log(text)
    inner.port1.close()
    port1.close()
  })
  data.port.on('message', (text) => {
    console.log(text)
    data.port.postMessage('reply')
  })
}

function show(name, act) {
  try {
    console.log(name, act())
  } catch (error) {
    console.log(name, error.name, error.code)
  }
}
