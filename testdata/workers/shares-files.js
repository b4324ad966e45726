// Threads see each other's files, and writeSync prints without the parent.
const { Worker, isMainThread } = require('worker_threads')
if (isMainThread) {
  const fs = require('fs')
  fs.writeFileSync('note.txt', 'from main')
  new Worker(__filename).on('exit', () => console.log(fs.readFileSync('note.txt', 'utf8')))
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400)
  console.log('unblocked')
} else {
  const fs = require('fs')
  fs.writeSync(1, fs.readFileSync('note.txt') + '\n')
  fs.promises.appendFile('note.txt', ' and worker')
}
