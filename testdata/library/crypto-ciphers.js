// AES gives its output piece by piece, and refuses what has been tampered with.
const { createCipheriv, createDecipheriv } = require('crypto')
const key = Buffer.alloc(32, 1)
for (const [name, iv] of [['aes-256-cbc', Buffer.alloc(16)], ['aes-256-ctr', Buffer.alloc(16)], ['aes-256-gcm', Buffer.alloc(12)]]) {
  const sealed = name.endsWith('gcm')
  const cipher = createCipheriv(name, key, iv)
  if (sealed) cipher.setAAD(key)
  const pieces = [cipher.update('a short text, ', 'utf8', 'base64'), cipher.update('and a longer one', 'utf8', 'base64'), cipher.final('base64')]
  console.log(pieces, sealed && cipher.getAuthTag().toString('hex'))
  for (const tried of [key, Buffer.alloc(32, 2)]) {
    const decipher = createDecipheriv(name, tried, iv)
    if (sealed) decipher.setAAD(key).setAuthTag(cipher.getAuthTag())
    try {
      console.log(decipher.update(pieces.join(''), 'base64', 'hex') + decipher.final('hex'))
    } catch (error) {
      console.log(error.code, error.message)
    }
  }
}
for (const [secret, iv] of [['short', key.subarray(16)], [key, 'short']]) {
  try {
    createCipheriv('aes-256-cbc', secret, iv)
  } catch (error) {
    console.log(error.name, error.code)
  }
}
