// Node 26 sends the writes of one go as one chunk. A fetched body gives all that has come since its last read.
const http = require('http')
const { once } = require('events')
const { setTimeout: sleep } = require('timers/promises')

const server = http.createServer(async (request, response) => {
  response.flushHeaders()
  for (const letters of ['ab', 'c', 'd', 'e']) {
    await sleep(40)
    for (const letter of letters) response.write(letter)
  }
  await sleep(200)
  response.write('f')
  response.end('g')
})
server.listen(0, async () => {
  const url = `http://localhost:${server.address().port}`
  const [response] = await once(http.get(url), 'response')
  const chunks = []
  await once(response.on('data', (chunk) => chunks.push(chunk)), 'end')
  console.log(chunks.join())
  for await (const chunk of (await fetch(url)).body) {
    console.log(`${Buffer.from(chunk)}`)
    if (chunk[0] === 97) await sleep(220)
  }
  server.close()
})
