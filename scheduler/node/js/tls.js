// TLS is not modelled. But packages wrap a stream in a TLSSocket as they load, only to find the wrapper's class.
const { Socket } = require('net/socket')

const refuse = () => host.notModelled('tls.TLSSocket')

const JSStreamSocket = function () {
  refuse()
}

class TLSSocket extends Socket {
  constructor(stream) {
    super()
    if (!stream || stream instanceof Socket) refuse()
    const _handle = { _parentWrap: Object.create(JSStreamSocket.prototype) }
    Object.assign(this, { _handle, connect: refuse, _read: refuse, _writev: refuse, _final: refuse, _destroy: refuse })
  }
}

module.exports = { TLSSocket }
