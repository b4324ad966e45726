// An open folder, whose entries are read in batches.
const { call, optionsOf, pathOf, perform } = require('fs/calls')
const { Dirent } = require('fs/stats')
const { callbackForm, promiseForm, runNow, trip } = require('trips')

/** @type {(api: string, operation: () => Generator, callback?: Function) => unknown} */
const start = (api, operation, callback) =>
  callback ? callbackForm(api, operation)(callback) : promiseForm(api, operation)()

class Dir {
  #path
  #unread
  #batch = []
  #batchSize
  #closed = false

  constructor(path, names, batchSize) {
    this.#path = path
    this.#unread = names
    this.#batchSize = batchSize
  }
  get path() {
    return this.#path
  }

  #checkOpen() {
    if (this.#closed) throw require('errors').codedError(Error, 'ERR_DIR_CLOSED', 'Directory handle was closed')
  }
  *#read() {
    this.#checkOpen()
    const entry = (name) => new Dirent(name, perform('stat', `${this.#path}/${name}`).dir, this.#path)
    if (this.#batch.length === 0) {
      this.#batch = yield trip('readdir', () => this.#unread.splice(0, this.#batchSize).map(entry))
    }
    return this.#batch.shift() ?? null
  }
  *#close() {
    this.#checkOpen()
    this.#closed = true
    yield trip('closedir', () => {})
  }

  read(callback) {
    return start('dir.read', () => this.#read(), callback)
  }
  readSync() {
    return runNow(this.#read())
  }
  close(callback) {
    return start('dir.close', () => this.#close(), callback)
  }
  closeSync() {
    runNow(this.#close())
  }
  async *entries() {
    try {
      for (let entry; (entry = await this.read());) yield entry
    } finally {
      await this.close()
    }
  }
  [Symbol.asyncIterator]() {
    return this.entries()
  }
}

function* opendir(path, options) {
  const { bufferSize = 32, recursive } = optionsOf(options)
  if (recursive) host.notModelled(['unmodelled.option', 'recursive', 'fs.opendir'])
  const { work } = call('scandir', pathOf(path))
  function open() {
    try {
      return work()
    } catch (error) {
      throw require('system-error').fileError(error.code, 'opendir', pathOf(path))
    }
  }
  return new Dir(pathOf(path), yield trip('opendir', open), bufferSize)
}

module.exports = { Dir, opendir }
