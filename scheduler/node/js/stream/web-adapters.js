// Node's streams as web streams, and the other way round.
const { AbortError, badType } = require('errors')
const { finished } = require('stream/finished')
const { interfaceName } = require('interface')

/** @type {() => any} */
const web = () => require('web-streams')

function checked(stream, name, kind) {
  if (stream?.[interfaceName] !== kind) throw badType(name, `an instance of ${kind}`, stream)
  return stream
}

const asAbort = (error) =>
  error?.code === 'ERR_STREAM_PREMATURE_CLOSE' ? Object.assign(new AbortError(), { cause: error }) : error

function readableToWeb(stream, options) {
  if (!stream?._readableState) throw badType('streamReadable', 'an stream.Readable', stream)
  const { readableObjectMode: objects, readableHighWaterMark: highWaterMark } = stream
  const strategy =
    options?.strategy ?? (objects ? { highWaterMark } : new (web().ByteLengthQueuingStrategy)({ highWaterMark }))
  let cancelled = false
  function start(controller) {
    finished(stream.pause(), { writable: false }, (error) => {
      if (error) controller.error(asAbort(error))
      else if (!cancelled) controller.close()
    })
    stream.on('data', (chunk) => {
      if (cancelled) return
      controller.enqueue(!objects && chunk instanceof Uint8Array ? new Uint8Array(chunk) : chunk)
      if (controller.desiredSize <= 0) stream.pause()
    })
  }
  function cancel(reason) {
    cancelled = true
    stream.destroy(reason ?? new AbortError())
  }
  return new (web().ReadableStream)({ start, cancel, pull: () => void stream.resume() }, strategy)
}

function writableToWeb(stream) {
  if (!stream?._writableState && typeof stream?.write !== 'function')
    throw badType('streamWritable', 'an stream.Writable', stream)
  let waiting // for the drain, or for the end
  const wait = () => (waiting = Promise.withResolvers()).promise
  function start(controller) {
    stream.on('drain', () => stream.writableEnded || waiting?.resolve())
    finished(stream, { readable: false }, (error) => {
      if (error) waiting?.reject(asAbort(error))
      else waiting?.resolve()
      if (error || !waiting) controller.error(asAbort(error) ?? new AbortError())
    })
  }
  function close() {
    stream.end()
    return wait()
  }
  const write = (chunk) => (stream.writableNeedDrain || !stream.write(chunk) ? wait().finally(() => {}) : undefined)
  const abort = (reason) => void stream.destroy(reason ?? new AbortError())
  return new (web().WritableStream)({ start, write, close, abort }, { highWaterMark: stream.writableHighWaterMark })
}

/** Gives the options of a Node stream that reads from one web stream, writes to another, or both. */
function optionsOver(readable, writable) {
  const reader = readable && checked(readable, 'readableStream', 'ReadableStream').getReader()
  const writer = writable && checked(writable, 'writableStream', 'WritableStream').getWriter()
  const open = new Set([reader, writer].filter(Boolean))
  return {
    watch(stream) {
      for (const end of open) {
        end.closed.then(
          () => open.delete(end),
          (error) => open.delete(end) && stream.destroy(error),
        )
      }
      return stream
    },
    /** @this {ReadableStream} */
    read() {
      reader.read().then(
        ({ done, value }) => this.push(done ? null : value),
        (error) => this.destroy(error),
      )
    },
    write: (chunk, encoding, callback) =>
      void writer.ready.then(() => writer.write(chunk).then(() => callback(), callback), callback),
    final: (callback) => void writer.close().then(() => callback(), callback),
    destroy(error, callback) {
      const stop = (end) => (end === reader ? end.cancel(error) : error ? end.abort(error) : end.close())
      const done = () => callback(error)
      if (open.size === 0) done()
      else Promise.all([...open].map(stop)).then(done, done)
    },
  }
}

function fromWeb(Class, readable, writable, options) {
  const { watch, ...methods } = optionsOver(readable, writable)
  return watch(new Class({ ...options, ...methods }))
}

module.exports = { fromWeb, readableToWeb, writableToWeb }
