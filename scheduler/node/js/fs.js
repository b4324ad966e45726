const { constants, pathOf, perform, unpatched } = require('fs/calls')
const operations = require('fs/operations')
const { callbackForm, syncForm, trip } = require('trips')

/** @typedef {keyof typeof operations} Name */

const fs = /** @type {Record<Name | `${Name}Sync`, Function & { native?: Function }>} */ ({})
for (const name in operations) {
  fs[name] = callbackForm(`fs.${name}`, operations[name])
  fs[`${name}Sync`] = syncForm(`fs.${name}Sync`, operations[name])
}

// These have two results: a count, which is all that the synchronous form gives, and the data.
for (const [name, count, data] of [
  ['read', 'bytesRead', 'buffer'],
  ['write', 'bytesWritten', 'buffer'],
  ['writev', 'bytesWritten', 'buffers'],
]) {
  fs[name] = callbackForm(`fs.${name}`, operations[name], (result) => [result[count], result[data]])
  fs[name][Symbol.for('nodejs.util.promisify.customArgs')] = [count, data]
  fs[`${name}Sync`] = syncForm(`fs.${name}Sync`, function* (...args) {
    return (yield* operations[name].apply(this, args))[count]
  })
}

// With a signal that has already aborted, these call back before they return.
for (const name of ['readFile', 'writeFile', 'appendFile']) {
  const start = fs[name]
  function unlessAborted(...args) {
    const signal = args.at(-2)?.signal
    if (!signal?.aborted || require('version').fewerFileOptions) return start(...args)
    args.at(-1)(new (require('errors').AbortError)(signal))
  }
  fs[name] = Object.defineProperty(unlessAborted, 'name', { value: name })
}

const askSystem = (path, options) => operations.realpath.call({ form: 'promise' }, path, options)
fs.realpath.native = callbackForm('fs.realpath.native', askSystem)
fs.realpathSync.native = syncForm('fs.realpathSync.native', askSystem)

const close = fs.close

function throwIfFailed(error) {
  if (error) throw error
}

function existsSync(path) {
  try {
    perform('access', pathOf(path), 0)
    return true
  } catch {
    return false
  }
}

function exists(path, callback) {
  require('errors').checkType(callback, 'cb', 'function')
  callbackForm('fs.exists', function* () {
    return yield trip('access', () => existsSync(path))
  })((error, found) => callback(found))
}
exists[Symbol.for('nodejs.util.promisify.custom')] = Object.defineProperty(
  (path) => new Promise((resolve) => exists(path, resolve)),
  'name',
  { value: 'exists' },
)

const others = {
  constants,
  exists,
  existsSync,
  rm: (path, options, callback) => require('fs/remove').rm(path, options, callback),
  rmSync: (path, options) => require('fs/remove').rmSync(path, options),
  watch: (...args) => require('fs/watch')(...args),
  close: (fd, callback = throwIfFailed) => close(fd, callback),
  createReadStream: (path, options) => new module.exports.ReadStream(path, options),
  createWriteStream: (path, options) => new module.exports.WriteStream(path, options),
  F_OK: constants.F_OK,
  R_OK: constants.R_OK,
  W_OK: constants.W_OK,
  X_OK: constants.X_OK,
}
const whole = Object.assign(fs, others)

for (const name of ['open', 'read', 'write', 'close']) unpatched.add(fs[name])

module.exports = require('lazy')(whole, {
  promises: () => require('fs/promises'),
  Dir: () => require('fs/dir').Dir,
  Dirent: () => require('fs/stats').Dirent,
  Stats: () => require('fs/stats').Stats,
  ReadStream: () => require('fs/read-stream'),
  WriteStream: () => require('fs/write-stream'),
})
