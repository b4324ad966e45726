// Two addresses share a port, a close cancels a listen, a captured rejection is answered, and fetch heeds Keep-Alive.
const http = require('http')
const events = require('events')
const { setTimeout: sleep } = require('timers/promises')
events.captureRejections = true

async function main() {
  const cancelled = http.createServer().on('listening', () => console.log('listens after all'))
  cancelled.listen(0, 'localhost').close()

  const server = http.createServer({ keepAliveTimeout: 2000 }, async (request) => {
    console.log(request.headersDistinct.cookie)
    throw new Error('in the handler')
  })
  await events.once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address()
  for (const ip of ['127.0.0.2', '0.0.0.0']) {
    const other = http.createServer().listen(port, ip)
    console.log(ip, await events.once(other, 'listening').then(() => 'listens', (error) => error.code))
    other.close()
  }

  server.on('connection', () => console.log('connection'))
  for (let i = 0; i < 2; i++) {
    const response = await fetch(`http://127.0.0.1:${port}`, { headers: [['cookie', 'a=1'], ['cookie', 'b=2']] })
    console.log(response.status, await response.text())
    await sleep(20)
  }
  http.get({ port, host: '127.0.0.1', headers: { cookie: ['a=1', 'b=2'] } }, (response) => response.resume().on('end', () => server.close()))
}
main()
