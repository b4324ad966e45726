// Secret keys. Those of public-key cryptography stop the run.
const { Buffer } = require('buffer')
const { bytesOf } = require('crypto/digests')

class KeyObject {
  #bytes

  constructor(bytes) {
    this.#bytes = bytes
  }
  static from(key) {
    return new KeyObject(require('crypto/subtle').secretOf(key))
  }
  get type() {
    return 'secret'
  }
  get symmetricKeySize() {
    return this.#bytes.length
  }
  get [Symbol.toStringTag]() {
    return 'KeyObject'
  }
  export(options) {
    const bytes = Buffer.from(this.#bytes)
    return options?.format === 'jwk' ? { kty: 'oct', k: bytes.toString('base64url') } : bytes
  }
  equals(other) {
    return this.export().equals(other.export())
  }
}
require('opaque')(KeyObject)

// Packages try these on every key, to learn whether it is a secret one.
const asymmetric = (api) => (key) => {
  const isText = typeof key === 'string' || ArrayBuffer.isView(key)
  if (!isText || Buffer.from(bytesOf(key, 'key')).includes('-----BEGIN')) host.notModelled(api)
  throw Object.assign(new Error('error:1E08010C:DECODER routines::unsupported'), { code: 'ERR_OSSL_UNSUPPORTED' })
}

module.exports = {
  KeyObject,
  createSecretKey: (key, encoding) => new KeyObject(bytesOf(key, 'key', encoding)),
  createPrivateKey: asymmetric('crypto.createPrivateKey'),
  createPublicKey: asymmetric('crypto.createPublicKey'),
}
