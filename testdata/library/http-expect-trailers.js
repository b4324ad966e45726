// Interim responses come before the real one, and trailers after its body.
const http = require('http')
const server = http.createServer((req, res) => {
  console.log('request', req.headers.expect)
  req.on('data', (data) => console.log('body', String(data)))
  req.on('end', () => {
    res.writeProcessing()
    res.writeHead(200, { Trailer: 'Sum' })
    console.log(res.getHeader('trailer'), res.headersSent)
    res.addTrailers({ Sum: '7' })
    res.end('done')
  })
})
server.listen(0, '127.0.0.1', () => {
  const options = { host: '127.0.0.1', port: server.address().port, method: 'POST', agent: false }
  const req = http.request({ ...options, headers: { Expect: '100-continue' } })
  req.on('continue', () => (console.log('continue'), req.end('sent')))
  req.on('information', (info) => console.log('information', info.statusCode))
  req.on('response', (res) => {
    res.resume().on('end', () => {
      console.log(res.statusCode, res.trailers.sum)
      http.request({ ...options, headers: { Expect: 'more' } }, (res) => {
        console.log(res.resume().statusCode)
        server.close()
      }).end()
    })
  })
})
