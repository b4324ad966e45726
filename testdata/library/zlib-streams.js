// A zlib stream gives its output piece by piece, and its options are checked.
const zlib = require('zlib')
const watch = (stream) =>
  new Promise((resolve) => {
    stream.on('data', (data) => console.log('data', data.length, data.toString('hex', 0, 12)))
    for (const type of ['finish', 'end', 'error'])
      stream.on(type, (error) => console.log(type, error ? error.message : ''))
    stream.on('close', resolve)
  })
async function feed(stream, ...pieces) {
  const closed = watch(stream)
  for (const piece of pieces)
    piece === 'flush' ? stream.flush(() => console.log('flushed')) : stream.write(piece, () => console.log('written'))
  stream.end()
  await closed
  console.log('closed after', stream.bytesWritten)
}
for (const options of [{ level: 10 }, { level: 'x' }, { chunkSize: 1 }, { maxOutputLength: 5 }]) {
  try {
    zlib.gzipSync('abc', options)
  } catch (error) {
    console.log(error.code)
  }
}
const packed = zlib.gzipSync('abc'.repeat(15000))
console.log(zlib.gunzipSync(packed.slice(0, -8), { finishFlush: zlib.constants.Z_SYNC_FLUSH }).length)
async function main() {
  await feed(zlib.createGzip(), 'one', 'two')
  await feed(zlib.createDeflate(), 'one one', 'flush', 'one two', 'three')
  await feed(zlib.createGunzip(), packed.slice(0, 5), packed.slice(5, -8), packed.slice(-8))
  await feed(zlib.createGunzip(), 'not gzip')
  await feed(zlib.createGunzip(), packed.slice(0, 10))
}
main()
