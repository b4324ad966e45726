// Key derivation: slow on purpose, and so the usual way to keep the thread pool busy.
const { Buffer } = require('buffer')
const { bytesOf, digestNamed, digests } = require('crypto/digests')
const { checkInteger, codedError } = require('errors')
const { callbackForm, syncForm, trip } = require('trips')

const maxInt = 2 ** 31 - 1

// Whether a callback's own text shows that it never looks at its second argument.
function ignoresResult(callback) {
  const text = callback ? Function.prototype.toString.call(callback) : ''
  const head = text.match(/^(?:async\s*)?(?:function\s*[\w$]*\s*)?(?:\(([\w\s,]*)\)|(\w+)\s*=>)/)
  if (!head || /arguments|eval|\\u|\[native code\]/.test(text)) return false
  const result = head[1]?.split(',')[1]?.trim()
  return !result || text.split(/\W+/).filter((word) => word === result).length === 1
}

// The virtual clock pays `cost` in any case. The key is really computed only if the program can see it.
function* derive(callback, name, cost, size, ...inputs) {
  yield trip(name, () => {}, cost)
  return ignoresResult(callback) ? undefined : Buffer.from(host.deriveKey(name, cost, size, ...inputs))
}

function* pbkdf2(password, salt, rounds, size, algorithm) {
  const name = digestNamed(algorithm, 'digest')
  const secrets = [bytesOf(password, 'password'), bytesOf(salt, 'salt')]
  checkInteger(rounds, 'iterations', 1, maxInt)
  checkInteger(size, 'keylen', 0, maxInt)
  if (!name) throw codedError(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', `Invalid digest: ${algorithm}`)
  const [blockSize, cost] = digests[name]
  return yield* derive(
    this.callback,
    'pbkdf2',
    (Math.ceil(size / blockSize) * rounds * cost) / 1e5,
    size,
    ...secrets,
    name,
    rounds,
  )
}

function* scrypt(password, salt, size, options) {
  const {
    cost = 16384,
    blockSize = 8,
    parallelization = 1,
    maxmem = 32 << 20,
    N = cost,
    r = blockSize,
    p = parallelization,
  } = options ?? {}
  const secrets = [bytesOf(password, 'password'), bytesOf(salt, 'salt')]
  const memory = 128 * r * (N + p + 2)
  checkInteger(size, 'keylen', 0, maxInt)
  if (![N, r, p].every((it) => Number.isInteger(it) && it > 0) || N < 2 || (N & (N - 1)) !== 0 || memory > maxmem) {
    throw codedError(RangeError, 'ERR_CRYPTO_INVALID_SCRYPT_PARAMS', 'Invalid scrypt params')
  }
  return yield* derive(this.callback, 'scrypt', (N * r * p) / 3300, size, ...secrets, '', N, r, p)
}

exports.derivePBKDF2 = pbkdf2
exports.forms = {
  pbkdf2: callbackForm('crypto.pbkdf2', pbkdf2),
  pbkdf2Sync: syncForm('crypto.pbkdf2Sync', pbkdf2),
  scrypt: callbackForm('crypto.scrypt', scrypt),
  scryptSync: syncForm('crypto.scryptSync', scrypt),
}
