// A request or a response as it arrives.
const { Readable } = require('stream/readable')
const { manualStreams, slowMessageClose } = require('version')

class IncomingMessage extends Readable {
  complete = false
  aborted = false
  httpVersion = '1.1'
  httpVersionMajor = 1
  httpVersionMinor = 1
  /** @type {Record<string, any>} */
  headers = {}
  trailers = {}
  rawTrailers = []
  /** @type {unknown} Only a response has one. */
  req

  constructor(socket, rawHeaders = []) {
    super()
    this.socket = socket
    this.connection = socket
    this.rawHeaders = rawHeaders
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

  // Node 10 gives no error, and a response that is cut short still ends.
  #abortQuietly() {
    this.aborted = true
    this.emit('aborted')
    if (this.req) this.on('end', () => this.emit('close')).push(null)
    else this.emit('close')
  }

  _cutShort() {
    if (manualStreams) return this.#abortQuietly()
    if (!this.destroyed) this.destroy(Object.assign(new Error('aborted'), { code: 'ECONNRESET' }))
  }

  // Throws away what is left of the body.
  _dump() {
    this.removeAllListeners('data').resume()
  }

  _read() {}

  destroy(error, callback) {
    if (!manualStreams) return super.destroy(error, callback)
    this.socket.destroy(error)
  }

  _destroy(error, callback) {
    if (!this.complete || !this._readableState.endEmitted) {
      this.aborted = true
      this.emit('aborted')
      this.socket.destroy()
    }
    const heard = this.listenerCount('error') > 0 ? error : null
    if (slowMessageClose || heard) host.nextTick(callback, heard)
    else callback(heard)
  }
}

module.exports = IncomingMessage
