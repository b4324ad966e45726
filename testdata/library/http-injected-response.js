// A response can be made without a server, and its head passes through writeHead even when it is implied.
const http = require('http')
const { Writable } = require('stream')
function Fake(req) {
  http.ServerResponse.call(this, req)
}
require('util').inherits(Fake, http.ServerResponse)
Fake.prototype.writeHead = function (status) {
  console.log('writeHead', status)
  this.setHeader('Late', 'yes')
  return http.ServerResponse.prototype.writeHead.call(this, status)
}
const res = new Fake({ method: 'GET', httpVersionMajor: 1, httpVersionMinor: 1, headers: {} })
let sent = ''
res.assignSocket(new Writable({ write: (chunk, _, done) => ((sent += chunk), setImmediate(done)) }))
res.sendDate = false
res.on('finish', () => console.log('finish', JSON.stringify(sent)))
res.end('body')
console.log(res.headersSent, res._header.length)
