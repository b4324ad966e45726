const { checkInteger, checkOptional, checkType, outOfRange } = require('errors')

/** @type {WeakMap<object, number[]>} */
const samples = new WeakMap()
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0)

class Histogram {
  constructor() {
    this.reset()
  }
  reset() {
    samples.set(this, [])
  }
  get count() {
    return samples.get(this).length
  }
  get exceeds() {
    return 0
  }
  get min() {
    return samples.get(this).reduce((a, b) => Math.min(a, b), 2 ** 63)
  }
  get max() {
    return samples.get(this).reduce((a, b) => Math.max(a, b), 0)
  }
  get mean() {
    return sum(samples.get(this)) / this.count
  }
  get stddev() {
    const { mean, count } = this
    return Math.sqrt(sum(samples.get(this).map((it) => (it - mean) ** 2)) / count)
  }
  percentile(share) {
    if (!(checkType(share, 'percentile', 'number') > 0 && share <= 100)) {
      throw outOfRange('percentile', '> 0 && <= 100', share)
    }
    const sorted = samples.get(this).toSorted((a, b) => a - b)
    return sorted[Math.max(Math.round((share / 100) * sorted.length), 1) - 1] ?? 0
  }
}
for (const name of ['percentiles', 'percentilesBigInt', 'minBigInt', 'maxBigInt', 'countBigInt']) {
  Object.defineProperty(Histogram.prototype, name, { get: () => host.notModelled(`Histogram.${name}`) })
}
require('opaque')(Histogram)

class RecordableHistogram extends Histogram {
  record(value) {
    samples.get(this).push(checkInteger(typeof value === 'bigint' ? Number(value) : value, 'val', 1))
  }
}

// The nanoseconds between the runs of a timer that does not keep the loop alive.
class ELDHistogram extends Histogram {
  #resolution
  #timer
  #last

  /** @param {number} resolution */
  constructor(resolution) {
    super()
    this.#resolution = resolution
  }
  enable() {
    if (this.#timer) return false
    this.#last = undefined
    const sampleLoopDelay = () => {
      const now = Math.round(host.now() * 1e6)
      if (this.#last !== undefined) samples.get(this).push(now - this.#last)
      this.#last = now
    }
    this.#timer = require('timers').setInterval(sampleLoopDelay, this.#resolution).unref()
    return true
  }
  disable() {
    if (!this.#timer) return false
    require('timers').clearInterval(this.#timer)
    this.#timer = undefined
    return true
  }
  [Symbol.dispose]() {
    this.disable()
  }
}

function monitorEventLoopDelay(options) {
  checkOptional(options, 'options', 'object')
  return new ELDHistogram(checkInteger(options?.resolution ?? 10, 'options.resolution', 1))
}

module.exports = { RecordableHistogram, monitorEventLoopDelay }
