const fs = require('fs')
const later = require('later')
const { pause } = require('./pause.js')

async function main() {
  await pause(5)
  process.stdout.write('half ')
  console.log('a line')
}
main().catch(() => {}).then(() => console.error('done'))
new Promise(() => {}).then(() => console.log('never'))
fs.readFile(__filename, () => setImmediate(() => console.log('read')))
later(() => console.log('tick'))
setTimeout(() => {}, 1000).unref()
setTimeout(() => missing(), 50)
process.on('exit', () => console.log('exit'))
for (let i = 0; i < 100; i++) Math.sqrt(i)
