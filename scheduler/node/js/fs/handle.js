const { comesInPieces } = require('fs/calls')
const operations = require('fs/operations')
const { promiseForm } = require('trips')

const closeDescriptor = promiseForm('FileHandle.close', operations.close)

class FileHandle extends require('events') {
  #fd
  #closing = null
  #busy = new Set()

  constructor(fd) {
    super()
    this.#fd = fd
  }

  get fd() {
    return this.#fd
  }

  // Waits for the operations under way, then closes.
  close() {
    if (this.#closing) return this.#closing
    const fd = this.#fd
    this.#fd = -1
    this.#closing =
      this.#busy.size === 0 ? closeDescriptor(fd) : Promise.allSettled(this.#busy).then(() => closeDescriptor(fd))
    this.emit('close')
    return this.#closing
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
            ? require('fs/pieces').each((piece) => start(fd, piece), ...args)
            : start(fd, ...args)
        this.#busy.add(work)
        try {
          return await work
        } finally {
          this.#busy.delete(work)
        }
      }
    }
    if (Symbol.asyncDispose) FileHandle.prototype[Symbol.asyncDispose] = FileHandle.prototype.close
  }
}

require('opaque')(FileHandle, 'a FileHandle')

module.exports = FileHandle
