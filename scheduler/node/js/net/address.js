const isIPv4 = (text) => /^(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(?:\.(?!$)|$)){4}$/.test(text)
const isIPv6 = (text) => /^[\da-f:.]+$/i.test(text) && host.parseURL(`http://[${text}]`) !== null

function isIP(text) {
  if (isIPv4(text)) return 4
  return isIPv6(text) ? 6 : 0
}
const isLocal = (name) => /^(localhost|0\.0\.0\.0|127(\.\d+){3}|::1?)$/.test(name)

// Reads the arguments of listen and connect: options, a path, or a port and a host; and then a callback.
function endpointOf(args, portName = 'Port') {
  const [first, second] = args
  const callback = typeof args.at(-1) === 'function' ? args.at(-1) : null
  const isPath = typeof first === 'string' && !(Number(first) >= 0)
  const endpoint = {
    port: first === callback ? undefined : first,
    host: typeof second === 'string' ? second : undefined,
  }
  const positional = isPath ? { path: first } : endpoint
  const options = typeof first === 'object' && first !== null ? first : positional
  const port = Number(options.port ?? 0)
  if (!Number.isInteger(port) || port < 0 || port > 65535) {
    const { codedError, received } = require('errors')
    throw codedError(
      RangeError,
      'ERR_SOCKET_BAD_PORT',
      `${portName} should be >= 0 and < 65536. Received ${require('version').terseArgumentErrors ? options.port : received(options.port)}.`,
    )
  }
  return { ...options, port, callback }
}

module.exports = { endpointOf, isIP, isIPv4, isIPv6, isLocal }
