// The name is kept in a shared variable while the hash is made.
const { test } = require('node:test')
const assert = require('node:assert')
const crypto = require('node:crypto')
const { setTimeout: sleep } = require('node:timers/promises')
const { promisify } = require('node:util')

const users = {}
let current
async function register(name) {
  current = name
  const key = await promisify(crypto.pbkdf2)(name, 'salt', 10, 8, 'sha256')
  users[current] = key
}

test('registers both', async () => {
  await Promise.all([register('ann'), sleep(20).then(() => register('bo'))])
  assert.deepStrictEqual(Object.keys(users).sort(), ['ann', 'bo'])
})
