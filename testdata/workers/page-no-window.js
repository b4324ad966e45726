// A Worker's global object is no window.
function job() {
  postMessage([typeof window, typeof document, typeof alert, typeof localStorage, typeof importScripts, typeof fetch].join())
  postMessage([self === globalThis, String(self), self instanceof WorkerGlobalScope, JSON.stringify(name), typeof performance.now()].join())
  postMessage('done')
}
const url = URL.createObjectURL(new Blob([`(${job})()`], { type: 'text/javascript' }))
const busy = setInterval(() => {}, 5000), done = () => clearInterval(busy)
const worker = new Worker(url)
worker.onmessage = ({ data }) => (data === 'done' ? done() : console.log(data))
