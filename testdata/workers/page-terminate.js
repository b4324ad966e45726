// terminate drops the messages that have not been delivered, and stops a loop.
function job() {
  postMessage('first')
  postMessage('never')
  while (Date.now());
}
const url = URL.createObjectURL(new Blob([`(${job})()`], { type: 'text/javascript' }))
const busy = setInterval(() => {}, 5000), done = () => clearInterval(busy)
const worker = new Worker(url)
worker.onmessage = ({ data }) => {
  console.log(data)
  for (const end = Date.now() + 50; Date.now() < end; );
  worker.terminate()
  setTimeout(done, 100)
}
