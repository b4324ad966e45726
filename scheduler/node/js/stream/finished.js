const { AbortError, badType, checkSignal, checkType, onAbort } = require('errors')
const { anySide, sidesOf, streamError } = require('stream/base')
const { subscribe } = require('stream/pipe')
const version = require('version')

const hasReadSide = (it) =>
  typeof it?.pipe === 'function' &&
  typeof it.on === 'function' &&
  (it._writableState ? !!it._readableState && !it._readableState.disabled : true)
const hasWriteSide = (it) =>
  typeof it?.write === 'function' &&
  typeof it.on === 'function' &&
  (it._readableState ? !!it._writableState && !it._writableState.disabled : true)
const isStream = (it) => !!(it?._readableState || it?._writableState) || hasReadSide(it) || hasWriteSide(it)
const errorOf = (stream) => stream._writableState?.errored ?? stream._readableState?.errored ?? undefined

// Whether a side has nothing left to do, even if it has not said so yet.
const allRead = ({ _readableState: side }) =>
  !!side && !side.errored && (side.endEmitted || (side.ended && side.length === 0))
const allWritten = ({ _writableState: side }) =>
  !!side && !side.errored && (side.finished || (side.ended && side.length === 0))

// Calls back once, when the stream has ended, finished, failed or closed early. Returns a function that stops watching.
function finished(stream, options, callback) {
  if (typeof options === 'function') [options, callback] = [{}, options]
  options = checkType(options ?? {}, 'options', 'object')
  checkType(callback, 'callback', 'function')
  if (!isStream(stream)) throw badType('stream', 'an instance of ReadableStream, WritableStream, or Stream', stream)
  if (version.manualStreams) return require('stream/manual-helpers').finished(stream, options, callback)

  const signal = checkSignal(options.signal)
  const reads = options.readable ?? hasReadSide(stream)
  const writes = options.writable ?? hasWriteSide(stream)
  const [state] = sidesOf(stream)
  let willClose =
    !!state &&
    state.autoDestroy &&
    state.emitClose &&
    !state.closed &&
    reads === hasReadSide(stream) &&
    writes === hasWriteSide(stream)
  let ended = allRead(stream)
  let written = allWritten(stream)

  function report(...error) {
    const call = callback
    callback = null
    stopAbort()
    call?.apply(stream, error[0] ? error : [])
  }

  // A stream that is about to close is reported then, unless its other side keeps it open.
  function sideDone(otherIsOpen, otherIsDone) {
    if (stream.destroyed) willClose = false
    if ((!willClose || otherIsOpen) && otherIsDone) report()
  }

  function closingError() {
    const early =
      (reads && !ended && hasReadSide(stream) && !allRead(stream)) || (writes && !written && !allWritten(stream))
    return errorOf(stream) ?? (early ? streamError('ERR_STREAM_PREMATURE_CLOSE') : undefined)
  }
  const closed = () => report(closingError())

  const unsubscribe = subscribe([
    [
      stream,
      'end',
      () => {
        ended = true
        sideDone(stream.writable && !writes, !writes || written)
      },
    ],
    [
      stream,
      'finish',
      () => {
        written = true
        sideDone(stream.readable && !reads, !reads || ended)
      },
    ],
    ...(options.error === false ? [] : [[stream, 'error', report]]),
    [stream, 'close', closed],
  ])
  const aborted = () => {
    unsubscribe()
    report(new AbortError(signal))
  }
  const stopAbort = onAbort(signal, aborted)

  function alreadyOver() {
    if (anySide(stream, 'errorEmitted')) return !willClose
    if (!reads && (!willClose || stream.readable) && (written || stream.writable === false)) {
      return !stream._writableState?.pendingcb
    }
    return !writes && (!willClose || stream.writable) && (ended || stream.readable === false)
  }
  if (anySide(stream, 'closed') && version.earlyVerdicts) {
    unsubscribe()
    stream.on('error', () => {})
    host.nextTick(report, closingError())
  } else if (anySide(stream, 'closed')) host.nextTick(closed)
  else if (alreadyOver()) {
    const known = errorOf(stream)
    host.nextTick(function streamFinished() {
      report(version.earlyVerdicts ? known : errorOf(stream))
    })
  } else if (signal?.aborted) host.nextTick(aborted)

  return () => {
    callback = null
    stopAbort()
    unsubscribe()
  }
}

module.exports = { finished, hasReadSide, isStream }
