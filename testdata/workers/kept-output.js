// With stdout: true the parent reads a Worker's output as a stream.
const { Worker, isMainThread } = require('worker_threads')
if (isMainThread) {
  let text = ''
  const worker = new Worker(__filename, { stdout: true })
  worker.stdout.on('data', (chunk) => (text += chunk)).on('end', () => console.log(JSON.stringify(text)))
} else {
  console.log('a')
  console.log('b')
}
