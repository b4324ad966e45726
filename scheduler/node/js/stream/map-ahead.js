// Maps a stream's chunks ahead of their reader, and gives the results in order.
const { stopIfAborted } = require('errors')
const Queue = require('queue')

/** A result that is left out. */
const skip = Symbol('skip')
const endOfInput = Symbol('end of input')

// Lets one loop sleep until another has changed something.
class Bell {
  /** @type {(value?: unknown) => void} */
  ring = () => {}

  next() {
    return new Promise((resolve) => (this.ring = resolve))
  }
}

// The calls that have been started, and whose results the reader has not yet passed.
class Window {
  results = new Queue()
  grew = new Bell()
  hasRoom = new Bell()
  isShut = false
  #freeCalls
  #size

  /**
   * @param {number} concurrency
   * @param {number} size
   */
  constructor(concurrency, size) {
    this.#freeCalls = concurrency
    this.#size = size
  }

  get isFull() {
    return this.#freeCalls <= 0 || this.results.length >= this.#size
  }

  /** @param {Promise<unknown>} result A failure shuts the window, though the reader still gets all before it. */
  add(result) {
    const settle = (/** @type {boolean} */ failed) => () => {
      this.isShut ||= failed
      this.#freeCalls++
      this.#offerRoom()
    }
    this.#freeCalls--
    result.then(settle(false), settle(true))
    this.results.push(result)
    this.grew.ring()
  }

  slide() {
    this.results.shift()
    this.#offerRoom()
  }

  #offerRoom() {
    if (!this.isShut && !this.isFull) this.hasRoom.ring()
  }

  /** @type {(source: AsyncIterable<unknown>, start: (chunk: unknown) => Promise<unknown>) => Promise<void>} */
  async fill(source, start) {
    try {
      for await (const chunk of source) {
        if (this.isShut) break
        this.add(start(chunk))
        if (this.isFull && !this.isShut) await this.hasRoom.next()
      }
      this.results.push(endOfInput)
    } catch (error) {
      this.add(Promise.reject(error))
    }
    this.isShut = true
    this.grew.ring()
  }
}

/**
 * @param {AsyncIterable<unknown>} source
 * @param {Function} transform
 * @param {AbortSignal | undefined} signal
 * @param {number} concurrency How many calls may be under way.
 * @param {number} size How many results may be unread.
 */
async function* mapAhead(source, transform, signal, concurrency, size) {
  const context = { signal: signal ?? new (require('abort').AbortController)().signal }
  const window = new Window(concurrency, size)
  window.fill(source, (chunk) => {
    stopIfAborted(signal)
    try {
      return Promise.resolve(transform(chunk, context))
    } catch (error) {
      return Promise.reject(error)
    }
  })
  try {
    for (; ; window.slide()) {
      while (window.results.length === 0) await window.grew.next()
      const value = await window.results.first
      if (value === endOfInput) return
      stopIfAborted(signal)
      if (value !== skip) yield value
    }
  } finally {
    window.isShut = true
    window.hasRoom.ring()
  }
}

module.exports = { mapAhead, skip }
