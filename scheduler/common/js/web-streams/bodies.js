// Streams of bytes that the runtime has at hand, and the reading of a stream to its end.

const { ChunkQueue, Deferred, after, expose, inside, resolved } = require('web-streams/basics')
const { ByteReadable } = require('web-streams/bytes')
const { ReadableStream, unlocked } = require('web-streams/readable')
const { Readable, Reader } = require('web-streams/source')
const manners = require('stream-manners')

/**
 * Makes a stream of some chunks.
 * @param {Uint8Array[]} chunks
 * @param {string} pace A `Pace` of streams.go.
 * @param {(step: () => void) => void} later Takes a step in a later task.
 */
function pour(chunks, pace, later) {
  if (!pace) host.notModelled('Blob.stream')
  const left = chunks.filter((chunk) => chunk.length > 0).reverse()
  const stream = pace === 'ready-until-asked' ? new Readable(new ChunkQueue({}, 0)) : new ByteReadable()
  const close = () => {
    stream.close()
    if (stream instanceof ByteReadable && stream.state === 'closed') stream.offer?.respond(0)
  }
  const send = () => (left.length > 0 ? stream.enqueue(left.pop().slice()) : close())
  const sendAll = () => {
    while (left.length > 0) send()
    close()
  }
  /** @type {(wait: typeof later, step: () => void) => Promise<void>} */
  const eventually = (wait, step) => new Promise((resolve) => wait(() => resolve(step())))
  let pulls = 0
  /** @type {Record<string, import('web-streams/source').Source>} */
  const sources = {
    ready: { start: sendAll },
    'ready-then-closed': { start: () => void (left.length > 0 && send(), after(1, close)) },
    'ready-until-asked': { start: send, pull: () => eventually((step) => after(1, step), close) },
    pulled: { pull: () => resolved(sendAll()) },
    'pulled-then-immediates': {
      pull: () => (pulls++ === 0 ? resolved(send()) : eventually(/** @type {any} */ (globalThis).setImmediate, send)),
    },
    tasks: { pull: () => eventually(later, send) },
    'one-task': { pull: () => eventually(later, sendAll) },
  }
  return expose(ReadableStream, stream.start(sources[pace]))
}

/** Reads a stream to its end, one chunk in each microtask, and gives the chunks. */
function drain(/** @type {unknown} */ face) {
  const stream = unlocked(face)
  const all = new Deferred()
  /** @type {Uint8Array[]} */
  const chunks = []
  new Reader(stream)
  const read = () =>
    stream.read({
      chunk(chunk) {
        if (!(chunk instanceof Uint8Array)) return void all.reject(new TypeError('Received non-Uint8Array chunk'))
        chunks.push(chunk)
        after(1, read)
      },
      close: () => void all.resolve(chunks),
      error: (error) => void all.reject(error),
    })
  if (manners.body.readsInTasks && manners.body.pace === 'tasks') host.readBody('stream', undefined, read)
  else read()
  return all.promise
}

/** @param {unknown} face */
const isDisturbed = (face) => inside(face, Readable).isDisturbed

module.exports = { drain, isDisturbed, pour }
