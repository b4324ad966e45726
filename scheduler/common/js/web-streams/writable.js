const { badArgument, defineInterface } = require('interface')
const { ChunkQueue, algorithm, attempt, badState, badValue } = require('web-streams/basics')
const { expose, illegalConstructor, inside, insides, method } = require('web-streams/basics')
const { Writable, Writer } = require('web-streams/sink')

/** @param {unknown} stream */
function unlocked(stream) {
  const found = inside(stream, Writable)
  if (found.writer) throw badState('WritableStream is locked')
  return found
}

class WritableStream {
  /** @param {any} [sink] @param {QueuingStrategy} [strategy] */
  constructor(sink = {}, strategy = undefined) {
    if (Object(sink) !== sink) throw badArgument('sink', 'of type object')
    const [abort, close, write] = ['abort', 'close', 'write'].map((name) => algorithm(sink, name))
    const start = method(sink, 'start')
    if (sink.type !== undefined) throw badValue('type', sink.type, RangeError)
    const stream = new Writable(new ChunkQueue(strategy, 1))
    const controller = expose(WritableStreamDefaultController, stream)
    insides.set(this, stream)
    stream.start({
      start: () => start?.(controller),
      write: write && ((chunk) => write(chunk, controller)),
      close,
      abort,
    })
  }

  get locked() {
    return inside(this, Writable).writer !== undefined
  }
  /** @param {unknown} [reason] */
  abort(reason = undefined) {
    return attempt(() => unlocked(this).abort(reason))
  }
  close() {
    return attempt(() => unlocked(this).close())
  }
  getWriter() {
    return new WritableStreamDefaultWriter(this)
  }
}

/** @param {unknown} writer */
function streamOf(writer) {
  const { stream } = inside(writer, Writer)
  if (!stream) throw badState('Writer is not bound to a WritableStream')
  return stream
}

class WritableStreamDefaultWriter {
  /** @param {unknown} stream */
  constructor(stream) {
    insides.set(this, new Writer(inside(stream, Writable, 'stream')))
  }

  get closed() {
    return attempt(() => inside(this, Writer).closed.promise)
  }
  get ready() {
    return attempt(() => inside(this, Writer).ready.promise)
  }
  get desiredSize() {
    return streamOf(this).desiredSize
  }
  /** @param {unknown} [reason] */
  abort(reason = undefined) {
    return attempt(() => streamOf(this).abort(reason))
  }
  close() {
    return attempt(() => streamOf(this).close())
  }
  releaseLock() {
    inside(this, Writer).release()
  }
  /** @param {unknown} [chunk] */
  write(chunk = undefined) {
    return insides.get(this)?.stream?.write(chunk) ?? attempt(() => streamOf(this))
  }
}

class WritableStreamDefaultController {
  constructor() {
    illegalConstructor()
  }
  get signal() {
    return inside(this, Writable).aborter.signal
  }
  /** @param {unknown} [error] */
  error(error = undefined) {
    inside(this, Writable).fail(error)
  }
}

defineInterface(WritableStream, (/** @type {unknown} */ face) => {
  const { writer, state } = inside(face, Writable)
  return { locked: !!writer, state }
})
defineInterface(WritableStreamDefaultWriter)
defineInterface(WritableStreamDefaultController)

module.exports = { WritableStream, WritableStreamDefaultController, WritableStreamDefaultWriter }
