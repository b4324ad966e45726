// A write hears that its response was destroyed, and a reader that a body cannot be decoded.
const http = require('http')

const server = http.createServer((request, response) => {
  if (request.url === '/encoded') return response.setHeader('content-encoding', 'gzip').end('not gzip')
  const hasRoom = response.write('x'.repeat(70000), (error) => console.log('write', error.code))
  console.log(hasRoom, response.writableNeedDrain)
  response.destroy()
})
server.listen(0, async () => {
  for (const path of ['/destroyed', '/encoded']) {
    await fetch(`http://localhost:${server.address().port}${path}`)
      .then((response) => response.text())
      .catch((error) => console.log(error.name, error.message, error.cause.code))
  }
  server.close()
})
