// What the ways to send a message refuse, and what arrives.
function show(name, attempt) {
  try {
    console.log(name, String(attempt()))
  } catch (error) {
    console.log(name, 'throws', error.name)
  }
}
const { port1, port2 } = new MessageChannel()
const extra = new MessageChannel()
show('nothing', () => port1.postMessage())
show('window nothing', () => postMessage())
show('bad origin', () => postMessage(1, 'nowhere'))
show('itself', () => port1.postMessage(1, [port1]))
show('null in list', () => port1.postMessage(1, [null]))
show('unlisted', () => port1.postMessage(extra.port1))
show('node', () => port1.postMessage(document.body))
show('new port', () => new MessagePort())
show('no name', () => new BroadcastChannel())
show('listed', () => port1.postMessage(extra.port1, [extra.port1]))
show('again', () => port1.postMessage(1, [extra.port1]))
port2.onmessage = ({ data, ports }) => console.log(data === ports[0], data === extra.port1, Object.isFrozen(ports))
show('no microtask', () => queueMicrotask())
show('no report', () => reportError())
show('no frame to cancel', () => cancelAnimationFrame())
