// A module Worker can await, and a Worker can start another and import scripts.
function job() {
  importScripts('data:text/javascript,var imported = 7')
  postMessage(imported)
  onmessage = ({ data }) => {
    new Worker(data, { type: 'module', name: 'inner' }).onmessage = ({ data }) => (postMessage(data), postMessage('done'))
  }
}
const url = URL.createObjectURL(new Blob([`(${job})()`], { type: 'text/javascript' }))
const busy = setInterval(() => {}, 5000), done = () => clearInterval(busy)
const inner = 'data:text/javascript,postMessage(await Promise.resolve(name))'
const worker = new Worker(url)
worker.onmessage = ({ data }) => (data === 'done' ? done() : console.log(data))
worker.postMessage(inner)
