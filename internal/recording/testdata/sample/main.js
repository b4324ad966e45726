const { fork } = require('child_process')
const { Worker } = require('worker_threads')

async function load() {
  await null
  return Promise.resolve('loaded')
}
load()
  .catch(() => console.log('never'))
  .then((text) => console.log(text))
process.nextTick(() => console.log('tick'))

fork('helper.js').on('exit', () => new Worker('./helper.js').on('exit', serve))

function serve() {
  require('net').createServer().listen(0, '127.0.0.1')
  setInterval(function spare() {}, 60_000).unref()
  setImmediate(function block() {
    for (const until = Date.now() + 300; Date.now() < until; );
    console.log('blocked')
    setTimeout(() => process.kill(process.pid, 'SIGKILL'), 200)
  })
}
