// For each digest: its size in bytes, and the milliseconds that 100,000 rounds of PBKDF2 take with it.
const digests = {
  __proto__: null,
  md5: [16, 27],
  sha1: [20, 25],
  sha224: [28, 18],
  sha256: [32, 18],
  sha384: [48, 48],
  sha512: [64, 48],
}

// Returns the canonical name of a digest, or nothing if there is no such digest.
function digestNamed(algorithm, argument) {
  const name = require('errors')
    .checkType(algorithm, argument, 'string')
    .toLowerCase()
    .replace(/^rsa-|(?<=^sha)-/g, '')
  if (/^(sha3-|shake|sha512-|blake2|ripemd|rmd|sm3)/.test(name)) host.notModelled(['unmodelled.digest', algorithm])
  return name in digests ? name : undefined
}

function bytesOf(data, name, encoding) {
  if (typeof data === 'string') return require('buffer').Buffer.from(data, encoding)
  if (data?.byteLength !== undefined) return require('encoding').asBytes(data).slice()
  if (name !== 'data' && data?.[Symbol.toStringTag] === 'KeyObject') return data.export()
  throw require('errors').badType(name, 'of type string or an instance of Buffer, TypedArray, or DataView', data)
}

module.exports = { bytesOf, digestNamed, digests }
