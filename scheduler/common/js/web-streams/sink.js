// The inside of a WritableStream: one write at a time, and what an abort or an error does to the rest.

const { codedError } = require('interface')
const { Deferred, badState, follow, rejected, resolved, upon } = require('web-streams/basics')
const manners = require('stream-manners')

/**
 * @typedef {(value?: any) => Promise<unknown>} Step
 * @typedef {{ start?(): unknown, write?: Step, close?: Step, abort?: Step }} Sink
 * @typedef {InstanceType<typeof Deferred>} Outcome
 */

class Writable {
  /** @type {'writable' | 'erroring' | 'errored' | 'closed'} */
  state = 'writable'
  /** @type {unknown} */
  error
  /** @type {Writer | undefined} */
  writer
  /** @type {Sink} */
  sink = {}
  /** @type {Outcome | undefined} */
  closing
  /** @type {(() => void) | undefined} Called once, when the queue is no longer full. */
  onRoom
  isFull = false
  isStarted = false
  /** @type {Outcome[]} */
  #writes = []
  /** @type {Outcome | undefined} The write or close that the sink is busy with. */
  #inFlight
  /** @type {{ outcome: Outcome, reason: unknown, wasErroring: boolean } | undefined} */
  #abort
  /** @type {InstanceType<typeof import('abort').AbortController> | undefined} */
  #aborter

  /** @param {InstanceType<typeof import('web-streams/basics').ChunkQueue>} queue */
  constructor(queue) {
    this.queue = queue
    this.isFull = queue.room <= 0
  }

  /** @param {Sink} sink */
  start(sink) {
    this.sink = sink
    const result = sink.start?.()
    upon(
      follow('sink start', result),
      () => {
        this.isStarted = true
        this.#advance()
      },
      (error) => {
        this.isStarted = true
        this.#sinkFailed(error)
      },
    )
    return this
  }

  get aborter() {
    return (this.#aborter ??= new (require('abort').AbortController)())
  }
  get isOver() {
    return this.state === 'closed' || this.state === 'errored'
  }
  get desiredSize() {
    if (this.state === 'writable') return this.queue.room
    return this.state === 'closed' ? 0 : null
  }

  /** @param {unknown} chunk */
  write(chunk) {
    let size = 1
    if (this.closing && this.#inFlight === this.closing) this.#writeTooLate()
    try {
      if (!this.isOver) size = this.queue.sizeOf(chunk)
    } catch (error) {
      this.fail(error)
    }
    if (this.state === 'errored') return rejected(this.error)
    if (this.closing || this.state === 'closed') return rejected(badState('WritableStream is closed'))
    if (this.state === 'erroring') return rejected(this.error)
    const outcome = new Deferred()
    this.#writes.push(outcome)
    try {
      this.queue.push(chunk, size)
    } catch (error) {
      this.fail(error)
      return outcome.promise
    }
    this.#updateFullness()
    this.#advance()
    return outcome.promise
  }

  /** Some runtimes trip over a write that comes when the sink has been told to close. */
  #writeTooLate() {
    if (manners.lateWrite === 'errors') this.fail(badState('WritableStream is closed'))
    if (manners.lateWrite === 'throws' && this.state !== 'erroring') {
      throw codedError(
        Error,
        'ERR_INTERNAL_ASSERTION',
        'This is caused by either a bug in Node.js or incorrect usage of Node.js internals.',
      )
    }
  }

  close() {
    if (this.isOver || this.closing) return rejected(badState('WritableStream is closed'))
    const outcome = (this.closing = new Deferred())
    if (this.isFull && this.state === 'writable') this.writer?.ready.resolve()
    this.#advance()
    return outcome.promise
  }

  /** @param {any} reason */
  abort(reason) {
    if (!this.isOver) this.aborter.abort(reason)
    if (this.isOver) return resolved()
    if (this.#abort) return this.#abort.outcome.promise
    const outcome = new Deferred()
    this.#abort = { outcome, reason, wasErroring: this.state === 'erroring' }
    this.fail(reason)
    return outcome.promise
  }

  /** Starts to error, which ends when the sink is no longer busy. */
  fail(/** @type {unknown} */ error) {
    if (this.state !== 'writable') return
    this.state = 'erroring'
    this.error = error
    this.writer?.spoil('ready', error)
    this.#advance()
  }

  #updateFullness() {
    const isFull = this.queue.room <= 0
    if (this.closing || this.state !== 'writable' || isFull === this.isFull) return
    this.isFull = isFull
    if (isFull) return void (this.writer && (this.writer.ready = new Deferred()))
    const { onRoom } = this
    this.onRoom = undefined
    this.writer?.ready.resolve()
    onRoom?.()
  }

  #advance() {
    if (!this.isStarted || this.#inFlight || this.isOver) return
    if (this.state === 'erroring') this.#finishErroring()
    else if (!this.queue.isEmpty) this.#send(this.#writes.shift(), this.sink.write, [this.queue.first], this.#wrote)
    else if (this.closing) this.#send(this.closing, this.sink.close, [], this.#closed)
  }

  /** @type {(outcome: Outcome, step: Step | undefined, args: unknown[], done: () => void) => void} */
  #send(outcome, step, args, done) {
    this.#inFlight = outcome
    upon(
      step?.(...args) ?? resolved(),
      () => {
        this.#inFlight = void outcome.resolve()
        done.call(this)
      },
      (error) => {
        this.#inFlight = void outcome.reject(error)
        if (outcome === this.closing) this.#abort = void this.#abort?.outcome.reject(error)
        this.#sinkFailed(error)
      },
    )
  }

  #wrote() {
    this.queue.shift()
    this.#updateFullness()
    this.#advance()
  }

  #closed() {
    this.#abort = void this.#abort?.outcome.resolve()
    this.state = 'closed'
    this.writer?.closed.resolve()
  }

  /** @param {unknown} error */
  #sinkFailed(error) {
    if (this.state === 'writable') this.fail(error)
    else this.#finishErroring()
  }

  #finishErroring() {
    this.state = 'errored'
    this.queue.clear()
    for (const write of this.#writes.splice(0)) write.reject(this.error)
    const abort = this.#abort
    this.#abort = undefined
    const end = () => {
      this.closing = void this.closing?.reject(this.error)
      this.writer?.closed.rejectQuietly(this.error)
    }
    if (!abort || abort.wasErroring) {
      abort?.outcome.reject(this.error)
      return end()
    }
    upon(
      this.sink.abort?.(abort.reason) ?? resolved(),
      () => (abort.outcome.resolve(), end()),
      (error) => (abort.outcome.reject(error), end()),
    )
  }
}

/** The lock on a writable stream. */
class Writer {
  ready = new Deferred()
  closed = new Deferred()

  /** @param {Writable} stream */
  constructor(stream) {
    if (stream.writer) throw badState('WritableStream is locked')
    /** @type {Writable | undefined} */
    this.stream = stream
    stream.writer = this
    const { state, error } = stream
    if (state === 'erroring' || state === 'errored') this.ready.rejectQuietly(error)
    else if (state === 'closed' || stream.closing || !stream.isFull) this.ready.resolve()
    if (state === 'closed') this.closed.resolve()
    if (state === 'errored') this.closed.rejectQuietly(error)
  }

  /** Makes one of the two promises a rejected one. */
  spoil(/** @type {'ready' | 'closed'} */ which, /** @type {unknown} */ error) {
    if (!this[which].isPending) this[which] = new Deferred()
    this[which].rejectQuietly(error)
  }

  release() {
    if (!this.stream) return
    const error = badState('Writer has been released')
    this.spoil('ready', error)
    this.spoil('closed', error)
    this.stream = this.stream.writer = undefined
  }
}

module.exports = { Writable, Writer }
