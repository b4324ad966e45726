// Deno's global object hears of the start, of errors and of the end.
for (const type of ['load', 'beforeunload', 'unload', 'error', 'unhandledrejection']) {
  addEventListener(type, (event) => {
    console.log(type, event.constructor.name, event.cancelable, event.message, event.reason?.message)
    Promise.resolve().then(() => console.log('job of', type))
    process.nextTick(() => console.log('tick of', type))
    if (type !== 'beforeunload') event.preventDefault()
  })
}
process.on('beforeExit', () => console.log('beforeExit'))
process.on('exit', () => console.log('exit'))
Promise.resolve().then(() => console.log('job'))
setImmediate(() => console.log('immediate'))
setTimeout(() => {
  Promise.resolve().then(() => console.log('job of the timer'))
  throw new Error('thrown')
}, 60)
setTimeout(() => Promise.reject(new Error('rejected')), 120)
