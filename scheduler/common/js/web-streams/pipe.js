// The standard does not say when a pipe reads and writes, and no two runtimes agree.

const { badArgument } = require('interface')
const { Deferred, adopt, after, badState, delayed, expectDictionary, inside } = require('web-streams/basics')
const { noop, rejected, resolved, upon } = require('web-streams/basics')
const { Writable, Writer } = require('web-streams/sink')
const { Reader } = require('web-streams/source')
const { pipe: manners } = require('stream-manners')

/** @typedef {InstanceType<typeof import('web-streams/source').Readable>} Source */

/** @param {Promise<unknown>} promise */
const late = (promise) => (manners.learnsLate ? upon(promise) : promise)

class Pipe {
  outcome = new Deferred()
  #isEnding = false
  /** A chunk has been read, and is not yet written. */
  #isHolding = false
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
    this.sourceClosed = () => this.#end(!preventClose && (() => late(this.#closeSink())), [])
    /** @param {unknown} error */
    const cancel = (error) => () => (from.state === 'readable' ? from.cancel(error) : late(from.cancel(error)))
    this.sinkFailed = (/** @type {unknown} */ error) => this.#end(!preventCancel && cancel(error), [error])
    const sourceFailed = () => this.#end(!preventAbort && (() => late(to.abort(from.error))), [from.error])
    const stopBoth = () => {
      const aborted = preventAbort ? [] : [to.state === 'writable' && to.abort(signal.reason)]
      const cancelled = preventCancel ? [] : [from.state === 'readable' && from.cancel(signal.reason)]
      return delayed(Promise.all([...aborted, ...cancelled]), manners.signalLag)
    }
    const stop = () => {
      if (manners.learnsLate) this.#lastWrite = this.#lastWrite ? upon(this.#lastWrite) : resolved()
      this.#end(stopBoth, [signal.reason])
    }
    if (signal?.aborted) return void stop()
    if (signal) require('abort').whenAborted(signal, stop)

    if (manners.batches) this.#pump()
    if (!manners.learnsLate) {
      if (from.state === 'errored') sourceFailed()
      else if (to.state === 'errored') this.sinkFailed(to.error)
      else if (from.state === 'closed') this.sourceClosed()
    }
    if (to.closing || to.state === 'closed') this.sinkFailed(badState('Destination WritableStream is closed'))
    upon(this.reader.closed.promise, () => (manners.learnsLate && this.#isHolding) || this.sourceClosed(), sourceFailed)
    upon(this.writer.closed.promise, noop, this.sinkFailed)
    if (!manners.batches) this.#pump()
  }

  #pump = () => {
    if (this.#isEnding) return
    if (this.to.desiredSize > 0 && !manners.alwaysAwaitsRoom) this.#read()
    else if (manners.wakesAtOnce) this.to.onRoom = this.#pump
    else upon(this.writer.ready.promise, this.#read, manners.learnsLate ? this.sinkFailed : noop)
  }

  #read = () => {
    const { from, to } = this
    if (!this.reader.stream || (this.#isEnding && !manners.writesAtOnce)) return
    if (manners.countsHeldChunk && to.state !== 'writable') return
    if (manners.batches && !from.queue.isEmpty && !('readInto' in from)) return this.#writeQueue()
    const read = (this.#lastRead = new Deferred())
    /** @param {unknown} chunk */
    const write = (chunk) => {
      this.#isHolding = false
      const written = this.writer.stream && (manners.countsHeldChunk ? to.write(chunk) : this.#write(chunk))
      read.resolve()
      if (!manners.writesAtOnce) after(manners.readLag, this.#pump)
      return written
    }
    const ended = () => manners.awaitsRead && after(1, () => void read.resolve())
    from.read({
      chunk: (chunk) => {
        this.#isHolding = true
        if (manners.countsHeldChunk) host.markHandled((this.#lastWrite = upon(resolved(chunk), write)))
        else after(manners.writesAtOnce ? 0 : 1, () => write(chunk))
      },
      close: manners.learnsLate ? () => after(1, this.sourceClosed) : ended,
      error: ended,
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
    } while (!from.queue.isEmpty && to.desiredSize > 0)
    from.pullIfNeeded()
    if (manners.wakesAtOnce && to.isFull) to.onRoom = this.#pump
    else after(1, this.#pump)
  }

  /** @param {unknown} chunk */
  #write(chunk) {
    this.#lastWrite = this.to.write(chunk)
    if (manners.batches) host.markHandled(this.#lastWrite)
    else this.#lastWrite = upon(this.#lastWrite, noop, noop)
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
    if (!this.#lastWrite || this.to.state !== 'writable' || this.to.closing) act()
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
