const { endpointOf, isIP, isIPv4, isIPv6 } = require('net/address')

function connect(...args) {
  const options = endpointOf(args)
  return new net.Socket(options).setTimeout(options.timeout ?? 0).connect(...args)
}

const net = (module.exports = require('lazy')(
  {
    connect,
    isIP,
    isIPv4,
    isIPv6,
    createConnection: connect,
    createServer: (options, onConnection) => new net.Server(options, onConnection),
  },
  {
    Server: () => require('net/server'),
    Socket: () => require('net/socket').Socket,
    Stream: () => net.Socket,
  },
))
