const { defineInterface, domError } = require('interface')

// The random bytes follow the run's seed, so they are no secret.
class Crypto {
  getRandomValues(array) {
    if (!/Int|Uint/.test(array?.[Symbol.toStringTag])) {
      throw domError('The data argument must be an integer-type TypedArray', 'TypeMismatchError')
    }
    if (array.byteLength > 65536) throw domError('The requested length exceeds 65,536 bytes', 'QuotaExceededError')
    return host.fillRandom(array)
  }

  randomUUID() {
    const bytes = host.fillRandom(new Uint8Array(16))
    bytes[6] = (bytes[6] & 0x0f) | 0x40
    bytes[8] = (bytes[8] & 0x3f) | 0x80
    return host.decode(bytes, 'hex').replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')
  }
}
if (host.subtleCrypto) Object.defineProperty(Crypto.prototype, 'subtle', { get: host.subtleCrypto, configurable: true })
defineInterface(Crypto)

module.exports = { crypto: new Crypto() }
