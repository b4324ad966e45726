// A fetch of the program's own server gets its head first, and its connection is free only from the next immediate.
const http = require('http')
function mark(name) {
  console.log(name)
  process.nextTick(() => console.log('  tick', name))
  Promise.resolve().then(() => console.log('  microtask', name))
}
const server = http.createServer((req, res) => {
  console.log('server', req.url)
  if (req.url === '/whole') return res.end('ok')
  res.write('a')
  if (req.url === '/hang') return res.on('close', () => server.close().closeAllConnections())
  setTimeout(() => res.write('b'), 30)
  setTimeout(() => res.destroy(), 60)
})
const hear = () => console.log('connection')
server.on('connection', hear).listen(0, '127.0.0.1', async () => {
  const base = `http://127.0.0.1:${server.address().port}`
  for (let i = 0; i < 3; i++) {
    const res = await fetch(base + '/whole')
    mark('head')
    mark(await res.text())
  }
  server.off('connection', hear)
  try {
    for await (const chunk of (await fetch(base + '/cut')).body) console.log(chunk)
  } catch (error) {
    console.log(error.message, error.cause.code)
  }
  const controller = new AbortController()
  const res = await fetch(base + '/hang', { signal: controller.signal })
  setTimeout(() => controller.abort(), 10)
  await res.text().catch((error) => console.log(error.name))
})
