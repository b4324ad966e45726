// An agent lends its sockets in turn, keeps them for later requests, and says which it holds.
const http = require('http')
let connections = 0
const server = http.createServer((req, res) => {
  console.log('server', req.url, req.headers.connection, connections)
  res.end(req.url)
})
server.on('connection', () => connections++)
const count = (lists) => Object.values(lists).reduce((n, list) => n + list.length, 0)
const get = (agent, path) =>
  new Promise((done) => {
    const req = http.get({ host: '127.0.0.1', port: server.address().port, path, agent }, (res) => {
      res.resume().on('end', () => setTimeout(done, 20))
    })
    req.on('socket', () => console.log('socket', path))
  })
server.listen(0, '127.0.0.1', async () => {
  const agent = new http.Agent({ keepAlive: true, maxSockets: 1 })
  const state = () => console.log('held', count(agent.sockets), count(agent.requests), count(agent.freeSockets))
  const all = Promise.all(['/a', '/b', '/c'].map((path) => get(agent, path)))
  state()
  await all
  state()
  await get(agent, '/d')
  agent.destroy()
  await get(new http.Agent({ maxSockets: 1 }), '/limited')
  await get(false, '/alone')
  function Own() {
    http.Agent.call(this)
  }
  require('util').inherits(Own, http.Agent)
  Own.prototype.createConnection = (options, done) => {
    setImmediate(() => done(null, require('net').connect(options.port, options.host)))
  }
  await get(new Own(), '/own')
  server.close(() => console.log('closed'))
})
