// Which async context the listeners for uncaught errors and for messages see, and when a late handler is reported.
const { AsyncLocalStorage } = require('async_hooks')
const store = new AsyncLocalStorage()
const say = (text) => console.log(text, store.getStore())
const fail = (text) => () => {
  throw new Error(text)
}
process.on('uncaughtException', (error) => say(error.message))
process.on('unhandledRejection', () => console.log('unhandled'))
process.on('rejectionHandled', () => console.log('handled'))
const steps = [
  () => setImmediate(fail('immediate')),
  () => process.nextTick(fail('tick')),
  () => queueMicrotask(fail('microtask')),
  () => {
    const late = Promise.reject(new Error('late'))
    setImmediate(() => setImmediate(() => late.catch(() => {})))
  },
  () => console.log('next timer'),
  () => {
    const { port1, port2 } = new MessageChannel()
    port1.onmessage = () => {
      say('message')
      port1.close()
    }
    port2.postMessage(1)
  },
]
function next(index) {
  if (index === steps.length) return
  setTimeout(next, 40, index + 1)
  store.run(index, steps[index])
}
setTimeout(next, 1, 0)
