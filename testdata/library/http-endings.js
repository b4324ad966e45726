// The events of both sides when an exchange is cut short, by either side and at each stage.
const http = require('http')
let log, handle
const watch = (side, name, it, ...types) =>
  types.forEach((type) =>
    it.on(type, (error) => log[side].push(`${name}.${type}${error && error.code ? `:${error.code}` : ''}`)),
  )
const server = http.createServer((request, response) => {
  watch('server', 'request', request, 'aborted', 'error', 'end', 'close')
  watch('server', 'response', response, 'finish', 'error', 'close')
  handle(request, response)
})
const cases = {
  'server destroys at once': [(request, response) => response.destroy()],
  'server destroys midway': [
    (request, response) => {
      response.write('a')
      setTimeout(() => response.destroy(), 20)
    },
  ],
  'server destroys the request': [(request) => request.destroy()],
  'client destroys at once': [() => {}, (request) => request.destroy()],
  'client destroys while it waits': [() => {}, (request) => setTimeout(() => request.destroy(), 40)],
  'client destroys with an error': [
    () => {},
    (request) => setTimeout(() => request.destroy(Object.assign(new Error(), { code: 'MINE' })), 40),
  ],
  'client aborts while it waits': [() => {}, (request) => setTimeout(() => request.abort(), 40)],
  'client destroys midway': [
    (request, response) => response.write('a'),
    (request) => request.on('response', () => request.destroy()),
  ],
  'client destroys the response': [
    (request, response) => response.write('a'),
    (request) => request.on('response', (it) => it.destroy()),
  ],
  'client times out': [() => {}, (request) => request.setTimeout(30, () => request.destroy())],
  'server writes after the end': [(request, response) => response.end('a').write('b')],
  'server ends twice': [
    (request, response) => response.end('a').end((error) => log.server.push(`again:${error && error.code}`)),
  ],
  'server writes after the close': [
    (request, response) =>
      response.on('close', () => log.server.push(response.write('a', (error) => log.server.push(error && error.code)))),
    (request) => setTimeout(() => request.destroy(), 40),
  ],
}
server.listen(0, async () => {
  for (const [name, [onServer, onClient]] of Object.entries(cases)) {
    log = { server: [], client: [] }
    handle = onServer
    const request = http.get({ port: server.address().port, host: '127.0.0.1', agent: false }, (response) =>
      watch('client', 'response', response, 'data', 'aborted', 'error', 'end', 'close'),
    )
    watch('client', 'request', request, 'socket', 'finish', 'response', 'timeout', 'abort', 'error', 'close')
    if (onClient) onClient(request)
    await new Promise((resolve) => setTimeout(resolve, 120))
    console.log(`${name}, client: ${log.client.join(' ')}\n${name}, server: ${log.server.join(' ')}`)
  }
  server.close()
})
