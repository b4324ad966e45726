// It splits the bytes at line ends.
const { test } = require('node:test')
const assert = require('node:assert')
const net = require('node:net')
const { once } = require('node:events')
const { setTimeout: sleep } = require('node:timers/promises')

test('gets two messages', async () => {
  const server = net.createServer(async (socket) => {
    socket.write('{"n":1}\n')
    await sleep(20)
    socket.end('{"n":2}\n')
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const chunks = []
  const client = net.connect(server.address().port, '127.0.0.1').on('data', (chunk) => chunks.push(`${chunk}`))
  await once(client, 'close')
  server.close()
  const messages = chunks.join('').trim().split('\n')
  assert.deepStrictEqual(messages.map((text) => JSON.parse(text).n), [1, 2])
})
