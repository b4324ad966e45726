// A Worker has its own ticks, microtasks and phases, and its script runs in poll: immediates come first.
const { Worker, isMainThread, parentPort } = require('worker_threads')
if (isMainThread) {
  const worker = new Worker(__filename)
  worker.on('message', (message) => console.log(message))
  worker.on('exit', (code) => console.log('exit', code))
} else {
  const say = (text) => parentPort.postMessage(text)
  setTimeout(() => say('timeout'), 0)
  setImmediate(() => say('immediate'))
  Promise.resolve().then(() => say('promise'))
  process.nextTick(() => say('tick'))
  process.on('beforeExit', () => say('beforeExit'))
  process.on('exit', () => say('exit listener'))
  say('script')
}
