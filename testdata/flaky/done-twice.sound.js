// Each poll waits for the one before.
const { test } = require('node:test')
const assert = require('node:assert')
const fs = require('node:fs')
const dir = fs.mkdtempSync(require('node:os').tmpdir() + '/race-')

test('sees that the file is gone', (t, done) => {
  const file = dir + '/old'
  fs.writeFileSync(file, '')
  fs.unlink(file, assert.ifError)
  const poll = () => fs.access(file, (missing) => (missing ? done() : setTimeout(poll, 25)))
  setTimeout(poll, 25)
})
