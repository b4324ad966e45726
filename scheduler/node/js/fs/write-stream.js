const inherit = require('inherit')
const { file, members, setUp } = require('fs/file-stream')
const { Writable } = require('stream/writable')

const WriteStream = /** @type {Callable<FileWriteStream>} */ (
  function (path, given) {
    if (!(this instanceof WriteStream)) return new WriteStream(path, given)
    const { encoding } = setUp(this, Writable, path, given, { flags: 'w' })
    this.bytesWritten = 0
    if (encoding) this.setDefaultEncoding(encoding)
  }
)

inherit(WriteStream, Writable, members)
module.exports = inherit(WriteStream, null, {
  _writev(requests, callback) {
    const bytes = require('buffer').Buffer.concat(requests.map((it) => it.chunk))
    this[file].run('write', [bytes, 0, bytes.length, this.pos], (error) => {
      if (!error) this.bytesWritten += bytes.length
      callback(error)
    })
    if (this.pos !== undefined) this.pos += bytes.length
  },

  close(callback) {
    if (callback && this.closed) return host.nextTick(callback)
    if (callback) this.on('close', callback)
    if (!this.autoClose) this.on('finish', this.destroy)
    this.end()
  },
})

inherit(WriteStream, null, { destroySoon: Writable.prototype.end })

if (require('version').manualStreams) {
  inherit(WriteStream, null, {
    _final(callback) {
      if (this.autoClose) this.destroy()
      callback()
    },
  })
}
