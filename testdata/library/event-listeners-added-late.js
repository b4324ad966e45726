// Which listeners that are added during a dispatch hear it, and which of several alike an emitter removes.
const { EventEmitter } = require('events')
const target = new EventTarget()
const listen = (name, then) =>
  target.addEventListener('a', () => { console.log(name); then?.() }, { once: true })
listen('first', () => {
  listen('late', () => listen('later'))
  target.addEventListener('b', () => console.log('never'))
})
listen('second', () => listen('from second', () => listen('from that', () => listen('by the last'))))
target.dispatchEvent(new Event('a'))
console.log('again')
target.dispatchEvent(new Event('a'))

const emitter = new EventEmitter()
const f = () => console.log('f')
const g = () => console.log('g')
emitter.on('a', f).once('a', g).once('a', f).on('a', g).on('a', Object.assign(() => console.log('h'), { x: 1, listener: f }))
for (const gone of [f, g, f, () => {}]) console.log(emitter.off('a', gone).listeners('a').map((it) => it.name).join())
emitter.emit('a')

const { port1, port2 } = new MessageChannel()
const events = []
port1.onmessage = (event) => {
  console.log(event.data, event.mine, event.cancelBubble, event.composedPath().length)
  event.mine = true
  event.stopPropagation()
  if (events.push(event) === 2) console.log(events[0] !== event, events[0].data), port1.close()
}
port2.postMessage(1)
port2.postMessage(2)
