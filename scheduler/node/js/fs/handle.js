const { comesInPieces, use } = require('fs/calls')
const operations = require('fs/operations')
const { promiseForm } = require('trips')
const { streamsAwaitHandle } = require('version')

const closeDescriptor = promiseForm('FileHandle.close', operations.close)

class FileHandle extends require('events') {
  #fd
  /** The operations under way and the open streams, each of which keeps the descriptor open. */
  #users = 0
  /** @type {Promise<void> | null} */
  #closing = null
  /** @type {(() => void) | null} */
  #whenUnused = null

  /** @param {number} fd */
  constructor(fd) {
    super()
    this.#fd = fd
  }

  get fd() {
    return this.#fd
  }

  close() {
    if (this.#closing) return this.#fd === -1 && !streamsAwaitHandle ? Promise.resolve() : this.#closing
    const fd = this.#fd
    const shut = () => {
      this.#fd = -1
      return closeDescriptor(fd)
    }
    this.#closing =
      this.#users === 0
        ? shut()
        : new Promise((resolve, reject) => (this.#whenUnused = () => shut().then(resolve, reject)))
    this.emit('close')
    return this.#closing
  }

  /** Keeps the descriptor open until the function that this returns is called. */
  [use]() {
    this.#users++
    let used = true
    return () => {
      if (used && --this.#users === 0) this.#whenUnused?.()
      used = false
    }
  }

  createReadStream(options) {
    return new (require('fs/read-stream'))(null, { ...options, fd: this })
  }
  createWriteStream(options) {
    return new (require('fs/write-stream'))(null, { ...options, fd: this })
  }
  readLines(options) {
    return require('readline').createInterface({ input: this.createReadStream(options) })
  }

  static {
    const methods = {
      appendFile: 'appendFile',
      datasync: 'fdatasync',
      read: 'read',
      readFile: 'readFile',
      stat: 'fstat',
      sync: 'fsync',
      truncate: 'ftruncate',
      write: 'write',
      writeFile: 'writeFile',
      writev: 'writev',
    }
    for (const [name, operation] of Object.entries(methods)) {
      const start = promiseForm(`FileHandle.${name}`, operations[operation])
      FileHandle.prototype[name] = async function (...args) {
        if (this.#fd === -1) throw Object.assign(new Error('file closed'), { code: 'EBADF', syscall: operation })
        const fd = this.#fd
        const work =
          /^(write|append)File$/.test(name) && comesInPieces(args[0])
            ? require('fs/pieces').each((piece) => start(fd, piece), args[0], args[1])
            : start(fd, ...args)
        const release = this[use]()
        try {
          return await work
        } finally {
          release()
        }
      }
    }
    if (Symbol.asyncDispose) Object.assign(FileHandle.prototype, { [Symbol.asyncDispose]: FileHandle.prototype.close })
  }
}

require('opaque')(FileHandle)

module.exports = FileHandle
