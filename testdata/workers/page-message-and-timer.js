// Messages that come during a long task are queued as they come.
function job() {
  onmessage = () => (postMessage('a'), postMessage('b'))
  postMessage('ready')
}
const url = URL.createObjectURL(new Blob([`(${job})()`], { type: 'text/javascript' }))
const busy = setInterval(() => {}, 5000), done = () => clearInterval(busy)
const worker = new Worker(url)
worker.onmessage = ({ data }) => {
  console.log(data)
  if (data === 'ready') setTimeout(longTask, 50)
}
function longTask() {
  setTimeout(() => console.log('timer before'), 0)
  worker.postMessage('go')
  for (const end = Date.now() + 200; Date.now() < end; );
  setTimeout(() => (console.log('timer after'), done()), 0)
}
