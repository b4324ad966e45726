// Reads HTTP/1.1 messages from a stream of bytes.
// The listener has four methods: head(firstLine, rawHeaders), body(bytes), complete(rawTrailers) and fault(error).
// head returns how the body ends: its length, 'chunked', or Infinity for "when the connection does".
const { Buffer } = require('buffer')
const { METHODS } = require('http/tables')

/** @typedef {[code: string, reason: string]} Fault */

/** @type {[RegExp, ...Fault][]} What may be wrong in a whole head. */
const headFaults = [
  [/^(?!HTTP\/|CONNECT )\S+ +(?![/*]|\w+:\/\/)/, 'INVALID_URL', 'Unexpected char in url'],
  [/^(?!HTTP\/1\.[01] \d{3}|\S+ \S+ HTTP\/1\.[01](\r|$))/, 'INVALID_CONSTANT', 'Expected HTTP/, RTSP/ or ICE/'],
  [/\n(?![\w!#$%&'*+.^`|~-]+:)/, 'INVALID_HEADER_TOKEN', 'Invalid header token'],
  [/\ncontent-length:(?!\s*\d+ *(\r|$))/i, 'INVALID_CONTENT_LENGTH', 'Invalid character in Content-Length'],
  [/\ncontent-length:.*\ncontent-length:/is, 'UNEXPECTED_CONTENT_LENGTH', 'Duplicate Content-Length'],
  [
    /\ncontent-length:.*\ntransfer-encoding:/is,
    'INVALID_TRANSFER_ENCODING',
    "Transfer-Encoding can't be present with Content-Length",
  ],
  [
    /\ntransfer-encoding:.*\ncontent-length:/is,
    'INVALID_CONTENT_LENGTH',
    "Content-Length can't be present with Transfer-Encoding",
  ],
]

/** @type {(text: string, ofRequest: boolean) => Fault | undefined} What is wrong in a head, as far as it has come. */
function earlyFault(text, ofRequest) {
  const opensWith = (word) => word.startsWith(text.slice(0, word.length))
  if (!ofRequest && !opensWith('HTTP/')) return ['INVALID_CONSTANT', 'Expected HTTP/, RTSP/ or ICE/']
  if (ofRequest && !METHODS.some((it) => opensWith(`${it} `))) return ['INVALID_METHOD', 'Invalid method encountered']
  if (/^[^\r]*\n/.test(text))
    return ofRequest
      ? ['INVALID_VERSION', 'Expected CRLF after version']
      : ['CR_EXPECTED', 'Missing expected CR after response line']
  if (/[^\r]\n/.test(text)) return ['CR_EXPECTED', 'Missing expected CR after header value']
}

const splitField = (line) => line.match(/^([^:]*):?\s*(.*?)\s*$/).slice(1)

module.exports = class Parser {
  #ofRequests
  #input = Buffer.alloc(0)
  #step = this.#head
  #left = 0
  #chunked = false
  #trailers = []
  #suspended = false

  /** @type {(kind: 'requests' | 'responses', listener: any) => void} */
  constructor(kind, listener) {
    this.#ofRequests = kind === 'requests'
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
    else if (this.#ofRequests && this.busy && !this.#suspended) this.fail('INVALID_EOF_STATE')
  }

  /** @type {(code: string, reason?: string) => false} Refuses what has come, and all that follows. */
  fail(code, reason) {
    const hasFailed = this.#step === this.#discard
    this.#step = this.#discard
    const error = new Error(reason ? `Parse Error: ${reason}` : 'Parse Error')
    if (!hasFailed) this.listener.fault(Object.assign(error, { code: `HPE_${code}`, reason }))
    return false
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
    const whole = this.#textUpTo('\r\n\r\n')
    const text = (whole ?? this.#input.toString('latin1')).trimStart()
    const fault = earlyFault(text, this.#ofRequests)
    if (fault) return this.fail(...fault)
    if (!whole || !text) return whole !== null
    const [, code, reason] = headFaults.find(([pattern]) => pattern.test(text)) ?? []
    if (code) return this.fail(code, reason)
    const [firstLine, ...fields] = text.split('\r\n')
    this.#step = this.#afterThrow
    const framing = this.listener.head(firstLine, fields.flatMap(splitField))
    if (this.#step === this.#discard) return false
    this.#chunked = framing === 'chunked'
    this.#step = this.#chunked ? this.#chunkSize : this.#body
    this.#left = this.#chunked ? 0 : framing
    if (framing === 0) this.#complete()
    return true
  }

  #afterThrow() {
    return this.fail('JS_EXCEPTION', 'JS Exception')
  }

  #discard() {
    this.takeRest()
    return false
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
    if (!/^[\da-f]+(;|$)/i.test(line)) return this.fail('INVALID_CHUNK_SIZE', 'Invalid character in chunk size')
    this.#left = parseInt(line, 16)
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
