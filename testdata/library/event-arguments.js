// What events, targets and signals accept, and the order in which they read their options.
function show(name, attempt) {
  try {
    console.log(name, String(attempt()))
  } catch (error) {
    console.log(name, 'throws', error.name, String(error.code))
  }
}
function reads(use) {
  const seen = []
  use(new Proxy({}, { get: (_, key) => void (typeof key === 'string' && seen.push(key)) }))
  return seen.join()
}
const target = new EventTarget()
const listener = () => {}
show('add reads', () => reads((options) => target.addEventListener('x', listener, options)))
show('add null reads', () => reads((options) => target.addEventListener('x', null, options)))
show('remove reads', () => reads((options) => target.removeEventListener('x', listener, options)))
show('Event reads', () => reads((init) => new Event('x', init)))
show('CustomEvent reads', () => reads((init) => new CustomEvent('x', init)))
show('inherited init', () => new CustomEvent('x', Object.create({ bubbles: true, detail: 3 })).detail)
show('no type', () => new Event())
show('no custom type', () => new CustomEvent())
show('symbol type', () => new Event(Symbol()))
show('number init', () => new Event('x', 1).type)
show('null init', () => new Event('x', null).type)
show('null signal', () => target.addEventListener('x', listener, { signal: null }))
show('object signal', () => target.addEventListener('x', listener, { signal: {} }))
show('text listener', () => target.addEventListener('x', 'text'))
show('number options', () => target.addEventListener('x', listener, 1))
show('add one argument', () => target.addEventListener('x'))
show('remove one argument', () => target.removeEventListener('x'))
show('remove text', () => target.removeEventListener('x', 'text'))
show('dispatch nothing', () => target.dispatchEvent())
show('dispatch object', () => target.dispatchEvent({ type: 'x' }))
show('foreign this', () => target.addEventListener.call({}, 'x', listener))
show('foreign getter', () => Object.create(Event.prototype).type)
show('lengths', () => [Event, CustomEvent, target.addEventListener, target.removeEventListener].map((it) => it.length))
show('own keys', () => Object.keys(new Event('x')))
show('json', () => JSON.stringify(new CustomEvent('x')))
show('for in', () => {
  const keys = []
  for (const key in new CustomEvent('x')) keys.push(key)
  return ['type', 'detail', 'preventDefault', 'AT_TARGET'].map((key) => keys.includes(key))
})
show('constant', () => JSON.stringify(Object.getOwnPropertyDescriptor(Event, 'NONE')))
show('message fields', () => new MessageEvent('x', { origin: 1, data: 0 }).origin === '1')
show('new signal', () => new AbortSignal())
show('any of a number', () => AbortSignal.any(1))
show('any of objects', () => AbortSignal.any([{}]))
show('negative timeout', () => AbortSignal.timeout(-1))
show('no timeout', () => AbortSignal.timeout())
show('legacy codes', () => [DOMException.NOT_FOUND_ERR, DOMException.INUSE_ATTRIBUTE_ERR, DOMException.URL_MISMATCH_ERR, DOMException.DOMSTRING_SIZE_ERR, new DOMException().DATA_CLONE_ERR])
