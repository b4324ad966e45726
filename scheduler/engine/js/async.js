const { apply } = Reflect

// The stand-in iterator of one for await loop, which source.AddWorkarounds describes.
class Loop {
  inBody = false
  unfinished = false
  threw = false
  error
  closing
  #iterator
  #next
  #left = false

  open(iterable, name) {
    try {
      this.#iterator = host.asyncIteratorOf(iterable)
    } catch (error) {
      const hasNoIterator = name && iterable != null && !(iterable[Symbol.asyncIterator] ?? iterable[Symbol.iterator])
      throw hasNoIterator ? new TypeError(`${name} is not async iterable`) : error
    }
    this.#next = this.#iterator.next
    return this
  }

  [Symbol.asyncIterator]() {
    return this
  }

  next() {
    this.inBody = false
    return apply(this.#next, this.#iterator, [])
  }

  // The engine looks for this whenever the loop ends, unless next() failed.
  get return() {
    this.#left = true
    return undefined
  }

  // Calls the real return() if the loop was left early, and reports whether it did.
  close() {
    const leftEarly = this.#left && (this.inBody || this.threw)
    if (!leftEarly && !this.unfinished) return false
    const method = this.#iterator.return
    if (method === undefined || method === null) return false
    this.closing = apply(method, this.#iterator, [])
    return true
  }

  /**
   * Gives one turn, and stops the run if that is cut short. A return() at the pattern's yield finds the engine's
   * stack out of step, and looks for the method on `next`.
   * @returns {Iterable<object>}
   */
  guard() {
    let turns = 0
    const refuse = () => host.unmodelled(['unmodelled.yield-in-pattern'])
    const next = Object.assign(() => ({ done: turns++ > 0, value: this }), { return: refuse })
    return { [Symbol.iterator]: () => ({ next, return: refuse }) }
  }

  check(result) {
    if (Object(result) !== result) throw new TypeError(`Iterator result ${String(result)} is not an object`)
  }
}

exports.loop = () => new Loop()

exports.finallyHandlers = (callback, resolve, reject) =>
  [resolve, reject].map((settle) => (outcome) => {
    const passOn = () => settle(outcome)
    try {
      const result = callback()
      if (result instanceof Promise) result.then(passOn, reject)
      else if (typeof result?.then === 'function') new Promise((ok, fail) => result.then(ok, fail)).then(passOn, reject)
      else passOn()
    } catch (error) {
      reject(error)
    }
  })

exports.fromAsync = async function (items, map, thisArg) {
  if (map !== undefined && typeof map !== 'function') throw new TypeError(`${String(map)} is not a function`)
  const Result = typeof this === 'function' && this.prototype ? this : Array
  let result
  let length = 0
  if ((items[Symbol.asyncIterator] ?? items[Symbol.iterator]) !== undefined) {
    result = new Result()
    for await (const item of items) result[length++] = map ? await apply(map, thisArg, [item, length - 1]) : item
  } else {
    const count = Math.max(0, Math.trunc(items.length) || 0)
    result = new Result(count)
    for (; length < count; length++) {
      const item = await items[length]
      result[length] = map ? await apply(map, thisArg, [item, length]) : item
    }
  }
  result.length = length
  return result
}

exports.asyncDispose = async function () {
  await this.return?.()
}

exports.dispose = function () {
  this.return?.()
}
