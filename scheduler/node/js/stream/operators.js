// The array-like methods of a readable stream. Each takes the stream first.
const { checkInteger, checkType, codedError, outOfRange, signalOf, stopIfAborted } = require('errors')
const { mapAhead, skip } = require('stream/map-ahead')

/** @type {(count: unknown) => number} */
function countOf(count) {
  const number = Number(count) || 0
  if (number < 0) throw outOfRange('number', '>= 0', number)
  return number
}

/** @type {(source: AsyncIterable<unknown>, count: number, signal?: AbortSignal) => AsyncGenerator} */
async function* after(source, count, signal) {
  stopIfAborted(signal)
  for await (const chunk of source) {
    stopIfAborted(signal)
    if (count-- <= 0) yield chunk
  }
}

/** @type {typeof after} */
async function* first(source, count, signal) {
  stopIfAborted(signal)
  for await (const chunk of source) {
    stopIfAborted(signal)
    if (count-- > 0) yield chunk
    if (count <= 0) return
  }
}

/** @type {(groups: AsyncIterable<Iterable<unknown>>) => AsyncGenerator} */
async function* flatten(groups) {
  for await (const group of groups) yield* group
}

function map(source, transform, options) {
  checkType(transform, 'fn', 'function')
  const signal = signalOf(options)
  const concurrency = checkInteger(Math.floor(options?.concurrency ?? 1), 'options.concurrency', 1)
  const spare = checkInteger(Math.floor(options?.highWaterMark ?? concurrency - 1), 'options.highWaterMark', 0)
  return mapAhead(source, transform, signal, concurrency, concurrency + spare)
}

function filter(source, test, options) {
  checkType(test, 'fn', 'function')
  return map(source, async (chunk, context) => ((await test(chunk, context)) ? chunk : skip), options)
}

async function some(source, test, options) {
  for await (const _ of filter(source, test, options)) return true
  return false
}

module.exports = {
  map,
  filter,
  some,
  flatMap: (source, transform, options) => flatten(map(source, transform, options)),
  drop: (source, count, options) => after(source, countOf(count), signalOf(options)),
  take: (source, count, options) => first(source, countOf(count), signalOf(options)),

  async every(source, test, options) {
    checkType(test, 'fn', 'function')
    return !(await some(source, async (...args) => !(await test(...args)), options))
  },

  async find(source, test, options) {
    for await (const chunk of filter(source, test, options)) return chunk
  },

  async forEach(source, visit, options) {
    checkType(visit, 'fn', 'function')
    for await (const _ of map(
      source,
      async (chunk, context) => {
        await visit(chunk, context)
        return skip
      },
      options,
    ));
  },

  async toArray(source, options) {
    const signal = signalOf(options)
    const all = []
    for await (const chunk of source) {
      stopIfAborted(signal)
      all.push(chunk)
    }
    return all
  },

  async reduce(source, combine, ...rest) {
    let [total, options] = rest
    checkType(combine, 'reducer', 'function')
    const signal = signalOf(options)
    if (signal?.aborted) {
      const error = new (require('errors').AbortError)(signal)
      await require('stream/promises').finished(source.on('error', () => {}).destroy(error))
    }
    const own = new (require('abort').AbortController)()
    const stopListening = require('errors').onAbort(signal, () => own.abort())
    let started = rest.length > 0
    try {
      for await (const chunk of source) {
        stopIfAborted(signal)
        total = started ? await combine(total, chunk, { signal: own.signal }) : chunk
        started = true
      }
    } finally {
      stopListening()
      own.abort()
    }
    if (!started) throw codedError(TypeError, 'ERR_MISSING_ARGS', 'Reduce of an empty stream requires an initial value')
    return total
  },
}
