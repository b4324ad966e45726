// A buffer and a port move to the Worker, the port with its unread messages.
function job() {
  onmessage = ({ data, ports: [port] }) => {
    port.postMessage(`${data.bytes} ${data.when.get(1).getTime()}`)
    port.onmessage = ({ data }) => port.postMessage(data.toUpperCase())
  }
}
const url = URL.createObjectURL(new Blob([`(${job})()`], { type: 'text/javascript' }))
const busy = setInterval(() => {}, 5000), done = () => clearInterval(busy)
const worker = new Worker(url)
const { port1, port2 } = new MessageChannel(), bytes = new Uint8Array([1, 2])
port1.postMessage('early')
worker.postMessage({ bytes, when: new Map([[1, new Date(5)]]) }, [bytes.buffer, port2])
port1.postMessage('later')
console.log(bytes.length)
try {
  worker.postMessage(job)
} catch (error) {
  console.log(error.name)
}
port1.onmessage = ({ data }) => (console.log(data), data === 'LATER' && done())
