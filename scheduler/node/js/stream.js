const { checkInteger, checkType } = require('errors')
const { Stream, abandon, addAbortSignal, defaultMarks } = require('stream/base')
const lazy = require('lazy')

function throwIfFailed(error) {
  if (error) throw error
}

function pipeline(...stages) {
  const given = require('version').manualStreams && typeof stages.at(-1) !== 'function' ? throwIfFailed : stages.pop()
  const callback = checkType(given, 'streams[stream.length - 1]', 'function')
  return require('stream/pipeline')(stages, callback)
}

function finished(stream, options, callback) {
  return require('stream/finished').finished(stream, options, callback)
}

for (const api of [pipeline, finished]) {
  lazy(api, { [Symbol.for('nodejs.util.promisify.custom')]: () => require('stream/promises')[api.name] })
}

module.exports = Object.assign(Stream, {
  Stream,
  pipeline,
  finished,
  destroy: abandon,
  addAbortSignal,
  getDefaultHighWaterMark: (objectMode) => defaultMarks[objectMode ? 'objects' : 'bytes'],
  setDefaultHighWaterMark(objectMode, value) {
    defaultMarks[objectMode ? 'objects' : 'bytes'] = checkInteger(value, 'value', 0)
  },
  isDestroyed: (stream) => (require('stream/finished').isStream(stream) ? !!stream.destroyed : null),
  isErrored: (stream) => !!stream?.errored,
  isReadable: (stream) => stream?.readable ?? null,
  isWritable: (stream) => stream?.writable ?? null,
  isDisturbed: (stream) => !!(stream?.readableDidRead || stream?.readableAborted),
})

lazy(Stream, {
  Readable: () => require('stream/readable').Readable,
  Writable: () => require('stream/writable').Writable,
  Duplex: () => require('stream/duplex').Duplex,
  Transform: () => require('stream/duplex').Transform,
  PassThrough: () => require('stream/duplex').PassThrough,
  promises: () => require('stream/promises'),
})
