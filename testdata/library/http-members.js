// The tables, checks and addresses of http and net.
const http = require('http'),
  net = require('net')
console.log(JSON.stringify(http.STATUS_CODES))
console.log(http.METHODS.join())
const server = http
  .Server((request, response) => {
    show('name', () => response.setHeader('a b', 1))
    show('value', () => response.setHeader('a', 'x\ny'))
    show('get', () => response.getHeader(1))
    show('status', () => response.writeHead(5))
    show('null', () => response.write(null))
    console.log(
      request.headers['user-agent'],
      request.httpVersion,
      request.httpVersionMajor,
      request.trailers,
      request.socket.remoteAddress,
      request.socket.remoteFamily,
      request.socket.localAddress,
    )
    response.writeHead(200, ['x-a', '1', 'x-b', '2']).end()
  })
  .listen(0, () => {
    const { port } = server.address()
    show('path', () => http.get({ port, path: '/a b' }))
    show('method', () => http.get({ port, method: 'a b' }))
    show('host', () => http.get({ port, host: 1 }))
    show('timeout', () => new net.Socket().setTimeout(-1))
    show('no port', () => net.connect())
    http.get({ port, host: '127.0.0.1', agent: false, auth: 'a:b' }, (response) => {
      console.log(response.headers['x-b'], response.socket.remoteAddress)
      response.resume()
      server.close()
    })
  })

function show(name, act) {
  try {
    console.log(name, act())
  } catch (error) {
    console.log(name, error.name, error.code)
  }
}
