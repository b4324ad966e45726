const { delayed, noop, rejected, resolved, rethrow, upon } = require('web-streams/basics')
const { Reader, promiseRead } = require('web-streams/source')
const manners = require('stream-manners')

const asyncIteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}.prototype))

/** @typedef {InstanceType<typeof import('web-streams/source').Readable>} Inside */

/** Takes each call of an iterator in its turn. */
class Cursor {
  #isDone = false
  /** @type {Promise<any> | undefined} The call that the next must wait for. */
  #ongoing = manners.iteration === 'direct' ? resolved() : undefined
  #isFirst = true

  /** @param {Inside} stream @param {boolean} preventCancel */
  constructor(stream, preventCancel) {
    this.stream = stream
    this.reader = new Reader(stream)
    this.preventCancel = preventCancel
  }

  /** @param {() => Promise<any>} call */
  #inTurn(call) {
    return this.#ongoing ? upon(this.#ongoing, call, call) : call()
  }

  next() {
    this.#isFirst = false
    if (!this.#ongoing && this.stream.requests.length > 0) host.notModelled(['streams.overlapping-next'])
    const isQueued = !this.#ongoing && !this.#isDone && !this.stream.queue.isEmpty
    const result = this.#inTurn(() => this.#read())
    return manners.iteratesQueueAtOnce && isQueued ? result : (this.#ongoing = result)
  }

  #read() {
    if (this.#isDone) return resolved({ value: undefined, done: true })
    const settled = (/** @type {boolean} */ isDone) => {
      this.#ongoing = undefined
      this.#isDone ||= isDone
    }
    const early = manners.iteration === 'direct' || manners.iteration === 'relayed' ? settled : noop
    const read = promiseRead(({ chunk, close, error }) =>
      this.stream.read({
        chunk: (value) => (early(false), chunk(value)),
        close: () => (early(true), this.reader.release(), close()),
        error: (reason) => (early(true), this.reader.release(), error(reason)),
      }),
    )
    if (manners.iteration === 'direct') return read
    if (manners.iteration === 'relayed') return upon(read)
    const [give, fail] =
      manners.iteration === 'slow' ? [resolved, rejected] : [(/** @type {unknown} */ it) => it, rethrow]
    return upon(
      read,
      (result) => (settled(result.done), give(result)),
      (error) => (settled(true), fail(error)),
    )
  }

  /** @param {unknown} value */
  return(value) {
    const result = { value, done: true }
    const { iteration } = manners
    if (iteration === 'direct' && this.#isFirst) this.#ongoing = undefined
    this.#isFirst = false
    const left = this.#inTurn(() => {
      const lag = iteration === 'standard' && this.stream.state !== 'readable' ? 1 : 0
      const cancelled = this.#isDone || this.preventCancel ? undefined : delayed(this.stream.cancel(value), lag)
      this.#isDone = true
      this.reader.release()
      if (!cancelled) return resolved(result)
      return iteration === 'direct' || iteration === 'standard' ? upon(cancelled, () => result) : cancelled
    })
    if (iteration === 'slow') return upon(left, () => resolved(result))
    this.#ongoing = left
    return iteration === 'direct' ? left : upon(left, () => result)
  }
}

/** @param {Inside} stream */
function takeAll(stream) {
  const chunks = []
  stream.isDisturbed = true
  stream.pullIfNeeded()
  while (!stream.queue.isEmpty) chunks.push(stream.queue.shift())
  if (stream.isClosing && stream.state === 'readable') stream.finish()
  return chunks
}

/** Takes all that is queued at a time, and locks the stream only when it is first asked. */
async function* inBatches(/** @type {Inside} */ stream, /** @type {boolean} */ preventCancel) {
  const reader = new Reader(stream)
  let isPaused = false
  try {
    for (;;) {
      let chunks
      if (stream.state === 'errored') throw stream.error
      if (stream.state === 'closed') return
      if (stream.queue.isEmpty) {
        const read = promiseRead((request) => stream.read(request))
        chunks = await upon(read, ({ done, value }) => (done ? [] : [value, ...takeAll(stream)]))
        if (chunks.length === 0) return
      } else chunks = takeAll(stream)
      isPaused = true
      for (const chunk of chunks) yield await delayed(resolved(chunk), 1)
      isPaused = false
      await delayed(resolved(), 1)
    }
  } finally {
    if (isPaused) await undefined
    reader.release()
    if (!preventCancel) host.markHandled(stream.cancel(undefined))
  }
}

/** @param {Inside} stream @param {boolean} preventCancel */
function iterate(stream, preventCancel) {
  if (manners.iteration === 'batched') return inBatches(stream, preventCancel)
  const cursor = new Cursor(stream, preventCancel)
  return {
    __proto__: asyncIteratorPrototype,
    next: () => cursor.next(),
    return: (/** @type {unknown} */ value) => cursor.return(value),
  }
}

module.exports = { iterate }
