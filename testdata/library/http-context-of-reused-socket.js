// A response comes in the async context of its own request, whoever opened the connection.
const http = require('http')
const { AsyncLocalStorage } = require('async_hooks')
const storage = new AsyncLocalStorage()
const agent = new http.Agent({ keepAlive: true, maxSockets: 1 })

const ask = (name) =>
  new Promise((resolve) => {
    const show = (event) => console.log(name, event, storage.getStore())
    storage.run(name, () => {
      const request = http.get({ port: server.address().port, agent }, (response) => {
        show('response')
        response.on('data', () => show('data')).on('end', () => resolve(show('end')))
      })
      request.on('socket', () => show('socket'))
    })
  })

const server = http.createServer((_, response) => response.end('a'))
server.listen(0, async () => {
  await ask('first')
  await ask('reused')
  await Promise.all([ask('ahead'), ask('queued')])
  agent.destroy()
  server.close()
})
