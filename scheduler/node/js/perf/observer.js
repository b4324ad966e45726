// PerformanceObserver, for marks and measures. No garbage is collected in a run, so 'gc' has no entries.
const modelled = ['mark', 'measure', 'gc']

const listOf = (entries) => ({
  getEntries: () => entries.toSorted((a, b) => a.startTime - b.startTime),
  getEntriesByName: (name, type) => entries.filter((it) => it.name === name && (type ?? it.entryType) === it.entryType),
  getEntriesByType: (type) => entries.filter((it) => it.entryType === type),
})

// The calls that the next immediate makes.
const due = new Set()

function notifyObservers() {
  const calls = [...due]
  due.clear()
  for (const call of calls) call()
}

/** @param {Set<(entry: object) => void>} observers */
module.exports = (observers) =>
  class PerformanceObserver {
    static supportedEntryTypes = ['dns', 'function', 'gc', 'http', 'http2', 'mark', 'measure', 'net', 'resource']
    #types = []
    #entries = []
    #notify

    constructor(callback) {
      require('errors').checkType(callback, 'callback', 'function')
      this.#notify = () => callback(listOf(this.takeRecords()), this)
    }

    #hear = (entry) => {
      if (!this.#types.includes(entry.entryType)) return
      this.#entries.push(entry)
      if (due.size === 0) require('timers').setImmediate(notifyObservers)
      due.add(this.#notify)
    }

    observe({ entryTypes, type, buffered }) {
      this.#types = entryTypes ?? [...this.#types, type]
      const other = this.#types.find(
        (it) => !modelled.includes(it) && PerformanceObserver.supportedEntryTypes.includes(it),
      )
      if (other) host.notModelled(['packages.entries', other])
      observers.add(this.#hear)
      if (buffered && type) require('user-timing').getEntriesByType(type).forEach(this.#hear)
    }

    disconnect() {
      observers.delete(this.#hear)
      due.delete(this.#notify)
      this.#types = []
      this.#entries = []
    }

    takeRecords() {
      return this.#entries.splice(0)
    }
  }
