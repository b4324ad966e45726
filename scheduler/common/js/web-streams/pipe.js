// The standard does not say when a pipe reads and writes, and no two runtimes agree.

const { badArgument } = require('interface')
const { Deferred, adopt, after, badState, delayed, expectDictionary, inside } = require('web-streams/basics')
const { noop, rejected, resolved, upon } = require('web-streams/basics')
const { Writable, Writer } = require('web-streams/sink')
const { Reader } = require('web-streams/source')
const { pipe: manners } = require('stream-manners')

/** @typedef {InstanceType<typeof import('web-streams/source').Readable>} Source */

class Pipe {
  outcome = new Deferred()
  #isEnding = false
  /** A chunk has been read, and is not yet written. */
  #isHolding = false
  #isWriting = false
  /** @type {(() => void) | undefined} A signal that the sink's own `write` has raised. */
  #afterWrite
  /** @type {Promise<unknown> | undefined} */
  #lastWrite = manners.waitsOnlyAfterWrites ? undefined : resolved()
  #lastRead = new Deferred().resolve()

  /** @param {Source} from @param {InstanceType<typeof Writable>} to @param {StreamPipeOptions} options */
  constructor(from, to, { preventAbort, preventCancel, preventClose, signal }) {
    this.from = from
    this.to = to
    this.reader = new Reader(from)
    this.writer = new Writer(to)
    from.isDisturbed = true
    /** @type {(action: false | (() => Promise<unknown>), errors: unknown[]) => void} */
    const sourceEnded = (action, errors) => {
      if (manners.awaitsRead) this.#lastRead.resolve()
      this.#end(action, errors)
    }
    this.sourceClosed = () => sourceEnded(!preventClose && (() => this.#closeSink()), [])
    this.sinkFailed = (/** @type {unknown} */ error) => this.#end(!preventCancel && (() => from.cancel(error)), [error])
    this.sourceFailed = () => sourceEnded(!preventAbort && (() => to.abort(from.error)), [from.error])
    const stopBoth = () => {
      const aborted = preventAbort ? [] : [to.state === 'writable' && to.abort(signal.reason)]
      const cancelled = preventCancel ? [] : [from.state === 'readable' && from.cancel(signal.reason)]
      return delayed(Promise.all([...aborted, ...cancelled]), manners.signalLag)
    }
    const stop = () => {
      if (manners.wakesAtOnce && this.#isWriting) this.#afterWrite = stop
      else this.#end(stopBoth, [signal.reason])
    }
    if (signal?.aborted) return void stop()
    if (signal) require('abort').whenAborted(signal, stop)

    if (manners.batches) this.#pump()
    if (from.state === 'errored') this.sourceFailed()
    else if (to.state === 'errored') this.sinkFailed(to.error)
    else if (from.state === 'closed') this.sourceClosed()
    if (to.closing || to.state === 'closed') this.sinkFailed(badState('Destination WritableStream is closed'))
    upon(
      this.reader.closed.promise,
      () => (manners.chainsItsEnd && this.#isHolding) || this.sourceClosed(),
      this.sourceFailed,
    )
    upon(this.writer.closed.promise, noop, this.sinkFailed)
    if (!manners.batches) this.#pump()
  }

  #pump = () => {
    if (this.#isEnding || (manners.chainsItsEnd && this.to.desiredSize === null)) return
    this.#lastRead = new Deferred()
    const giveUp = () => this.#lastRead.resolve()
    if (manners.awaitsRead) upon(this.#lastRead.promise, (gotChunk) => gotChunk && this.#pump())
    if (this.to.desiredSize > 0 && !manners.alwaysAwaitsRoom) this.#read()
    else if (manners.wakesAtOnce) this.to.onRoom = this.#pump
    else upon(this.writer.ready.promise, this.#read, manners.chainsItsEnd ? this.sinkFailed : giveUp)
  }

  #read = () => {
    const { from, to } = this
    const read = this.#lastRead
    if (!this.reader.stream || (this.#isEnding && !manners.writesAtOnce)) return void read.resolve()
    if (manners.countsHeldChunk && to.state !== 'writable') return
    if (manners.batches && !from.queue.isEmpty && !('readInto' in from)) return this.#writeQueue()
    /** @param {unknown} chunk */
    const write = (chunk) => {
      this.#isHolding = false
      if (manners.chainsItsEnd && this.#isEnding) return
      if (manners.awaitsRead) read.resolve(true)
      const written = this.writer.stream && (manners.countsHeldChunk ? to.write(chunk) : this.#write(chunk))
      read.resolve()
      if (!manners.writesAtOnce && !manners.awaitsRead) after(manners.readLag, this.#pump)
      return written
    }
    const ended = () => manners.awaitsRead && after(1, () => void read.resolve())
    from.read({
      chunk: (chunk) => {
        this.#isHolding = true
        if (manners.countsHeldChunk) host.markHandled((this.#lastWrite = upon(resolved(chunk), write)))
        else after(manners.writesAtOnce ? 0 : 1, () => write(chunk))
      },
      close: manners.chainsItsEnd ? this.sourceClosed : ended,
      error: manners.chainsItsEnd ? this.sourceFailed : ended,
    })
    if (manners.writesAtOnce) upon(adopt(read.promise), this.#pump)
  }

  /** Moves as many queued chunks as there is room for. */
  #writeQueue() {
    const { from, to } = this
    do {
      const chunk = from.queue.shift()
      if (from.isClosing && from.queue.isEmpty) from.finish()
      this.#write(chunk)
    } while (!this.#isEnding && !from.queue.isEmpty && to.desiredSize > 0)
    from.pullIfNeeded()
    if (manners.wakesAtOnce && to.isFull) to.onRoom = this.#pump
    else after(1, this.#pump)
  }

  /** @param {unknown} chunk */
  #write(chunk) {
    this.#isWriting = true
    this.#lastWrite = this.to.write(chunk)
    this.#isWriting = false
    if (manners.batches) host.markHandled(this.#lastWrite)
    else if (manners.chainsItsEnd) upon(this.#lastWrite, undefined, this.sinkFailed)
    else this.#lastWrite = upon(this.#lastWrite, noop, noop)
    this.#afterWrite?.()
  }

  #closeSink() {
    const { to } = this
    if (to.closing || to.state === 'closed') return resolved()
    return to.state === 'errored' ? rejected(to.error) : to.close()
  }

  /** @returns {Promise<unknown>} */
  #writesDone() {
    const last = this.#lastWrite
    return manners.rechecksWrites ? upon(last, () => last === this.#lastWrite || this.#writesDone()) : last
  }

  /**
   * Lets the writes finish, takes a last action, and unlocks both streams.
   * @param {false | (() => Promise<unknown>)} action
   * @param {unknown[]} errors The pipe's error, if it has one.
   */
  #end(action, errors) {
    if (this.#isEnding) return
    this.#isEnding = true
    const failed = (/** @type {unknown} */ error) => this.#finish([error])
    const act = () => {
      if (action) upon(action(), () => this.#finish(errors), failed)
      else this.#finish(errors)
    }
    if (this.to.state !== 'writable' || this.to.closing) act()
    else if (manners.chainsItsEnd) {
      const written = this.#lastWrite ? upon(this.#lastWrite, undefined, noop) : resolved()
      upon(action ? upon(written, action) : written, () => this.#finish(errors), failed)
    } else if (!this.#lastWrite) act()
    else if (manners.awaitsRead) upon(this.#lastRead.promise, () => void upon(this.#lastWrite, act))
    else upon(this.#writesDone(), act, manners.batches ? failed : act)
  }

  /** @param {unknown[]} errors */
  #finish(errors) {
    this.writer.release()
    this.reader.release()
    if (errors.length > 0) this.outcome.reject(errors[0])
    else this.outcome.resolve()
  }
}

/** @type {(from: Source, destination: unknown, options?: StreamPipeOptions) => Promise<void>} */
function pipe(from, destination, options) {
  const to = inside(destination, Writable, 'destination')
  expectDictionary(options, 'options')
  const signal = options?.signal
  if (signal !== undefined && !require('abort').isSignal(signal))
    throw badArgument('options.signal', 'an instance of AbortSignal')
  if (to.writer) throw badState('The WritableStream is locked')
  return new Pipe(from, to, options ?? {}).outcome.promise
}

module.exports = { pipe }
