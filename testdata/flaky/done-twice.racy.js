// A slow check is still under way when the next poll starts, and both call back.
const { test } = require('node:test')
const assert = require('node:assert')
const fs = require('node:fs')
const dir = fs.mkdtempSync(require('node:os').tmpdir() + '/race-')

test('sees that the file is gone', (t, done) => {
  const file = dir + '/old'
  fs.writeFileSync(file, '')
  fs.unlink(file, assert.ifError)
  const poll = setInterval(() => {
    fs.access(file, (missing) => {
      if (!missing) return
      clearInterval(poll)
      done()
    })
  }, 25)
})
