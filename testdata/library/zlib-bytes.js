// The exact bytes that each level and format gives, for short, repetitive, skewed and random input.
const zlib = require('zlib')
const sum = (bytes) => `${bytes.length}:${require('crypto').createHash('md5').update(bytes).digest('hex').slice(0, 6)}`
let seed = 1
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647
const make = (length, pick) => Array.from({ length }, pick)
const words = make(400, () =>
  random()
    .toString(36)
    .slice(2, 3 + random() * 8),
)
const inputs = [
  '',
  'a',
  'hello hello hello world',
  'x'.repeat(100000),
  JSON.stringify(make(200, (_, id) => ({ id, name: words[id] }))),
  make(40000, () => words[Math.floor(random() ** 3 * 400)]).join(' '),
  Buffer.from(make(40000, () => random() * 256)),
  Buffer.from(make(30000, () => -Math.log2(random()) * 3)),
]
for (const input of inputs) {
  console.log([1, 2, 3, 4, 5, 6, 7, 8, 9].map((level) => sum(zlib.deflateSync(input, { level }))).join(' '))
  console.log(sum(zlib.gzipSync(input)), sum(zlib.deflateRawSync(input)), sum(zlib.unzipSync(zlib.gzipSync(input))))
}
