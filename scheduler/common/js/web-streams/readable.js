const { badArgument, defineInterface } = require('interface')
const { ChunkQueue, algorithm, attempt, badState, badValue, expectDictionary } = require('web-streams/basics')
const { expose, illegalConstructor, inside, insides, method } = require('web-streams/basics')
const { Readable, Reader, promiseRead } = require('web-streams/source')

/** @typedef {InstanceType<typeof Readable>} Inside */

/** @type {(stream: unknown, argument?: string) => Inside} */
function unlocked(stream, argument) {
  const found = inside(stream, Readable, argument)
  if (found.reader) throw badState('ReadableStream is locked')
  return found
}

class ReadableStream {
  /** @param {any} [source] @param {QueuingStrategy} [strategy] */
  constructor(source = {}, strategy = undefined) {
    if (Object(source) !== source) throw badArgument('source', 'of type object')
    const [cancel, pull, start] = [algorithm(source, 'cancel'), algorithm(source, 'pull'), method(source, 'start')]
    const { type } = source
    if (type === 'direct') host.notModelled("ReadableStream({ type: 'direct' })")
    if (type !== undefined && `${type}` !== 'bytes') throw badValue(`source.type`, type)
    const bytes = type && require('web-streams/bytes')
    const stream = bytes ? bytes.fromSource(source, strategy) : new Readable(new ChunkQueue(strategy, 1))
    const controller = expose(bytes ? bytes.ReadableByteStreamController : ReadableStreamDefaultController, stream)
    insides.set(this, stream)
    stream.start({ start: () => start?.(controller), pull: pull && (() => pull(controller)), cancel })
  }

  /** @param {unknown} iterable */
  static from(iterable) {
    return expose(ReadableStream, require('web-streams/from').from(iterable))
  }

  get locked() {
    return inside(this, Readable).reader !== undefined
  }
  /** @param {unknown} [reason] */
  cancel(reason = undefined) {
    return attempt(() => unlocked(this).cancel(reason))
  }
  /** @param {{ mode?: string }} [options] */
  getReader(options = undefined) {
    expectDictionary(options, 'options')
    const mode = options?.mode
    if (mode === undefined) return new ReadableStreamDefaultReader(this)
    if (`${mode}` !== 'byob') throw badValue('options.mode', mode)
    return new (require('web-streams/bytes').ReadableStreamBYOBReader)(this)
  }
  /** @param {{ readable: unknown, writable: unknown }} transform @param {StreamPipeOptions} [options] */
  pipeThrough(transform, options = undefined) {
    const { readable, writable } = transform ?? {}
    inside(readable, Readable, 'transform.readable')
    host.markHandled(require('web-streams/pipe').pipe(unlocked(this), writable, options))
    return readable
  }
  /** @param {unknown} destination @param {StreamPipeOptions} [options] */
  pipeTo(destination, options = undefined) {
    return attempt(() => require('web-streams/pipe').pipe(unlocked(this), destination, options))
  }
  tee() {
    return require('web-streams/tee')
      .tee(unlocked(this))
      .map((branch) => expose(ReadableStream, branch))
  }
  /** @param {{ preventCancel?: boolean }} [options] */
  values(options = undefined) {
    expectDictionary(options, 'options')
    return require('web-streams/iterate').iterate(unlocked(this), !!options?.preventCancel)
  }
}
Object.defineProperty(ReadableStream.prototype, Symbol.asyncIterator, {
  value: ReadableStream.prototype.values,
  configurable: true,
  writable: true,
})

/** @type {(reader: unknown) => Inside} */
function streamOf(reader) {
  const { stream } = inside(reader, Reader)
  if (!stream) throw badState('The reader is not attached to a stream')
  return stream
}

/** Gives a class of readers the members that all of them have. */
function defineReader(/** @type {Function} */ Class) {
  const members = {
    get closed() {
      return attempt(() => inside(this, Reader).closed.promise)
    },
    cancel(/** @type {unknown} */ reason = undefined) {
      return attempt(() => streamOf(this).cancel(reason))
    },
    releaseLock() {
      inside(this, Reader).release()
    },
  }
  Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(members))
  defineInterface(Class)
}

class ReadableStreamDefaultReader {
  /** @param {unknown} stream */
  constructor(stream) {
    insides.set(this, new Reader(unlocked(stream, 'stream')))
  }
  read() {
    return promiseRead((request) => streamOf(this).read(request))
  }
}

/** @type {(controller: unknown) => Inside} */
function stillOpen(controller) {
  const stream = inside(controller, Readable)
  if (!stream.isOpen) throw badState('Controller is already closed')
  return stream
}

/** Gives a class of controllers the members that all of them have. */
function defineController(/** @type {Function} */ Class) {
  const members = {
    get desiredSize() {
      return inside(this, Readable).desiredSize
    },
    close() {
      stillOpen(this).close()
    },
    enqueue(/** @type {unknown} */ chunk = undefined) {
      stillOpen(this).enqueue(chunk)
    },
    error(/** @type {unknown} */ error = undefined) {
      inside(this, Readable).fail(error)
    },
  }
  Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(members))
  defineInterface(Class, [])
}

class ReadableStreamDefaultController {
  constructor() {
    illegalConstructor()
  }
}

if (require('stream-manners').from.isAbsent) delete ReadableStream.from
defineInterface(ReadableStream, (/** @type {unknown} */ face) => {
  const stream = inside(face, Readable)
  return { locked: !!stream.reader, state: stream.state, supportsBYOB: 'readInto' in stream }
})
defineReader(ReadableStreamDefaultReader)
defineController(ReadableStreamDefaultController)

module.exports = {
  ReadableStream,
  ReadableStreamDefaultController,
  ReadableStreamDefaultReader,
  defineController,
  defineReader,
  streamOf,
  unlocked,
}
