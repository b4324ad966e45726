// The ticks and microtasks around the events that end an HTTP exchange.
const http = require('http')
const watch = (name, it, ...types) =>
  types.forEach((type) =>
    it.on(type, () => {
      console.log(name, type)
      process.nextTick(() => {
        console.log(' tick', name, type)
        process.nextTick(() => console.log('  tick 2', name, type))
      })
      Promise.resolve().then(() => console.log(' microtask', name, type))
    }),
  )
const server = http.createServer((request, response) => {
  watch('server request', request, 'end', 'close')
  watch('server response', response, 'prefinish', 'finish', 'close')
  if (request.method === 'POST') request.resume().on('end', () => response.end('b'))
  else response.end('a')
})
const ask = (options) =>
  new Promise((resolve) => {
    console.log('---', options)
    const request = http.request({ port: server.address().port, host: '127.0.0.1', ...options }, (response) => {
      watch('client response', response, 'data', 'end', 'close')
      response.on('close', () => setTimeout(resolve, 30))
    })
    watch('client request', request, 'socket', 'finish', 'close')
    request.end(options.method && 'body')
  })
server.listen(0, async () => {
  await ask({})
  await ask({ method: 'POST' })
  await ask({ agent: false })
  server.close()
})
