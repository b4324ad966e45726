// A Worker starts only once the page's loop is free to load its script.
function job() {
  postMessage(Date.now())
}
const url = URL.createObjectURL(new Blob([`(${job})()`], { type: 'text/javascript' }))
const busy = setInterval(() => {}, 5000), done = () => clearInterval(busy)
const worker = new Worker(url)
worker.onmessage = ({ data }) => (console.log('started after the task:', data >= freeAt), done())
const freeAt = Date.now() + 300
while (Date.now() < freeAt);
