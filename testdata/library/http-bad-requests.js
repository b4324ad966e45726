// What a server answers to requests that are malformed, old, or too slow.
const http = require('http')
const net = require('net')
const options = { headersTimeout: 40, requestTimeout: 60, connectionsCheckingInterval: 20 }
const server = http.createServer(options, (req, res) => {
  res.sendDate = false
  if (req.url !== '/slow') return res.end(req.httpVersion + req.headers['user-agent'] + req.headers.accept)
  res.setTimeout(20, () => res.end('timed out'))
})
const send = (text) =>
  new Promise((done) => {
    let answer = ''
    const socket = net.connect(server.address().port, '127.0.0.1', () => socket.write(text))
    socket.on('data', (data) => (answer += data))
    socket.on('close', () => done(console.log(JSON.stringify(answer.replace(/Date: .*\r\n/, '')))))
  })
server.listen(0, '127.0.0.1', async () => {
  await send('nonsense\r\n\r\n')
  await send('GET / HTTP/1.1\r\n\r\n')
  await send('GET / HTTP/1.0\r\nUser-Agent: a\r\nUser-Agent: b\r\nAccept: c\r\nAccept: d\r\n\r\n')
  await send(`GET / HTTP/1.1\r\nLong: ${'x'.repeat(20000)}\r\n\r\n`)
  await send('GET /slow HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n')
  await send('GET / HTTP/1.1\r\nHost')
  server.on('clientError', (error, socket) => socket.end(error.code))
  await send('nonsense\r\n\r\n')
  server.close()
})
