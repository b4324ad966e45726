// crypto.subtle, for digests, HMAC and PBKDF2. Each of those takes a trip to the thread pool.
const { bytesOf, digestNamed } = require('crypto/digests')
const { defineInterface, domError } = require('interface')
const { promiseForm, trip } = require('trips')

const secrets = new WeakMap()
const nameOf = (algorithm) => `${algorithm?.name ?? algorithm}`.toUpperCase()

class CryptoKey {
  #facts

  constructor(facts) {
    this.#facts = facts
  }
  get type() {
    return 'secret'
  }
  get extractable() {
    return this.#facts.extractable
  }
  get algorithm() {
    return this.#facts.algorithm
  }
  get usages() {
    return this.#facts.usages
  }
}
defineInterface(CryptoKey, ['type', 'extractable', 'algorithm', 'usages'])

function hashOf(algorithm) {
  const name = digestNamed(nameOf(algorithm), 'algorithm')
  if (/^SHA-(1|256|384|512)$/.test(nameOf(algorithm))) return name
  throw domError('Unrecognized algorithm name', 'NotSupportedError')
}

/** @type {(method: string, algorithm: unknown, ...modelled: string[]) => void} */
function expect(method, algorithm, ...modelled) {
  if (!modelled.includes(nameOf(algorithm)))
    host.notModelled(['packages.algorithm', `crypto.subtle.${method}`, nameOf(algorithm)])
}

function secretFor(usage, key) {
  if (key.usages.includes(usage)) return secrets.get(key)
  throw domError(`Unable to use this key to ${usage}`, 'InvalidAccessError')
}

function* authenticate(usage, algorithm, key, data) {
  expect(usage, algorithm, 'HMAC')
  const [name, secret, bytes] = [hashOf(key.algorithm.hash), secretFor(usage, key), bytesOf(data, 'data')]
  return yield trip('HMAC', () => host.digest(name, secret, [bytes]))
}

const operations = {
  *digest(algorithm, data) {
    const [name, bytes] = [hashOf(algorithm), bytesOf(data, 'data')]
    return yield trip('digest', () => host.digest(name, undefined, [bytes]))
  },
  sign: (algorithm, key, data) => authenticate('sign', algorithm, key, data),
  *verify(algorithm, key, signature, data) {
    const given = bytesOf(signature, 'signature')
    return host.compareBytes(given, yield* authenticate('verify', algorithm, key, data)) === 0
  },
  *deriveBits(algorithm, key, length) {
    expect('deriveBits', algorithm, 'PBKDF2')
    const { salt, iterations, hash } = algorithm
    const derivation = require('crypto/derive').derivePBKDF2
    return (yield* derivation.call({}, secretFor('deriveBits', key), salt, iterations, length / 8, hashOf(hash))).buffer
  },
}

class SubtleCrypto {
  async importKey(format, data, algorithm, extractable, usages) {
    expect('importKey', algorithm, 'HMAC', 'PBKDF2')
    const secret = format === 'jwk' ? bytesOf(data.k, 'keyData', 'base64url') : bytesOf(data, 'keyData')
    const hmac = nameOf(algorithm) === 'HMAC' && { length: secret.length * 8, hash: { name: nameOf(algorithm.hash) } }
    if (hmac && secret.length === 0) throw domError('Zero-length key is not supported', 'DataError')
    const key = new CryptoKey({ extractable, algorithm: { name: nameOf(algorithm), ...hmac }, usages: [...usages] })
    secrets.set(key, secret)
    return key
  }
}
for (const name in operations) SubtleCrypto.prototype[name] = promiseForm(`crypto.subtle.${name}`, operations[name])
defineInterface(SubtleCrypto)

module.exports = { CryptoKey, SubtleCrypto, subtle: new SubtleCrypto(), secretOf: (key) => secrets.get(key) }
