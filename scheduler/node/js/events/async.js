const { AbortError, badType, checkInteger, checkSignal, checkType, onAbort } = require('errors')

// Listens to an EventEmitter or an EventTarget. Returns a function that stops listening.
function listen(source, type, listener, method = 'on') {
  if (typeof source?.on === 'function') {
    source[method](type, listener)
    return () => source.removeListener(type, listener)
  }
  if (typeof source?.addEventListener !== 'function') throw badType('emitter', 'an instance of EventEmitter', source)
  source.addEventListener(type, listener)
  return () => source.removeEventListener(type, listener)
}

function signalOf(options) {
  const signal = checkSignal(checkType(options, 'options', 'object').signal)
  if (signal?.aborted) throw new AbortError(signal)
  return signal
}

function nextEvent(source, type, options = {}) {
  const signal = signalOf(options)
  return new Promise((resolve, reject) => {
    const stops = []
    const settle = (how, value) => {
      for (const stop of stops) stop()
      how(value)
    }
    stops.push(listen(source, type, (...args) => settle(resolve, args), 'once'))
    if (type !== 'error' && source.once) stops.push(listen(source, 'error', (error) => settle(reject, error), 'once'))
    stops.push(onAbort(signal, () => settle(reject, new AbortError(signal))))
  })
}

// Being async, this settles two microtasks after the event.
async function once(source, type, options) {
  return nextEvent(source, type, options)
}

/**
 * @typedef {Partial<Record<`${'high' | 'low'}Water${'Mark' | 'mark'}`, number>> & { signal?: AbortSignal, close?: string[] }} OnOptions
 */

// `pack` turns an event's arguments into the value that the iterator gives.
function on(source, type, /** @type {OnOptions} */ options = {}, pack = (...args) => args) {
  const signal = signalOf(options)
  const Queue = require('queue')
  const events = new Queue()
  const readers = new Queue()
  const errors = []
  const high = checkInteger(
    options.highWaterMark ?? options.highWatermark ?? Number.MAX_SAFE_INTEGER,
    'options.highWaterMark',
    1,
  )
  const low = checkInteger(options.lowWaterMark ?? options.lowWatermark ?? 1, 'options.lowWaterMark', 1)
  let closed = false
  let paused = false

  function hear(...args) {
    if (readers.length > 0) return readers.shift().resolve({ done: false, value: pack(...args) })
    events.push(pack(...args))
    if (!paused && events.length > high) {
      paused = true
      source.pause()
    }
  }

  function fail(error) {
    if (readers.length > 0) readers.shift().reject(error)
    else errors.push(error)
    close()
  }

  function close() {
    for (const stop of stops.splice(0)) stop()
    closed = true
    paused = false
    const end = { done: true, value: undefined }
    for (const reader of readers.takeAll()) reader.resolve(end)
    return Promise.resolve(end)
  }

  function next() {
    if (events.length === 0) {
      if (errors.length > 0) return Promise.reject(errors.pop())
      return closed ? close() : new Promise((resolve, reject) => readers.push({ resolve, reject }))
    }
    const value = events.shift()
    if (paused && events.length < low) {
      source.resume()
      paused = false
    }
    return Promise.resolve({ done: false, value })
  }

  const stops = [listen(source, type, hear), onAbort(signal, () => fail(new AbortError(signal)))]
  if (type !== 'error' && source.on) stops.push(listen(source, 'error', fail))
  for (const ending of options.close ?? []) stops.push(listen(source, ending, close))
  return {
    __proto__: Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}).prototype),
    next,
    return: close,
    throw(error) {
      if (!(error instanceof Error)) throw badType('EventEmitter.AsyncIterator', 'an instance of Error', error)
      fail(error)
    },
  }
}

module.exports = { on, once: require('version').plainOnce ? nextEvent : once }
