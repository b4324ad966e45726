// fetch reaches the program's own server, keeps its connection, follows redirects and expands gzip.
const http = require('http')
let connections = 0
const server = http.createServer(async (req, res) => {
  let body = ''
  for await (const chunk of req) body += chunk
  console.log('server', connections, req.method, req.url, body, JSON.stringify(req.rawHeaders.slice(2)))
  if (req.url === '/old') res.writeHead(303, { location: '/new' }).end()
  else if (req.url === '/zip') res.setHeader('content-encoding', 'gzip').end(require('zlib').gzipSync('expanded'))
  else if (req.url === '/none') res.writeHead(204).end()
  else res.setHeader('set-cookie', ['a', 'b']).end('ok')
})
server.on('connection', () => connections++)
server.listen(0, '127.0.0.1', async () => {
  const base = `http://127.0.0.1:${server.address().port}`
  const show = async (path, init) => {
    const res = await fetch(base + path, init)
    console.log(res.status, res.redirected, res.url.slice(base.length), res.headers.getSetCookie(), res.body === null, await res.text())
  }
  await show('/a')
  await show('/b', { method: 'POST' })
  await show('/c', { method: 'PUT', body: new Blob(['x']).stream(), duplex: 'half' })
  await show('/old', { method: 'POST', body: 'sent' })
  await show('/old', { redirect: 'manual' })
  await show('/old', { redirect: 'error' }).catch((error) => console.log(error.message, error.cause.message))
  await show('/zip')
  await show('/none')
  server.close()
})
