// A socket to a server that is not there. It answers a request with 200 and the body that --fetch gave, or {}.
const { Buffer } = require('buffer')
const { Handle } = require('net/loopback')
const { Socket } = require('net/socket')

module.exports = function simulatedSocket(origin) {
  const handle = new Handle().open('request', ['forever.request'])
  const socket = Object.assign(new Socket(), { _handle: handle, simulated: true })
  let url
  function respond() {
    const body = Buffer.from(host.simulatedBody(url))
    socket.push(
      Buffer.concat([
        Buffer.from(`HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: ${body.length}\r\n\r\n`),
        body,
      ]),
    )
  }
  return Object.assign(socket, {
    _read() {},
    _final(callback) {
      callback()
    },
    _writev(requests, callback) {
      if (!url) {
        url = origin + requests[0].chunk.toString('latin1').split(' ', 2)[1]
        handle.event('response', respond, 'poll', url)
      }
      callback()
    },
  })
}
