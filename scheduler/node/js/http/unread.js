// What has come of a fetched body and has not been read.
const { Buffer } = require('buffer')
const { leanReads } = require('version')

module.exports = class Unread {
  /** @type {Uint8Array[]} */
  #chunks = []
  /** @type {any} Its stream's, while that is open. */
  #controller
  #isWanted = false
  #hasEnded = false
  length = 0

  /** @param {() => void} onWanted Hears of each read. */
  constructor(onWanted) {
    this.onWanted = onWanted
  }

  /** @param {() => void} cancel */
  toStream(cancel) {
    return new (require('web-streams/readable').ReadableStream)({
      type: 'bytes',
      start: (controller) => {
        this.#controller = controller
        this.offer()
      },
      pull: () => {
        this.#isWanted = true
        this.offer()
        this.onWanted()
      },
      cancel,
    })
  }

  /** @param {number} [most] How many chunks to join. */
  take(most = Infinity) {
    const bytes = Buffer.concat(this.#chunks.splice(0, most))
    this.length -= bytes.length
    return bytes
  }

  /** @param {Uint8Array} bytes */
  write(bytes) {
    this.#chunks.push(bytes)
    this.length += bytes.length
    return this
  }

  // Answers the read that waits, if it can.
  offer() {
    const controller = this.#controller
    while (this.#controller && this.length > 0 && (this.#isWanted || this.#hasEnded)) {
      this.#isWanted = false
      controller.enqueue(new Uint8Array(this.take(leanReads ? 1 : Infinity)))
    }
    if (!this.#controller || !this.#hasEnded) return
    this.#controller = undefined
    controller.close()
    controller.byobRequest?.respond(0)
  }

  end() {
    this.#hasEnded = true
    this.offer()
  }

  /** @param {unknown} error */
  destroy(error) {
    this.#controller?.error(error)
    this.#controller = undefined
  }
}
