// A socket that its peer has ended refuses writes, remembers its peer, and can connect again.
const net = require('net')
const { once } = require('events')

const server = net.createServer((socket) => socket.once('data', () => socket.end('bye')))
server.maxConnections = 1
server.on('drop', (peer) => console.log('drop', Object.keys(peer).join(), peer.remoteAddress))
server.listen(0, '127.0.0.1', async () => {
  const { port } = server.address()
  const socket = new net.Socket()
  socket.on('connectionAttempt', (ip, _, family) => console.log('attempt', ip, family))
  socket.on('data', (data) => console.log(`${data}`, socket.remoteAddress))
  for (const text of ['one', 'other']) {
    socket.connect(port, '127.0.0.1').write(text)
    console.log('written', socket.bytesWritten)
    await once(socket, 'close')
    console.log('closed', socket.remoteAddress, socket.bytesRead, socket.bytesWritten)
    await new Promise((resolve) => socket.write('late', (error) => resolve(console.log(error.code))))
    await new Promise((resolve) => setTimeout(resolve, 20))
  }
  await once(socket.connect(port, '127.0.0.1'), 'connect')
  await once(net.connect(port, '127.0.0.1').resume(), 'close')
  socket.destroy()
  server.close()
})
