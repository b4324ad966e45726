// Joins streams, iterables and functions. Each stage is given the output of the one before it.
const { badType, checkSignal, codedError, received } = require('errors')
const { streamError } = require('stream/base')
const { hasReadSide, isStream } = require('stream/finished')
const Jobs = require('stream/pipeline-jobs')
const { fromIterable, fromStream, toWeb } = require('stream/transfer')
const { nextTick } = host

/** @typedef {{ isFirst: boolean, isLast: boolean, ends: boolean }} Place */

const isAsyncIterable = (it) => typeof it?.[Symbol.asyncIterator] === 'function'
const isIterable = (it) => isAsyncIterable(it) || typeof it?.[Symbol.iterator] === 'function'
const badStage = (stage) =>
  badType('body', 'of type function or an instance of Stream, Iterable, or AsyncIterable', stage)
const badReturn = (expected, stage, value) =>
  codedError(
    TypeError,
    'ERR_INVALID_RETURN_VALUE',
    `Expected ${expected} to be returned from the "${stage}" function but got ${received(value).replace(/^an /, '')}.`,
  )

/** @type {(jobs: Jobs, stream: any, input: any, place: Place) => unknown} */
function addStream(jobs, stream, input, { isFirst, isLast, ends }) {
  const undo = isLast && stream.readable ? jobs.afterSuccess : []
  if (ends) undo.push(jobs.own(stream, { readable: !isLast, writable: !isFirst }))
  undo.push(jobs.hearErrors(stream))
  if (hasReadSide(input)) undo.push(fromStream(jobs, input, stream, ends))
  else if (!isFirst) fromIterable(jobs, input, stream, ends)
  return stream
}

/** @type {(jobs: Jobs, stage: unknown) => unknown} */
function addSource(jobs, stage) {
  if (typeof stage !== 'function') {
    if (isIterable(stage)) return stage
    throw badStage(stage)
  }
  const output = stage(jobs.stageOptions)
  if (isIterable(output)) return output
  throw badReturn('Iterable, AsyncIterable or Stream', 'source', output)
}

/** @type {(jobs: Jobs, stage: unknown, input: unknown, place: Place) => unknown} */
function addFunction(jobs, stage, input, { isLast, ends }) {
  if (typeof stage !== 'function') throw badStage(stage)
  const output = stage(input, jobs.stageOptions)
  if (isLast) return asStream(jobs, output, ends)
  if (isAsyncIterable(output)) return output
  throw badReturn('AsyncIterable', 'transform', output)
}

/** @type {(jobs: Jobs, output: any, ends: boolean) => DuplexStream} A pipeline returns a stream, whatever ends it. */
function asStream(jobs, output, ends) {
  const isPromise = typeof output?.then === 'function'
  if (!isPromise && !isAsyncIterable(output)) throw badReturn('AsyncIterable or Promise', 'destination', output)
  const stream = new (require('stream/duplex').PassThrough)({ objectMode: true })
  if (isPromise) fromPromise(jobs, output, stream, ends)
  else fromIterable(jobs, output, stream, ends)
  jobs.afterSuccess.push(jobs.own(stream, { readable: false, writable: true }))
  return stream
}

/** @type {(jobs: Jobs, promise: PromiseLike<unknown>, stream: DuplexStream, ends: boolean) => void} */
function fromPromise(jobs, promise, stream, ends) {
  const done = jobs.start()
  function fulfilled(/** @type {unknown} */ value) {
    jobs.value = value
    if (value !== null && value !== undefined) stream.write(value)
    if (ends) stream.end()
    nextTick(done)
  }
  function rejected(/** @type {unknown} */ error) {
    stream.destroy(error)
    nextTick(done, error)
  }
  promise.then(fulfilled, rejected)
}

/** @type {(stage: any) => any} The web stream that a stage is written to through. One that is only read is an async iterable. */
const webInput = (stage) => [stage, stage?.writable].find((it) => it?.getWriter)

/** @type {(jobs: Jobs, stage: any, input: any, place: Place) => unknown} */
function addWebStream(jobs, stage, input, { isFirst, isLast, ends }) {
  if (!isFirst) toWeb(jobs, input, webInput(stage).getWriter(), ends)
  return isLast ? stage : stage.readable
}

/** @type {(stages: any[], callback: Listener, options?: { signal?: AbortSignal, end?: boolean }) => unknown} */
function pipeline(stages, callback, options = {}) {
  if (stages.length === 1 && Array.isArray(stages[0])) stages = stages[0]
  if (stages.length < 2) throw codedError(TypeError, 'ERR_MISSING_ARGS', 'The "streams" argument must be specified')
  if (require('version').manualStreams) return require('stream/manual-helpers').pipeline(stages, callback)
  const jobs = new Jobs(callback, checkSignal(options.signal))
  let output
  for (const [i, stage] of stages.entries()) {
    const isLast = i === stages.length - 1
    const place = { isFirst: i === 0, isLast, ends: !isLast || options.end !== false }
    if (webInput(stage)) output = addWebStream(jobs, stage, output, place)
    else if (!isStream(stage)) output = i === 0 ? addSource(jobs, stage) : addFunction(jobs, stage, output, place)
    else if (stages[i + 1]?.closed || stages[i + 1]?.destroyed) throw streamError('ERR_STREAM_UNABLE_TO_PIPE')
    else output = addStream(jobs, stage, output, place)
  }
  if (options.signal?.aborted) nextTick(jobs.abort)
  return output
}

module.exports = pipeline
