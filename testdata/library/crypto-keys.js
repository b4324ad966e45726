// Secret keys, and the operations of crypto.subtle, which end on the thread pool.
const crypto = require('crypto')
const { subtle } = crypto.webcrypto
const hex = (bytes) => Buffer.from(bytes).toString('hex').slice(0, 16)
const secret = crypto.createSecretKey('key', 'utf8')
console.log(secret.type, secret instanceof crypto.KeyObject, crypto.createHmac('sha1', secret).update('a').digest('hex'))
try {
  crypto.createPrivateKey('key')
} catch (error) {
  console.log(error.code)
}
async function main() {
  const data = Buffer.from('data')
  const key = await subtle.importKey('raw', data, { name: 'HMAC', hash: 'SHA-256' }, false, ['sign', 'verify'])
  console.log('imported', key.algorithm.hash.name, key.usages, key instanceof CryptoKey)
  const signature = await subtle.sign('HMAC', key, data)
  console.log(hex(signature), await subtle.verify('HMAC', key, signature, data), hex(await subtle.digest('SHA-1', data)))
  const password = await subtle.importKey('raw', data, 'PBKDF2', false, ['deriveBits'])
  console.log(hex(await subtle.deriveBits({ name: 'PBKDF2', salt: data, iterations: 2, hash: 'SHA-256' }, password, 64)))
  await subtle.digest('MD5', data).catch((error) => console.log(error.name))
}
main()
Promise.resolve().then(() => console.log(1)).then(() => console.log(2)).then(() => console.log(3))
