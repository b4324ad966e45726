// What the events module checks, and how it copes with odd values.
const events = require('events')
const { EventEmitter } = events
const fresh = () => new EventEmitter()
show('capture', () => (events.captureRejections = 1))
show('default text', () => (events.defaultMaxListeners = 'x'))
show('default negative', () => (events.defaultMaxListeners = -1))
show('default NaN', () => (events.defaultMaxListeners = NaN))
show('max on object', () => events.setMaxListeners(1, {}))
show('max text', () => events.setMaxListeners('x'))
show('get max', () => events.getMaxListeners({}))
show('get max target', () => events.getMaxListeners(new EventTarget()))
show('get max signal', () => events.getMaxListeners(new AbortController().signal))
show('listeners of object', () => events.getEventListeners({}, 'x'))
show('listeners of text', () => events.getEventListeners('x'))
show('abort without signal', () => events.addAbortListener())
show('abort without listener', () => events.addAbortListener(new AbortController().signal, 1))
show('on options', () => events.on(fresh(), 'x', 1))
show('on mark', () => events.on(fresh(), 'x', { highWaterMark: 0 }))
show('on low mark', () => events.on(fresh(), 'x', { lowWaterMark: 'x' }))
show('on throw', () => events.on(fresh(), 'x').throw(1))
show(
  'on is an iterator',
  () =>
    Object.getPrototypeOf(events.on(fresh(), 'x')) ===
    Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}).prototype),
)
show('names', () => [fresh().on.name])
show('bare prototype', () => {
  const it = Object.create(EventEmitter.prototype)
  it.on('a', () => {})
  return it.eventNames()
})
show('removal of once', () => {
  const it = fresh(),
    seen = []
  function f() {}
  it.on('removeListener', (n, l) => seen.push(l === f))
  it.once('a', f).once('a', f)
  it.emit('a')
  return seen
})
show('remove all undefined', () =>
  fresh()
    .on('a', () => {})
    .removeAllListeners(undefined)
    .eventNames(),
)
show('error text', () => {
  try {
    fresh().emit('error', 'x')
  } catch (error) {
    return [`${error}`, Object.keys(error)]
  }
})
show('no events', () => {
  const it = fresh()
  it._events = undefined
  return [it.emit('a'), it.listeners('a'), it.listenerCount('a')]
})
show('init', () => {
  const init = events.init
  let n = 0
  events.init = function () {
    n++
    init.call(this)
  }
  fresh()
  events.init = init
  return n
})
show('printed', () => fresh().on('a', function f() {}))
show('then read once', () => {
  let n = 0
  new EventEmitter({ captureRejections: true })
    .on('a', () => ({
      get then() {
        n++
        return () => {}
      },
    }))
    .emit('a')
  return n
})
show('then throws', () => {
  const it = new EventEmitter({ captureRejections: true })
  it.on('error', (e) => console.log(e))
  return it
    .on('a', () => ({
      then() {
        throw 'bad'
      },
    }))
    .emit('a')
})
show('global capture', () => {
  events.captureRejections = true
  function Old() {}
  Old.prototype = Object.create(EventEmitter.prototype)
  new Old()
    .on('error', (e) => console.log(e))
    .on('a', () => Promise.reject('captured'))
    .emit('a')
  events.captureRejections = false
})
for (const args of [
  [{}, 'a'],
  [fresh(), 'a', null],
  [fresh(), 'a', { signal: 1 }],
])
  events.once(...args).catch((error) => console.log(error.code))

function show(name, act) {
  try {
    console.log(name, act())
  } catch (error) {
    console.log(name, error.name, error.code)
  }
}
