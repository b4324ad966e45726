// The inside of a ReadableStream: its state, its queue and when it pulls.

const { domError } = require('interface')
const { Deferred, badState, follow, noop, rejected, resolved, upon } = require('web-streams/basics')
const manners = require('stream-manners')

/**
 * @typedef {{ chunk(value: any): void, close(value?: any): void, error(reason: unknown): void }} ReadRequest
 * @typedef {{ start?(): unknown, pull?(): Promise<unknown>, cancel?(reason: unknown): Promise<unknown> }} Source
 */

/** @param {string} message */
const released = (message) =>
  manners.releaseAborts ? domError('Stream reader cancelled via releaseLock()', 'AbortError') : badState(message)

class Readable {
  /** @type {'readable' | 'closed' | 'errored'} */
  state = 'readable'
  /** @type {unknown} */
  error
  /** @type {Reader | undefined} */
  reader
  /** @type {ReadRequest[]} */
  requests = []
  /** @type {Source} */
  source = {}
  isDisturbed = false
  isClosing = false
  #isStarted = false
  #isPulling = false
  #pullsAgain = false

  /** @param {InstanceType<typeof import('web-streams/basics').ChunkQueue>} queue */
  constructor(queue) {
    this.queue = queue
  }

  /** @param {Source} source */
  start(source) {
    this.source = source
    const result = source.start?.()
    const started = () => {
      this.#isStarted = true
      this.pullIfNeeded()
    }
    upon(follow('source start', result), started, (error) => this.fail(error))
    return this
  }

  get isOpen() {
    return this.state === 'readable' && !this.isClosing
  }
  get desiredSize() {
    if (this.state === 'readable') return this.queue.room
    return this.state === 'closed' ? 0 : null
  }
  get wantsChunk() {
    return this.isOpen && this.#isStarted && (this.requests.length > 0 || this.queue.room > 0)
  }

  pullIfNeeded() {
    if (!this.wantsChunk) return
    this.#pullsAgain = this.#isPulling
    if (this.#isPulling) return
    this.#isPulling = true
    const pulled = () => {
      this.#isPulling = false
      if (!this.#pullsAgain) return
      this.#pullsAgain = false
      this.pullIfNeeded()
    }
    upon(this.source.pull?.() ?? resolved(), pulled, (error) => this.fail(error))
  }

  /** @param {any} chunk */
  enqueue(chunk) {
    if (!this.isOpen) return
    if (this.requests.length > 0) {
      this.requests.shift().chunk(chunk)
    } else {
      try {
        this.queue.push(chunk, this.queue.sizeOf(chunk))
      } catch (error) {
        this.fail(error)
        throw error
      }
    }
    this.pullIfNeeded()
  }

  /** Closes once the queue has been read. */
  close() {
    if (!this.isOpen) return
    this.isClosing = true
    if (this.queue.isEmpty) this.finish()
  }

  finish() {
    this.state = 'closed'
    const { reader } = this
    if (!manners.endsReadsFirst) reader?.closed.resolve()
    if (!reader?.bringsBuffers) for (const request of this.requests.splice(0)) request.close()
    reader?.closed.resolve()
  }

  /** @param {unknown} error */
  fail(error) {
    if (this.state !== 'readable') return
    this.discard()
    this.state = 'errored'
    this.error = error
    this.reader?.closed.rejectQuietly(error)
    for (const request of this.requests.splice(0)) request.error(error)
  }

  discard() {
    this.queue.clear()
  }

  /** @param {unknown} reason */
  cancel(reason) {
    this.isDisturbed = true
    if (this.state === 'closed') return resolved()
    if (this.state === 'errored') return rejected(this.error)
    this.finish()
    for (const request of this.requests.splice(0)) request.close()
    this.discard()
    return upon(this.source.cancel?.(reason) ?? resolved(), manners.cancelsSlowly ? () => resolved() : noop)
  }

  /** @param {ReadRequest} request */
  read(request) {
    this.isDisturbed = true
    if (this.state === 'closed') request.close()
    else if (this.state === 'errored') request.error(this.error)
    else if (this.queue.isEmpty) this.wait(request)
    else request.chunk(this.take())
  }

  /** @param {ReadRequest} request */
  wait(request) {
    this.requests.push(request)
    this.pullIfNeeded()
  }

  take() {
    const chunk = this.queue.shift()
    this.afterTaking()
    return chunk
  }

  afterTaking() {
    if (this.isClosing && this.queue.isEmpty) this.finish()
    else this.pullIfNeeded()
  }

  unlock() {
    this.reader = undefined
    for (const request of this.requests.splice(0)) request.error(released('Releasing reader'))
  }
}

/** The lock on a readable stream. */
class Reader {
  closed = new Deferred()

  /** @param {Readable} stream */
  constructor(stream, bringsBuffers = false) {
    if (stream.reader) throw badState('ReadableStream is locked')
    /** @type {Readable | undefined} */
    this.stream = stream
    this.bringsBuffers = bringsBuffers
    stream.reader = this
    if (stream.state === 'closed') this.closed.resolve()
    if (stream.state === 'errored') this.closed.rejectQuietly(stream.error)
  }

  release() {
    const { stream } = this
    if (!stream) return
    if (!this.closed.isPending) this.closed = new Deferred()
    this.closed.rejectQuietly(released('Reader released'))
    this.stream = undefined
    stream.unlock()
  }
}

/** Gives a promise of the result of a read, as a reader's `read` does. */
function promiseRead(/** @type {(request: ReadRequest) => void} */ read) {
  /** @type {(value: unknown, done: boolean) => object} */
  const result = (value, done) => (manners.doneComesFirst ? { done, value } : { value, done })
  return new Promise((resolve, error) =>
    read({ chunk: (value) => resolve(result(value, false)), close: (value) => resolve(result(value, true)), error }),
  )
}

module.exports = { Readable, Reader, promiseRead }
