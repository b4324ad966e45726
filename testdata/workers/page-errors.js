// An error goes to the Worker's own listeners, then to its Worker object, then to the page. The Worker lives on.
function job() {
  onerror = (message) => message.includes('first')
  onmessage = ({ data }) => {
    if (data !== 'done') throw new RangeError(data)
    Promise.reject(new Error('not passed on'))
    setTimeout(() => postMessage('done'), 50)
  }
}
const url = URL.createObjectURL(new Blob([`(${job})()`], { type: 'text/javascript' }))
const busy = setInterval(() => {}, 5000), done = () => clearInterval(busy)
const worker = new Worker(url)
worker.onmessage = ({ data }) => (data === 'done' ? done() : console.log(data))
worker.onerror = (event) => {
  console.log('worker object', event.message, event.error, event.constructor.name)
  if (event.message.includes('second')) event.preventDefault()
  worker.postMessage(next.shift())
}
onerror = (message, file, line, column, error) => (console.log('page', message, error), true)
const next = ['third', 'done']
worker.postMessage('first')
worker.postMessage('second')
