const { Buffer } = require('buffer')
const { bytesOf, digestNamed } = require('crypto/digests')
const { codedError } = require('errors')

const millisecondsPerByte = 1e-6

class Hash extends require('stream/duplex').Transform {
  #name
  #key
  #parts = []

  constructor(algorithm, key) {
    super()
    this.#name = digestNamed(algorithm, 'algorithm')
    this.#key = key
    if (!this.#name) throw new Error('Digest method not supported')
  }

  #pending() {
    if (this.#parts === null) throw codedError(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called')
    return this.#parts
  }

  update(data, encoding) {
    this.#pending().push(bytesOf(data, 'data', encoding))
    host.spend(this.#parts.at(-1).length * millisecondsPerByte)
    return this
  }

  copy() {
    return new Hash(this.#name).update(Buffer.concat(this.#pending()))
  }

  digest(encoding) {
    const sum = Buffer.from(host.digest(this.#name, this.#key, this.#pending()))
    this.#parts = null
    return Buffer.isEncoding(encoding) ? sum.toString(encoding) : sum
  }

  _transform(chunk, encoding, callback) {
    this.update(chunk)
    callback()
  }

  _flush(callback) {
    callback(null, this.copy().digest())
  }
}

class Hmac extends Hash {
  #digested = false

  constructor(algorithm, key) {
    if (!digestNamed(algorithm, 'hmac'))
      throw codedError(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', `Invalid digest: ${algorithm}`)
    super(algorithm, bytesOf(key, 'key'))
  }
  // Unlike a hash, it gives nothing the second time.
  digest(encoding) {
    if (this.#digested) return Buffer.isEncoding(encoding) ? '' : Buffer.alloc(0)
    this.#digested = true
    return super.digest(encoding)
  }
  _flush(callback) {
    callback(null, this.digest())
  }
}

require('opaque')(Hash)

module.exports = { Hash, Hmac }
