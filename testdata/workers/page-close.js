// close lets the task and its microtasks finish, and nothing after them.
function job() {
  onmessage = ({ data }) => postMessage(data)
  setTimeout(() => postMessage('never'), 0)
  close()
  Promise.resolve().then(() => postMessage('microtask'))
  postMessage('after close')
}
const url = URL.createObjectURL(new Blob([`(${job})()`], { type: 'text/javascript' }))
const busy = setInterval(() => {}, 5000), done = () => clearInterval(busy)
const worker = new Worker(url)
worker.onmessage = ({ data }) => (data === 'done' ? done() : console.log(data))
worker.postMessage('never')
worker.addEventListener('message', () => setTimeout(done, 100))
