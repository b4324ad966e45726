// The errors and warnings that the process itself raises.

function unhandledRejection(reason) {
  const shown = Object(reason) === reason ? `#<${reason.constructor?.name ?? 'Object'}>` : String(reason)
  const error = new Error(
    'This error originated either by throwing inside of an async function without a catch block, ' +
      `or by rejecting a promise which was not handled with .catch(). The promise rejected with the reason "${shown}".`,
  )
  error.code = 'ERR_UNHANDLED_REJECTION'
  error.name = 'UnhandledPromiseRejection'
  error.stack = `${error.name}: ${error.message}`
  return error
}

function emitWarning(warning, type, code) {
  let detail
  if (typeof type === 'object' && type !== null && !Array.isArray(type)) ({ type, code, detail } = type)
  if (typeof type === 'function') type = code = undefined
  if (type) require('errors').checkType(type, 'type', 'string')
  if (typeof code !== 'function') require('errors').checkOptional(code, 'code', 'string')
  if (typeof warning === 'string') {
    warning = Object.assign(new Error(warning), { name: typeof type === 'string' ? type : 'Warning' })
    if (typeof code === 'string') warning.code = code
    if (typeof detail === 'string') warning.detail = detail
  } else if (!(warning instanceof Error)) {
    throw require('errors').badType('warning', 'of type string or an instance of Error', warning)
  }
  const process = require('process')
  if (warning.name === 'DeprecationWarning' && process.noDeprecation) return
  if (warning.name === 'DeprecationWarning' && process.throwDeprecation) {
    return host.nextTick(function throwWarning() {
      throw warning
    })
  }
  host.nextTick(function warn() {
    const label = warning.code ? `[${warning.code}] ` : ''
    host.printWarning(
      `(node:${process.pid}) ${label}${warning.name}: ${warning.message}${warning.detail ? `\n${warning.detail}` : ''}\n`,
    )
    process.emit('warning', warning)
  })
}

/** @param {number} id Which of the run's rejections it was. */
function warnOfLateHandler(id) {
  const warning = new Error(`Promise rejection was handled asynchronously (rejection id: ${id})`)
  emitWarning(Object.assign(warning, { name: 'PromiseRejectionHandledWarning', id }))
}

module.exports = { warnOfLateHandler, unhandledRejection, emitWarning }
