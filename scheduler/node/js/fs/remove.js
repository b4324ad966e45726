// fs.rm. It is no single chain of trips, since it sets about all the entries of a folder at once.
const { checkInteger, checkType, codedError } = require('errors')
const { call, pathOf, unless } = require('fs/calls')
const { callbackForm, syncForm } = require('trips')

/**
 * Removes a file or an empty folder. Of any other folder it gives the entries.
 * @param {string} path
 */
function* tryRemoving(path) {
  const info = yield* unless(['ENOENT'], call('lstat', path))
  if (!info) return
  if (!info.dir) return void (yield* unless(['ENOENT'], call('unlink', path)))
  if (yield* unless(['ENOTEMPTY'], call('rmdir', path))) return
  return (yield call('scandir', path)).map((name) => `${path}/${name}`)
}

/** @param {string} path */
function* removeEmptied(path) {
  yield* unless(['ENOENT'], call('rmdir', path))
}

/** @type {(path: string, options?: object) => Generator} */
function* checkTarget(path, options = {}) {
  const { force = false, recursive = false, maxRetries = 0, retryDelay = 0 } = checkType(options, 'options', 'object')
  checkType(force, 'options.force', 'boolean')
  checkType(recursive, 'options.recursive', 'boolean')
  checkInteger(maxRetries, 'options.maxRetries', 0, 2 ** 32 - 1)
  checkInteger(retryDelay, 'options.retryDelay', 0, 2 ** 31 - 1)
  const info = yield* unless(force ? ['ENOENT'] : [], call('lstat', path))
  if (info?.dir && !recursive) {
    const error = codedError(Error, 'ERR_FS_EISDIR', `Path is a directory: rm returned EISDIR (is a directory) ${path}`)
    throw Object.assign(error, { name: 'SystemError', errno: 21, syscall: 'rm', path })
  }
}

/** @param {string} path */
function* removeInTurn(path) {
  const entries = yield* tryRemoving(path)
  if (!entries) return
  for (const entry of entries) yield* removeInTurn(entry)
  yield* removeEmptied(path)
}

/** @type {(api: string, path: string, done: (error: Error | null) => void) => void} */
function removeAtOnce(api, path, done) {
  callbackForm(api, tryRemoving)(path, (error, entries) => {
    if (!entries) return done(error)
    const finish = () => callbackForm(api, removeEmptied)(path, done)
    let left = entries.length
    if (left === 0) return finish()
    for (const entry of entries) {
      removeAtOnce(api, entry, (failure) => {
        if (failure && left > 0) {
          left = 0
          done(failure)
        } else if (--left === 0) finish()
      })
    }
  })
}

/** @type {(api: string, target: unknown, options: object | undefined, done: (error: Error | null) => void) => void} */
function remove(api, target, options, done) {
  const path = pathOf(target)
  callbackForm(api, checkTarget)(path, options, (error) => (error ? done(error) : removeAtOnce(api, path, done)))
}

module.exports = {
  rm(target, options, callback) {
    if (typeof options === 'function') [options, callback] = [undefined, options]
    remove('fs.rm', target, options, checkType(callback, 'cb', 'function'))
  },
  rmSync: syncForm('fs.rmSync', function* (target, options) {
    yield* checkTarget(pathOf(target), options)
    yield* removeInTurn(pathOf(target))
  }),
  promised: (target, options) =>
    new Promise((resolve, reject) =>
      remove('fs.promises.rm', target, options, (error) => (error ? reject(error) : resolve(undefined))),
    ),
}
