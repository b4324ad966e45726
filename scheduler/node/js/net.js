const { endpointOf, isIP, isIPv4, isIPv6 } = require('net/address')

function connect(...args) {
  const options = endpointOf(args)
  const socket = new net.Socket(options)
  if (options.timeout) socket.setTimeout(options.timeout)
  return socket.connect(...args)
}

const net = (module.exports = require('lazy')(
  {
    connect,
    isIP,
    isIPv4,
    isIPv6,
    createConnection: connect,
    getDefaultAutoSelectFamily: () => true,
    getDefaultAutoSelectFamilyAttemptTimeout: () => 500,
    createServer: (options, onConnection) => new net.Server(options, onConnection),
  },
  {
    Server: () => require('net/server'),
    Socket: () => require('net/socket').Socket,
    Stream: () => net.Socket,
  },
))
