// The console writes through process.stdout and process.stderr.
const seen = []
const { write } = process.stdout
process.stdout.write = function (text, ...rest) {
  seen.push([text, rest.map((it) => typeof it), this === process.stdout])
  return true
}
process.stderr.write = (text) => seen.push(['stderr', text])
console.group('a')
console.info('b\nc')
console.groupEnd()
console.count()
console.error('d')
process.stdout.write = () => {
  throw new Error('ignored')
}
console.log('lost')
process.stdout.write = (text, ...rest) => write.call(process.stdout, text.toUpperCase(), ...rest)
console.log('loud')
process.nextTick(() => console.log('tick'))
process.stdout.write = write
console.log(seen)
process.stdout.cork()
console.log('corked')
require('fs').writeSync(1, 'direct\n')
process.stdout.uncork()
delete process.stdout.write
console.log('after delete')
