// What fetch sends, what it makes of the answer, and that a body that nobody reads holds the server up.
const http = require('http')
const { setTimeout: sleep } = require('timers/promises')

const server = http.createServer((request, response) => {
  if (request.url !== '/big') {
    console.log(Object.keys(request.headers).join(), request.headers['accept-encoding'])
    return response.writeHead(999).end()
  }
  let left = 200
  const pour = () => {
    while (left-- > 0) if (!response.write(Buffer.alloc(100000))) return response.once('drain', pour)
    response.end(() => console.log('sent'))
  }
  pour()
})
server.listen(0, async () => {
  const url = `http://localhost:${server.address().port}`
  for (const init of [{ headers: { b: '1', a: '2', range: 'bytes=0-1' } }, { cache: 'no-store' }, { headers: { 'if-none-match': 'a' } }]) {
    console.log((await fetch(url, init)).status)
  }
  console.log((await fetch(url, { method: 'patch' })).status)
  const response = await fetch(`${url}/big`)
  try {
    response.headers.set('a', 'b')
  } catch (error) {
    console.log(error.name, error.message)
  }
  await sleep(300)
  console.log('reading')
  console.log((await response.arrayBuffer()).byteLength)
  server.close()
})
