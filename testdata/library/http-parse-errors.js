// Each end refuses a malformed message as soon as it can tell.
const http = require('http')
const net = require('net')
const { once } = require('events')

const post = 'POST / HTTP/1.1\r\nHost: a\r\n'
const requests = [
  'hello\n',
  'GET / HTTP/1.1\nHost: a\n\n',
  'GET / HTTP/1.1\r\nHost: a\n\n',
  'GET x HTTP/1.1\r\nHost: a\r\n\r\n',
  `${post}Bad Name: 1\r\n\r\n`,
  `${post}Content-Length: x\r\n\r\n`,
  `${post}Content-Length: 1\r\nContent-Length: 2\r\n\r\nab`,
  `${post}Content-Length: 3\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n`,
  `${post}Transfer-Encoding: chunked\r\nContent-Length: 3\r\n\r\n0\r\n\r\n`,
  `${post}Transfer-Encoding: chunked\r\n\r\nzz\r\n\r\n`,
  `${post}Content-Length: 1\r\n\r\nabc`,
  `${post}Content-Length: 5\r\n\r\nab`,
]
const responses = ['hello', 'HTTP/1.1 200 OK\n\n', 'HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nhéllo']

async function main() {
  const server = http.createServer((request) => request.resume())
  await once(server.listen(0), 'listening')
  for (const text of requests) {
    net.connect(server.address().port).on('error', () => {}).resume().end(text)
    const [error, socket] = await once(server, 'clientError')
    console.log(error.code)
    socket.destroy()
  }
  server.close()

  for (const text of responses) {
    const other = net.createServer((socket) => socket.on('error', () => {}).once('data', () => socket.write(text)))
    await once(other.listen(0), 'listening')
    const [error] = await once(http.get({ port: other.address().port }, (response) => response.resume()), 'error')
    console.log(error.code, error.message)
    other.close()
  }
}
main()
