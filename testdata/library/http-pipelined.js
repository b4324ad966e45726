// Responses to pipelined requests leave in the order of asking.
const server = require('http')
  .createServer((request, response) => {
    console.log('request', request.url, !!response.socket)
    response.on('finish', () => console.log('finish', request.url)).on('close', () => console.log('close', request.url))
    setTimeout(() => response.end(`<${request.url}>`), request.url === '/1' ? 60 : 1)
  })
  .listen(0, () => {
    let text = ''
    const socket = require('net')
      .connect(server.address().port, '127.0.0.1')
      .on('data', (data) => (text += data))
      .on('close', () => {
        console.log(text.match(/<.*?>/g))
        server.close()
      })
    socket.write(
      'GET /1 HTTP/1.1\r\nHost: a\r\n\r\nGET /2 HTTP/1.1\r\nHost: a\r\n\r\nGET /3 HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n',
    )
  })
