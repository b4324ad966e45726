// An upgrade or a tunnel hands the socket over, with the bytes that followed the head.
const http = require('http')
const server = http.createServer((req, res) => res.end('plain ' + req.upgrade))
const take = (status) => (req, socket, head) => {
  console.log('server', req.method, req.url, req.upgrade, head.length)
  socket.write(`HTTP/1.1 ${status}\r\nConnection: Upgrade\r\nUpgrade: echo\r\n\r\nearly`)
  socket.on('data', (data) => socket.end(String(data).toUpperCase()))
}
const ask = (event, options) =>
  new Promise((done) => {
    const req = http.request({ host: '127.0.0.1', port: server.address().port, agent: false, ...options })
    req.on(event, (res, socket, head) => {
      console.log(event, res.statusCode, String(head))
      process.nextTick(() => console.log('tick'))
      socket.on('data', (data) => console.log('client', String(data))).on('close', done).write('late')
    })
    req.on('response', (res) => res.on('data', (data) => console.log(String(data))).on('end', done))
    req.end()
  })
server.listen(0, '127.0.0.1', async () => {
  const headers = { Connection: 'Upgrade', Upgrade: 'echo' }
  await ask('upgrade', { headers })
  server.on('upgrade', take('101 Switching Protocols')).on('connect', take('200 OK'))
  await ask('upgrade', { headers })
  await ask('connect', { method: 'CONNECT', path: 'inner:80' })
  server.close(() => console.log('closed'))
})
