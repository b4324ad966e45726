const { comesInPieces, pathOf } = require('fs/calls')
const operations = require('fs/operations')
const { promiseForm } = require('trips')

const promises = /** @type {Record<keyof typeof operations | 'rm', (...args: any[]) => Promise<any>>} */ ({})
const onDescriptors = [
  'close',
  'fchmod',
  'fchown',
  'futimes',
  'fdatasync',
  'fstat',
  'fsync',
  'ftruncate',
  'read',
  'write',
  'writev',
]
for (const name in operations) {
  if (!onDescriptors.includes(name)) promises[name] = promiseForm(`fs.promises.${name}`, operations[name])
}

// These take a path or a handle, but no bare descriptor. The two that write also take an iterable or a stream.
for (const name of ['readFile', 'writeFile', 'appendFile']) {
  const whole = promises[name]
  promises[name] = (file, ...args) => {
    if (typeof file === 'number') return new Promise(() => pathOf(file))
    if (name === 'readFile' || !comesInPieces(args[0])) return whole(file, ...args)
    return require('fs/pieces').toFile(file, args[0], args[1], name === 'writeFile' ? 'w' : 'a')
  }
}

promises.rm = (path, options) => require('fs/remove').promised(path, options)
promises.open = promiseForm('fs.promises.open', function* (...args) {
  return new (require('fs/handle'))(yield* operations.open(...args))
})

module.exports = Object.assign(promises, { constants: require('fs/calls').constants })
