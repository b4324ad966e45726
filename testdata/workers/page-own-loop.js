// A Worker has its own tasks and microtasks, and messages wait for its script.
function job() {
  onmessage = ({ data }) => {
    postMessage(`got ${data}`)
    Promise.resolve().then(() => postMessage(`then ${data}`))
  }
  setTimeout(() => postMessage('timeout 0'), 0)
  setTimeout(() => postMessage('done'), 100)
  queueMicrotask(() => postMessage('microtask'))
  postMessage('script')
}
const url = URL.createObjectURL(new Blob([`(${job})()`], { type: 'text/javascript' }))
const busy = setInterval(() => {}, 5000), done = () => clearInterval(busy)
const worker = new Worker(url)
worker.onmessage = ({ data }) => (data === 'done' ? done() : console.log(data))
worker.postMessage(1)
worker.postMessage(2)
console.log('posted')
