function pipeline(...stages) {
  return new Promise((resolve, reject) => {
    const last = stages.at(-1)
    const hasOptions =
      typeof last === 'object' &&
      last !== null &&
      !require('stream/finished').isStream(last) &&
      !(last.getWriter ?? last.writable?.getWriter) &&
      !(Symbol.iterator in last) &&
      !(Symbol.asyncIterator in last)
    const options = hasOptions ? stages.pop() : {}
    require('stream/pipeline')(stages, (error, value) => (error ? reject(error) : resolve(value)), options)
  })
}

function finished(stream, options) {
  if (options?.cleanup) require('errors').checkType(options.cleanup, 'cleanup', 'boolean')
  return new Promise((resolve, reject) => {
    const stop = require('stream/finished').finished(stream, options ?? {}, (error) => {
      if (options?.cleanup) stop()
      if (error) reject(error)
      else resolve(undefined)
    })
  })
}

module.exports = { finished, pipeline }
