const { AbortError, badType, checkSignal, checkType, onAbort } = require('errors')
const { anySide, sidesOf, streamError } = require('stream/base')
const { subscribe } = require('stream/pipe')
const { earlyVerdicts, manualStreams } = require('version')
const { nextTick } = host

/**
 * One way that data goes through a stream, which may be any object that looks like one.
 * @typedef {object} Direction
 * @property {'readable' | 'writable'} flag Its name as an option, and as a property that says that it is open.
 * @property {string} lastEvent
 * @property {(stream: any) => boolean} exists
 * @property {(stream: any) => boolean} isEmpty Whether it has nothing left to do, even if it has not said so yet.
 */

/** @type {(side: any, lastEventCame: unknown) => boolean} */
const isEmpty = (side, lastEventCame) =>
  !!side && !side.errored && !!(lastEventCame || (side.ended && side.length === 0))
/** @type {(own: any, opposite: unknown) => boolean} A foreign stream has neither state, and is taken at its word. */
const isEnabled = (own, opposite) => !opposite || (!!own && !own.disabled)
/** @type {(stream: any, method: string) => boolean} */
const offers = (stream, method) => typeof stream?.[method] === 'function' && typeof stream.on === 'function'

/** @type {Direction} */
const reading = {
  flag: 'readable',
  lastEvent: 'end',
  exists: (it) => offers(it, 'pipe') && isEnabled(it._readableState, it._writableState),
  isEmpty: (it) => isEmpty(it._readableState, it._readableState?.endEmitted),
}
/** @type {Direction} */
const writing = {
  flag: 'writable',
  lastEvent: 'finish',
  exists: (it) => offers(it, 'write') && isEnabled(it._writableState, it._readableState),
  isEmpty: (it) => isEmpty(it._writableState, it._writableState?.finished),
}
const directions = [reading, writing]
const oppositeOf = (/** @type {Direction} */ direction) => (direction === reading ? writing : reading)

const isStream = (it) => !!(it?._readableState || it?._writableState) || reading.exists(it) || writing.exists(it)
const errorOf = (stream) => stream._writableState?.errored ?? stream._readableState?.errored ?? undefined

// Works out when the directions that are asked about are over, and how they ended.
class Progress {
  #stream
  #asked
  #unfinished
  /** While a 'close' is sure to follow, the answer waits for it. */
  #closeFollows

  /** @param {Record<Direction['flag'], boolean | undefined>} options */
  constructor(stream, options) {
    const [side] = sidesOf(stream)
    const wanted = (/** @type {Direction} */ it) => options[it.flag] ?? it.exists(stream)
    this.#stream = stream
    this.#asked = directions.filter(wanted)
    this.#unfinished = this.#asked.filter((it) => !it.isEmpty(stream))
    this.#closeFollows =
      !!side?.autoDestroy &&
      side.emitClose &&
      !side.closed &&
      directions.every((it) => wanted(it) === it.exists(stream))
  }

  /** @param {Direction} direction Whether its end would be the last that is heard of the stream. */
  #endsWithoutClose(direction) {
    const other = oppositeOf(direction)
    return !this.#closeFollows || (!this.#asked.includes(other) && this.#stream[other.flag])
  }

  /** @param {Direction} direction Notes its last event, and says whether the answer is due. */
  complete(direction) {
    this.#unfinished = this.#unfinished.filter((it) => it !== direction)
    this.#closeFollows &&= !this.#stream.destroyed
    return this.#unfinished.length === 0 && this.#endsWithoutClose(direction)
  }

  /** Whether the event that would have brought the answer has passed. */
  get isOver() {
    const stream = this.#stream
    if (anySide(stream, 'errorEmitted')) return !this.#closeFollows
    const last = [writing, reading].find(
      (it) =>
        !this.#asked.includes(oppositeOf(it)) &&
        this.#endsWithoutClose(it) &&
        (it.isEmpty(stream) || stream[it.flag] === false),
    )
    return last === writing ? !stream._writableState?.pendingcb : last === reading
  }

  /** What a 'close' would mean now. */
  get closingError() {
    const stream = this.#stream
    const isCut = this.#unfinished.some((it) => !it.isEmpty(stream) && (it === writing || it.exists(stream)))
    return errorOf(stream) ?? (isCut ? streamError('ERR_STREAM_PREMATURE_CLOSE') : undefined)
  }
}

// Calls back once, when the stream has ended, finished, failed or closed early. Returns a function that stops watching.
function finished(stream, options, callback) {
  if (typeof options === 'function') [options, callback] = [{}, options]
  options = checkType(options ?? {}, 'options', 'object')
  checkType(callback, 'callback', 'function')
  if (!isStream(stream)) throw badType('stream', 'an instance of ReadableStream, WritableStream, or Stream', stream)
  if (manualStreams) return require('stream/manual-helpers').finished(stream, options, callback)

  const signal = checkSignal(options.signal)
  const progress = new Progress(stream, options)
  let isWanted = true
  function report(/** @type {unknown} */ error = undefined) {
    stopAbort()
    if (!isWanted) return
    isWanted = false
    callback.apply(stream, error ? [error] : [])
  }
  const closed = () => report(progress.closingError)
  const aborted = () => {
    unsubscribe()
    report(new AbortError(signal))
  }
  const unsubscribe = subscribe([
    ...directions.map((it) => [stream, it.lastEvent, () => void (progress.complete(it) && report())]),
    ...(options.error === false ? [] : [[stream, 'error', report]]),
    [stream, 'close', closed],
  ])
  const stopAbort = onAbort(signal, aborted)

  if (anySide(stream, 'closed') && earlyVerdicts) {
    unsubscribe()
    stream.on('error', () => {})
    nextTick(report, progress.closingError)
  } else if (anySide(stream, 'closed')) nextTick(closed)
  else if (progress.isOver) {
    const known = errorOf(stream)
    nextTick(function streamFinished() {
      report(earlyVerdicts ? known : errorOf(stream))
    })
  } else if (signal?.aborted) nextTick(aborted)

  return () => {
    isWanted = false
    stopAbort()
    unsubscribe()
  }
}

module.exports = { finished, hasReadSide: reading.exists, isStream }
