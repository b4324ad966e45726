// A request or a response as it arrives.
const { Readable } = require('stream/readable')

class IncomingMessage extends Readable {
  complete = false
  aborted = false
  httpVersion = '1.1'
  httpVersionMajor = 1
  httpVersionMinor = 1
  headers = {}
  trailers = {}
  rawTrailers = []

  constructor(socket, rawHeaders = []) {
    super()
    Object.assign(this, { socket, connection: socket, rawHeaders })
    for (let i = 0; i < rawHeaders.length; i += 2) {
      const name = rawHeaders[i].toLowerCase()
      const earlier = Object.hasOwn(this.headers, name) ? [this.headers[name]].flat() : []
      const values = [...earlier, rawHeaders[i + 1]]
      this.headers[name] = name === 'set-cookie' ? values : values.join(name === 'cookie' ? '; ' : ', ')
    }
  }

  // How the body ends, as the parser needs to know. `otherwise` applies if the headers do not say.
  _framing(otherwise) {
    const length = parseInt(this.headers['content-length'], 10)
    if (/chunked/i.test(this.headers['transfer-encoding'])) return 'chunked'
    return length >= 0 ? length : otherwise
  }

  _finish() {
    this.complete = true
    this.push(null)
  }

  _cutShort() {
    if (!this.complete && !this.destroyed) this.destroy(Object.assign(new Error('aborted'), { code: 'ECONNRESET' }))
  }

  _read() {}

  _destroy(error, callback) {
    if (!this.complete) {
      this.aborted = true
      this.emit('aborted')
      this.socket.destroy()
    }
    const heard = this.listenerCount('error') > 0 ? error : null
    if (require('version').slowMessageClose) host.nextTick(callback, heard)
    else callback(heard)
  }
}

module.exports = IncomingMessage
