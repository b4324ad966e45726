// The built-in methods of URL, URLSearchParams and Headers ignore a subclass's overrides, and check their arguments.
function show(name, attempt) {
  try {
    console.log(name, String(attempt()))
  } catch (error) {
    console.log(name, 'throws', error.name, String(error.code))
  }
}
function spied(Base, ...args) {
  const calls = []
  class Spy extends Base {}
  for (const key of Reflect.ownKeys(Base.prototype)) {
    const { value, get, set } = Object.getOwnPropertyDescriptor(Base.prototype, key)
    const note = (method) => function (...given) {
      calls.push(String(key))
      return method.apply(this, given)
    }
    if (key === 'constructor' || (typeof key === 'symbol' && key !== Symbol.iterator)) continue
    Object.defineProperty(Spy.prototype, key, get ? { get: note(get), set } : { value: note(value) })
  }
  return [new Spy(...args), calls]
}
show('params', () => {
  const [params, calls] = spied(URLSearchParams, 'a=1')
  params.set('b', 2)
  params.forEach(() => {})
  Array.from(params.keys())
  Array.from(params.values())
  return calls
})
show('url', () => {
  const [url, calls] = spied(URL, 'http://a.test/')
  url.hash = 'x'
  url.toJSON()
  url.toString()
  url.searchParams.append('a', 1)
  return calls
})
show('headers', () => {
  const [headers, calls] = spied(Headers, { a: 1 })
  headers.append('a', 2)
  headers.has('a')
  headers.forEach(() => {})
  Array.from(headers.keys())
  return calls
})
const params = new URLSearchParams('a=1')
for (const method of ['append', 'set', 'get', 'getAll', 'has', 'delete', 'forEach']) show(method, () => params[method]())
show('append one', () => params.append('a'))
show('no url', () => new URL())
show('no canParse', () => URL.canParse())
show('bad url', () => new URL('nothing'))
show('short pair', () => new URLSearchParams([['a']]))
show('text pair', () => new URLSearchParams(['ab']))
show('null', () => new URLSearchParams(null))
show('iterator', () => params.keys())
show('bad header name', () => new Headers().set('a b', 1))
show('bad header value', () => new Headers().set('a', 'b\nc'))
show('cookies', () => [...new Headers([['set-cookie', 'a'], ['Set-Cookie', 'b']])].join('|'))
show('bad status', () => new Response('', { status: 99 }))
show('text type', () => new Response('a').headers.get('content-type'))
show('body on GET', () => new Request('http://a.test/', { body: 'a' }))
show('request signal', () => new Request('http://a.test/').signal.aborted)
show('own keys', () => Object.keys(new Response()).length + Object.keys(new Request('http://a.test/')).length)
