// The client waits until the server listens.
const { test } = require('node:test')
const assert = require('node:assert')
const fs = require('node:fs')
const http = require('node:http')
const { once } = require('node:events')
const dir = fs.mkdtempSync(require('node:os').tmpdir() + '/race-')

test('answers once it has started', async (t) => {
  fs.writeFileSync(dir + '/greeting', 'hello')
  const server = http.createServer()
  t.after(() => server.close())
  const socketPath = dir + '/socket'
  fs.readFile(dir + '/greeting', (error, text) => server.on('request', (_, out) => out.end(text)).listen(socketPath))
  await once(server, 'listening')
  const [response] = await once(http.get({ socketPath, agent: false }), 'response')
  await once(response.resume(), 'end')
  assert.strictEqual(response.statusCode, 200)
})
