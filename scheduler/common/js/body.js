// What a request or a response carries. Bytes that are at hand become a stream only if the program asks for one.

const { interfaceName } = require('interface')
const { body: manners } = require('stream-manners')

const streams = () => require('web-streams/bodies')

class Content {
  /** @type {string | Uint8Array | undefined} */
  whole
  /** @type {any} */
  stream
  /** @type {any} */
  blob
  /** When the headers came, if it was fetched. @type {unknown} */
  arrived
  /** @type {AbortSignal | undefined} */
  signal
  #isRead = false

  /** @param {any} given */
  constructor(given) {
    const kind = given?.[interfaceName]
    if (given == null) return
    if (kind === 'ReadableStream') {
      if (given.locked || streams().isDisturbed(given))
        throw new TypeError('Response body object should not be disturbed or locked')
      this.stream = given
    } else if (kind === 'Blob' || kind === 'File') {
      this.blob = given
      this.whole = require('blob').join(require('blob').chunksOf(given))
      this.type = given.type
    } else if (ArrayBuffer.isView(given) || given instanceof ArrayBuffer) {
      this.whole = require('encoding').asBytes(given).slice()
    } else if (given[Symbol.asyncIterator] && !manners.readsInTasks) {
      host.notModelled(['streams.iterable-body'])
    } else {
      this.whole = `${given}`
      if (kind === 'URLSearchParams') this.type = 'application/x-www-form-urlencoded;charset=UTF-8'
      else if (!require('manners').looseBodies) this.type = 'text/plain;charset=UTF-8'
    }
  }

  get isNull() {
    return this.whole === undefined && !this.stream
  }
  get isUsed() {
    return this.#isRead || (this.stream !== undefined && streams().isDisturbed(this.stream))
  }
  get isUnusable() {
    return this.isUsed || this.stream?.locked
  }

  toStream() {
    if (this.isNull || this.stream) return this.stream ?? null
    /** @param {() => void} step */
    const later = (step) => host.readBody('response.body', this.arrived, step)
    const pace = this.arrived === undefined ? manners.pace : 'one-task'
    this.stream = this.blob?.stream() ?? streams().pour([bytesOf(this.whole)], pace, later)
    if (this.#isRead) this.stream.getReader()
    return this.stream
  }

  /** Gives the content to a new request, which leaves this one used. */
  handOver() {
    if (this.isUnusable)
      throw new TypeError('Cannot construct a Request with a Request object that has already been used.')
    const { whole, blob } = this
    const isPiped = manners.clonesByTee && !this.isNull
    const stream = isPiped
      ? this.toStream().pipeThrough(new (require('web-streams/transform').TransformStream)())
      : this.stream
    this.#isRead = !this.isNull
    return Object.assign(new Content(null), { whole, blob, stream })
  }

  clone() {
    const { whole, blob, arrived, signal } = this
    const copy = Object.assign(new Content(null), { whole, blob, arrived, signal })
    if (this.#isStreamed(manners.clonesByTee)) [this.stream, copy.stream] = this.toStream().tee()
    return copy
  }

  /** Whether the bytes must go through a stream, which some runtimes make even for those at hand. */
  #isStreamed(makesStream = false) {
    if (this.whole === undefined) return !this.isNull
    return !manners.skipsOwnStream && this.arrived === undefined && (makesStream || this.stream !== undefined)
  }

  /**
   * Reads it all.
   * @param {string} api
   * @param {(whole: string | Uint8Array) => void} done
   * @param {(error: unknown) => void} failed
   */
  read(api, done, failed) {
    const isSlow = manners.pace === 'tasks' || this.blob // another thread or process has a part in it
    /** @type {(lag: number, finish: () => void) => void} */
    const wait = (lag, finish) => {
      if (manners.readsInTasks || this.arrived !== undefined)
        host.readBody(api, this.arrived ?? (isSlow ? Infinity : undefined), finish)
      else require('web-streams/basics').after(lag, finish)
    }
    if (this.isNull) return manners.pace === 'tasks' ? wait(0, () => done('')) : done('')
    if (this.#isStreamed(this.blob !== undefined)) {
      if (manners.streamLag < 0) host.notModelled(['streams.reading-body', api])
      const finish = (/** @type {Uint8Array[]} */ chunks) =>
        wait(manners.streamLag, () => done(require('blob').join(chunks)))
      return void streams().drain(this.toStream()).then(finish, failed)
    }
    this.#isRead = true
    this.stream?.getReader()
    wait(manners.lag, () => done(this.whole))
  }
}

/** @type {(whole: string | Uint8Array) => Uint8Array<any>} */
const bytesOf = (whole) => (typeof whole === 'string' ? new Uint8Array(host.encode(whole, 'utf8')) : whole.slice())

/** @type {(whole: string | Uint8Array) => string} */
const textOf = (whole) => (typeof whole === 'string' ? whole : new (require('encoding').TextDecoder)().decode(whole))

module.exports = { Content, bytesOf, textOf }
