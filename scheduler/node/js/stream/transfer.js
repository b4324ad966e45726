// The ways in which a pipeline moves data into a stream. Each is one or two of the pipeline's jobs.
const { streamError } = require('stream/base')
const { finished } = require('stream/finished')

/** @typedef {import('stream/pipeline-jobs')} Jobs */

/**
 * Pipes one stream into another. Returns a function that stops watching the destination.
 * @type {(jobs: Jobs, source: any, destination: any, ends: boolean) => () => void}
 */
function fromStream(jobs, source, destination, ends) {
  const [reading, writing] = [jobs.start(), jobs.start()]
  let mayClose = false
  function endDestination() {
    mayClose = true
    destination.end()
  }
  destination.on('close', () => mayClose || jobs.fail(streamError('ERR_STREAM_PREMATURE_CLOSE')))
  source.pipe(destination, { end: false })
  if (!ends) writing()
  else if (source.readableEnded) host.nextTick(endDestination)
  else source.once('end', endDestination)
  whenRead(source, reading)
  return finished(destination, { readable: false, writable: true }, writing)
}

/** @type {(source: any, done: Listener) => void} A source that closes with all its data buffered may still be read out. */
function whenRead(source, done) {
  finished(source, { readable: true, writable: false }, (error) => {
    const { ended, errored } = source._readableState ?? {}
    if (error?.code !== 'ERR_STREAM_PREMATURE_CLOSE' || !ended || errored) return done(error)
    for (const event of ['end', 'error']) source.once(event, done)
  })
}

// A writable stream as something to await.
class Sink {
  #stream
  #stopWatching
  /** @type {unknown} */
  #failure
  /** @type {{ resolve(value?: unknown): void, reject(error: unknown): void } | undefined} */
  #waiter

  constructor(stream) {
    this.#stream = stream
    stream.on('drain', this.#notify)
    this.#stopWatching = finished(stream, { readable: false }, this.#notify)
  }

  #notify = (/** @type {unknown} */ error) => {
    this.#failure ||= error
    if (this.#failure) this.#waiter?.reject(this.#failure)
    else this.#waiter?.resolve()
  }

  /** Settles when the stream next drains, finishes or fails. */
  change() {
    if (this.#failure) return Promise.reject(this.#failure)
    return new Promise((resolve, reject) => (this.#waiter = { resolve, reject }))
  }

  release() {
    this.#stopWatching()
    this.#stream.removeListener('drain', this.#notify)
  }
}

/** @type {(jobs: Jobs, source: AsyncIterable<unknown>, destination: any, ends: boolean) => Promise<void>} */
async function fromIterable(jobs, source, destination, ends) {
  const done = jobs.start()
  const sink = new Sink(destination)
  let failure
  try {
    if (destination.writableNeedDrain) await sink.change()
    for await (const chunk of source) if (!destination.write(chunk)) await sink.change()
    if (ends) {
      destination.end()
      await sink.change()
    }
  } catch (error) {
    failure = error
  }
  done(failure)
  sink.release()
}

/**
 * Writes to a web stream, which is aborted if the source fails.
 * @type {(jobs: Jobs, source: AsyncIterable<unknown>, writer: any, ends: boolean) => Promise<void>}
 */
async function toWeb(jobs, source, writer, ends) {
  const done = jobs.start()
  let failure
  try {
    for await (const chunk of source) {
      await writer.ready
      writer.write(chunk).catch(() => {}) // the next wait is rejected too
    }
    await writer.ready
    if (ends) await writer.close()
  } catch (error) {
    failure = error
    try {
      await writer.abort(error)
    } catch (refusal) {
      failure = refusal
    }
  }
  done(failure)
}

module.exports = { fromIterable, fromStream, toWeb }
