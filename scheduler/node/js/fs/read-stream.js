const inherit = require('inherit')
const { file, members, setUp } = require('fs/file-stream')
const { Readable } = require('stream/readable')

const ReadStream = /** @type {Callable<FileReadStream>} */ (
  function (path, given) {
    if (!(this instanceof ReadStream)) return new ReadStream(path, given)
    this.end = setUp(this, Readable, path, given, { flags: 'r', highWaterMark: 65536 }).end ?? Infinity
    this.bytesRead = 0
    if (this.start > this.end) throw require('errors').outOfRange('start', `<= "end" (here: ${this.end})`, this.start)
    if (require('version').manualStreams) this.on('end', () => this.autoClose && this.destroy())
  }
)

inherit(ReadStream, Readable, members)
module.exports = inherit(ReadStream, null, {
  _read(wanted) {
    const size = Math.min(wanted, this.end - (this.pos ?? this.bytesRead) + 1)
    if (size <= 0 || this.destroyed) return void this.push(null)
    const buffer = require('buffer').Buffer.alloc(size)
    this[file].run('read', [buffer, 0, size, this.pos], (error, bytesRead) => {
      if (error) return this[file].fail(error)
      this.bytesRead += bytesRead
      if (this.pos !== undefined) this.pos += bytesRead
      this.push(bytesRead > 0 ? buffer.subarray(0, bytesRead) : null)
    })
  },

  close(callback) {
    if (typeof callback === 'function') require('stream/finished').finished(this, callback)
    this.destroy()
  },
})
