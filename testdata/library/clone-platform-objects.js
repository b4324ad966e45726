// Which of the platform's objects can be cloned, and what the rules of transfer are.
function show(name, attempt) {
  try {
    console.log(name, String(attempt()))
  } catch (error) {
    console.log(name, 'throws', error.name)
  }
}
const tag = (value) => Object.prototype.toString.call(value)
const makers = {
  URL: () => new URL('http://a.test/'),
  URLSearchParams: () => new URLSearchParams('a=1'),
  EventTarget: () => new EventTarget(),
  subclass: () => new (class extends EventTarget {})(),
  Event: () => new Event('x'),
  AbortController: () => new AbortController(),
  AbortSignal: () => AbortSignal.abort(),
  Headers: () => new Headers(),
  Request: () => new Request('http://a.test/'),
  Response: () => new Response(),
  TextEncoder: () => new TextEncoder(),
  TextDecoder: () => new TextDecoder(),
  DOMException: () => new DOMException('text', 'AbortError'),
  tagged: () => ({ [Symbol.toStringTag]: 'Mine' }),
}
for (const [name, make] of Object.entries(makers)) show(name, () => tag(structuredClone(make())))
show('DOMException fields', () => structuredClone(new DOMException('text', 'AbortError')))
const buffer = new ArrayBuffer(4)
show('twice', () => structuredClone(buffer, { transfer: [buffer, buffer] }))
show('plain object', () => structuredClone(1, { transfer: [{}] }))
show('moved', () => [structuredClone(buffer, { transfer: [buffer] }).byteLength, buffer.byteLength])
show('detached', () => structuredClone(buffer))
show('moved again', () => structuredClone(1, { transfer: [buffer] }))
show('resizable', () => structuredClone(new ArrayBuffer(1, { maxByteLength: 8 })).maxByteLength)
show('deleted by a getter', () => Object.keys(structuredClone({ get a() { delete this.b }, b: 1 })))
const { port1, port2 } = new MessageChannel()
show('port', () => structuredClone(port1))
port2.close()
