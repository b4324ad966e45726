const { AbortError, onAbort } = require('errors')
const { abandon, firstCallOnly, streamError } = require('stream/base')
const { finished } = require('stream/finished')

/** @type {(error: any) => boolean} Whether an error may only follow from another, which then takes its place. */
const isSecondary = (error) => error.code === 'ERR_STREAM_PREMATURE_CLOSE' || error.name === 'AbortError'

// The work that a pipeline has under way. The first failure destroys its streams; the last job to end calls back.
class Jobs {
  /** @type {unknown} What the last stage's promise gave. */
  value
  /** @type {(() => void)[]} These take listeners off the last stream, which may be used again after a success. */
  afterSuccess = []
  #running = 0
  /** @type {unknown} */
  #error
  /** @type {{ stream: unknown, isOver: boolean }[]} */
  #owned = []
  /** @type {InstanceType<typeof import('abort').AbortController> | undefined} */
  #controller
  #callback
  #stopAbort

  /**
   * @param {Listener} callback
   * @param {AbortSignal | undefined} signal
   */
  constructor(callback, signal) {
    this.#callback = firstCallOnly(callback)
    this.abort = () => this.fail(new AbortError(signal))
    this.#stopAbort = onAbort(signal, this.abort)
  }

  /** For a stage that is a function. Its signal aborts when the pipeline stops. */
  get stageOptions() {
    this.#controller ??= new (require('abort').AbortController)()
    return { signal: this.#controller.signal }
  }

  /** Returns the function that ends the job. */
  start() {
    this.#running++
    return (/** @type {unknown} */ error = undefined) => {
      const wasLast = --this.#running === 0
      if (error) this.fail(error)
      else if (this.#error || wasLast) this.#stop()
      if (wasLast) this.#callBack()
    }
  }

  /** @param {unknown} error */
  fail(error) {
    if (!this.#error || isSecondary(this.#error)) this.#error = error
    this.#stop()
  }

  /** Makes a stream's own errors the pipeline's. Returns a function that undoes that. */
  hearErrors(stream) {
    const listener = (/** @type {unknown} */ error) => void (error && !isSecondary(error) && this.fail(error))
    stream.on('error', listener)
    return () => stream.removeListener('error', listener)
  }

  /**
   * Has a stream destroyed if the pipeline stops before it is over. Returns a function that stops watching it.
   * @param {{ readable: boolean, writable: boolean }} directions
   */
  own(stream, directions) {
    const entry = { stream, isOver: false }
    this.#owned.push(entry)
    stream.on('close', () => void (entry.isOver = true))
    return finished(stream, directions, (error) => (entry.isOver = !error))
  }

  #stop() {
    for (let entry; (entry = this.#owned.shift());) {
      if (!entry.isOver) abandon(entry.stream, this.#error ?? streamError('ERR_STREAM_DESTROYED', 'pipe'))
    }
    this.#stopAbort()
    this.#controller?.abort()
  }

  #callBack() {
    if (!this.#error) for (const undo of this.afterSuccess) undo()
    host.nextTick(this.#callback, this.#error, this.value)
  }
}

module.exports = Jobs
