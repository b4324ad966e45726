// A request that has been answered is not aborted with its connection, and a handler's throw spoils that connection.
const http = require('http')
const { once } = require('events')
process.on('uncaughtException', (error) => console.log('uncaught', error.message))

const server = http.createServer((request, response) => {
  request.on('aborted', () => console.log('aborted'))
  if (request.url === '/big') return response.writeHead(413, { connection: 'close' }).end()
  setTimeout(() => response.end(), 5)
  if (request.url === '/throw') throw new Error('in the handler')
})
server.listen(0, async () => {
  for (const path of ['/big', '/throw', '/', '/']) {
    const request = http.request({ port: server.address().port, path, method: path === '/big' ? 'POST' : 'GET' })
    if (path === '/big') request.write('more is to come')
    else request.end()
    const [response] = await once(request, 'response')
    console.log(path, response.resume().statusCode)
    await once(request, 'close')
  }
  server.close()
})
