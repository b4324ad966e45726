const { Buffer } = require('buffer')
const { badType, checkInteger, checkOptional, checkType, codedError, outOfRange } = require('errors')
const { callbackForm, runNow, trip } = require('trips')
const { randomBytesAtOnce } = require('version')

const randomBytesPerMillisecond = 2e6

const webCrypto = () => require('web-crypto').crypto
const keyMembers = ['KeyObject', 'createSecretKey', 'createPrivateKey', 'createPublicKey']
const hashes = () => require('crypto/hash')

// Makes a function that calls back if it is given a callback, and else returns its result.
function eitherForm(name, operation) {
  const later = callbackForm(`crypto.${name}`, operation)
  return (...args) => (typeof args.at(-1) === 'function' ? later(...args) : runNow(operation(...args)))
}

function* fill(buffer, offset = 0, size) {
  if (buffer?.byteLength === undefined) throw badType('buf', 'an instance of ArrayBuffer or ArrayBufferView', buffer)
  const unit = buffer.BYTES_PER_ELEMENT ?? 1
  const start = checkInteger(Math.trunc(checkType(offset, 'offset', 'number')), 'offset', 0, buffer.byteLength / unit)
  if (size !== undefined)
    checkInteger(Math.trunc(checkType(size, 'size', 'number')), 'size', 0, buffer.byteLength / unit - start)
  const bytes = require('encoding')
    .asBytes(buffer)
    .subarray(start * unit, size === undefined ? undefined : (start + size) * unit)
  yield trip('random bytes', () => host.fillRandom(bytes), bytes.length / randomBytesPerMillisecond)
  return buffer
}

const randomBytes = eitherForm('randomBytes', function* (size, callback) {
  checkOptional(callback, 'callback', 'function')
  const bytes = Buffer.alloc(checkInteger(size, 'size', 0, 2 ** 31 - 1))
  return randomBytesAtOnce ? host.fillRandom(bytes) : yield* fill(bytes)
})

// randomInt draws on a stock of random numbers. A callback waits for a trip only when that has run out.
const stock = {
  size: 1024,
  left: 0,
  /** @type {[Listener, number][]} */
  waiting: [],
  refill: callbackForm('crypto.randomInt', function* () {
    yield trip('random bytes', () => {})
  }),

  /** @param {number} value */
  takeNow(value) {
    this.left = (this.left || this.size) - 1
    return value
  },

  /** @type {(callback: Listener, value: number) => void} */
  takeLater(callback, value) {
    if (this.left > 0) return host.nextTick(callback, undefined, this.takeNow(value))
    if (this.waiting.push([callback, value]) > 1) return
    this.refill(() => {
      this.left = this.size
      for (const request of this.waiting.splice(0)) this.takeLater(...request)
    })
  },
}

function randomInt(...args) {
  const callback = typeof args.at(-1) === 'function' ? args.pop() : null
  const [min, max] = args.length > 1 ? args : [0, args[0]]
  if (!Number.isSafeInteger(min)) throw badType('min', 'a safe integer', min)
  if (!Number.isSafeInteger(max)) throw badType('max', 'a safe integer', max)
  if (max <= min) {
    throw outOfRange('max', `greater than the value of "min" (${min})`, max)
  }
  const value = min + Number(host.fillRandom(new BigUint64Array(1))[0] % BigInt(max - min))
  if (!callback) return stock.takeNow(value)
  if (randomBytesAtOnce) callback(null, value)
  else stock.takeLater(callback, value)
}

module.exports = require('lazy')(
  {
    randomBytes,
    randomInt,
    randomFill: callbackForm('crypto.randomFill', fill),
    randomFillSync: (...args) => runNow(fill(...args)),
    randomUUID(options) {
      checkOptional(options, 'options', 'object')
      return webCrypto().randomUUID()
    },
    getRandomValues: (array) => webCrypto().getRandomValues(array),
    createCipheriv: (...args) => new (require('crypto/cipher'))(false, ...args),
    createDecipheriv: (...args) => new (require('crypto/cipher'))(true, ...args),
    createHash: (algorithm) => new (hashes().Hash)(algorithm),
    createHmac: (algorithm, key) => new (hashes().Hmac)(algorithm, key),
    hash: (algorithm, data, encoding = 'hex') => new (hashes().Hash)(algorithm).update(data).digest(encoding),
    getHashes: () => Object.keys(require('crypto/digests').digests),
    getFips: () => 0,
    ...require('crypto/derive').forms,
    pseudoRandomBytes: randomBytes,

    timingSafeEqual(a, b) {
      if (a.byteLength === b.byteLength) return host.compareBytes(a, b) === 0
      throw codedError(
        RangeError,
        'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH',
        'Input buffers must have the same byte length',
      )
    },
  },
  {
    ...Object.fromEntries(keyMembers.map((name) => [name, () => require('crypto/keys')[name]])),
    subtle: () => require('crypto/subtle').subtle,
    webcrypto: webCrypto,
    Hash: () => hashes().Hash,
    Hmac: () => hashes().Hmac,
  },
)
