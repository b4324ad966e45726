// Reads HTTP/1.1 messages from a stream of bytes.
// The listener has three methods: head(firstLine, rawHeaders), body(bytes) and complete(rawTrailers).
// head returns how the body ends: its length, 'chunked', or Infinity for "when the connection does".
const { Buffer } = require('buffer')

const splitField = (line) => line.match(/^([^:]*):?\s*(.*?)\s*$/).slice(1)

module.exports = class Parser {
  /** @type {(code: string, reason: string) => Error} */
  static fault = (code, reason) => Object.assign(new Error(`Parse Error: ${reason}`), { code: `HPE_${code}`, reason })

  #input = Buffer.alloc(0)
  #step = this.#head
  #left = 0
  #chunked = false
  #trailers = []
  #suspended = false

  constructor(listener) {
    this.listener = listener
  }

  feed(bytes) {
    this.#input = this.#input.length > 0 ? Buffer.concat([this.#input, bytes]) : bytes
    while (!this.#suspended && (this.#input.length > 0 || this.#step === this.#end) && this.#step());
  }

  // Lets ticks and microtasks run before it goes on.
  suspend(resumed) {
    this.#suspended = host.afterDrain('request body', () => {
      this.#suspended = false
      resumed()
    })
  }

  // Tells it that the connection has ended.
  finish() {
    if (this.#left === Infinity) this.#complete()
  }

  // Whether a message has begun and not ended.
  get busy() {
    return this.#input.length > 0 || this.#step !== this.#head
  }

  // Stops the parsing, and gives the bytes that it had not come to.
  takeRest() {
    return this.#take(this.#input.length)
  }

  #take(count) {
    const taken = this.#input.subarray(0, count)
    this.#input = this.#input.subarray(taken.length)
    return taken
  }

  #textUpTo(ending) {
    const at = this.#input.indexOf(ending)
    return at < 0 ? null : this.#take(at + ending.length).toString('latin1', 0, at)
  }

  #complete() {
    this.#step = this.#head
    this.#left = 0
    this.listener.complete(this.#trailers.splice(0))
  }

  // Each of the steps returns whether it had enough input.
  #head() {
    const [firstLine, ...fields] = this.#textUpTo('\r\n\r\n')?.trimStart().split('\r\n') ?? []
    if (firstLine === undefined) return false
    const framing = this.listener.head(firstLine, fields.flatMap(splitField))
    this.#chunked = framing === 'chunked'
    this.#step = this.#chunked ? this.#chunkSize : this.#body
    this.#left = this.#chunked ? 0 : framing
    if (framing === 0) this.#complete()
    return true
  }

  #body() {
    const bytes = this.#take(this.#left)
    this.#left -= bytes.length
    if (this.#left === 0) this.#step = this.#chunked ? this.#chunkSize : this.#end
    this.listener.body(bytes)
    return true
  }

  #end() {
    this.#complete()
    return true
  }

  #chunkSize() {
    const line = this.#textUpTo('\r\n')
    if (!line) return line !== null
    this.#left = Math.max(parseInt(line, 16) || 0, 0)
    this.#step = this.#left > 0 ? this.#body : this.#trailer
    return true
  }

  #trailer() {
    const line = this.#textUpTo('\r\n')
    if (line === '') this.#complete()
    else if (line) this.#trailers.push(...splitField(line))
    return line !== null
  }
}
