// Each result has its own place.
const { test } = require('node:test')
const assert = require('node:assert')
const fs = require('node:fs')
const dir = fs.mkdtempSync(require('node:os').tmpdir() + '/race-')

test('joins the chapters in order', (t, done) => {
  const names = ['one', 'two', 'three']
  for (const name of names) fs.writeFileSync(`${dir}/${name}`, name)
  const texts = []
  let left = names.length
  names.forEach((name, i) =>
    setTimeout(() => {
      fs.readFile(`${dir}/${name}`, 'utf8', (error, text) => {
        texts[i] = text
        if (--left > 0) return
        assert.deepStrictEqual(texts, names)
        done()
      })
    }, i * 15),
  )
})
