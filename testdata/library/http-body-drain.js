// A server runs ticks and microtasks after each piece of a body, before it finds that the request is over.
const http = require('http')
const server = http.createServer((req, res) => {
  console.log('request', req.complete)
  process.nextTick(() => console.log('tick', req.complete))
  Promise.resolve().then(() => console.log('microtask', req.complete))
  req.on('data', () => (console.log('data'), Promise.resolve().then(() => console.log('after data'))))
  req.on('end', () => (console.log('end'), res.end('answer')))
})
const send = (body) =>
  new Promise((done) => {
    const options = { host: '127.0.0.1', port: server.address().port, method: 'POST', agent: false }
    const req = http.request(options, (res) => {
      Promise.resolve().then(() => console.log('client microtask', res.complete))
      res.on('data', () => console.log('client data')).on('end', () => done(console.log('client end')))
    })
    req.end(body)
  })
server.listen(0, '127.0.0.1', async () => {
  await send()
  await send('body')
  server.close()
})
