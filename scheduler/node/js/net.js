const { endpointOf, isIP, isIPv4, isIPv6 } = require('net/address')

function connect(...args) {
  const options = endpointOf(args)
  const socket = new net.Socket(options)
  if (options.timeout) socket.setTimeout(options.timeout)
  return socket.connect(...args)
}

const selection = { enabled: true, timeout: 500 }

const net = (module.exports = require('lazy')(
  {
    connect,
    isIP,
    isIPv4,
    isIPv6,
    createConnection: connect,
    // A name has one address here, so these decide nothing.
    getDefaultAutoSelectFamily: () => selection.enabled,
    setDefaultAutoSelectFamily: (enabled) => void Object.assign(selection, { enabled }),
    getDefaultAutoSelectFamilyAttemptTimeout: () => selection.timeout,
    setDefaultAutoSelectFamilyAttemptTimeout: (timeout) => void Object.assign(selection, { timeout }),
    createServer: (options, onConnection) => new net.Server(options, onConnection),
  },
  {
    Server: () => require('net/server'),
    Socket: () => require('net/socket').Socket,
    Stream: () => net.Socket,
  },
))
