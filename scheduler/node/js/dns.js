const { isIP } = require('net/address')
const { callbackForm, promiseForm, trip } = require('trips')

// A name takes a trip to the thread pool, and only localhost is found. An address needs no trip.
function* resolve(name, options) {
  require('errors').checkType(name, 'hostname', 'string')
  const family = (typeof options === 'object' ? options?.family : options) ?? 0
  if (![0, 4, 6, 'IPv4', 'IPv6'].includes(family)) {
    throw require('errors').badValue(
      family === options ? 'family' : 'options.family',
      family,
      'must be one of: 0, 4, 6',
    )
  }
  const address = isIP(name)
    ? name
    : yield trip('getaddrinfo', () => {
        if (name === 'localhost') return `${family}`.endsWith('6') ? '::1' : '127.0.0.1'
        host.hint(['advice.no-dns', name])
        throw require('system-error').socketError('ENOTFOUND', 'getaddrinfo', { hostname: name })
      })
  const found = { address, family: isIP(address) }
  return options?.all ? [found] : found
}

exports.lookup = callbackForm('dns.lookup', resolve, (found) =>
  Array.isArray(found) ? [found] : [found.address, found.family],
)
exports.lookup[Symbol.for('nodejs.util.promisify.customArgs')] = ['address', 'family']
exports.getDefaultResultOrder = () => 'verbatim'
// A name has one address here, so there is nothing to order.
exports.setDefaultResultOrder = () => {}
exports.promises = { lookup: promiseForm('dns.promises.lookup', resolve) }
