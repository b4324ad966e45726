// What sets a Worker's own thread apart from the main one.

const { codedError } = require('interface')
const { flatten, portOn, revive } = require('links')
const { serialize } = require('ports')
require('message-port')

const { threads } = host
const { env, argv, ...start } = /** @type {any} */ (revive(threads.startedWith()).data)
start.parentPort = portOn(threads.link, false)

process.argv = [process.argv[0], ...argv]
for (const name of Object.keys(process.env)) delete process.env[name]
for (const [name, value] of env) process.env[name] = value
for (const name of ['abort', 'chdir']) {
  const value = () => {
    throw codedError(TypeError, 'ERR_WORKER_UNSUPPORTED_OPERATION', `process.${name}() is not supported in workers`)
  }
  Object.defineProperty(process, name, { value, writable: true, configurable: true, enumerable: true })
}

/** @type {(value: unknown) => boolean} */
function canClone(value) {
  try {
    require('clone').structuredClone(value)
    return true
  } catch {
    return false
  }
}

/** @type {(thrown: any) => object} An error keeps its own fields, but not its class. What cannot be cloned becomes text. */
function describe(thrown) {
  if (host.kindOf(thrown) !== 'Error') return { value: canClone(thrown) ? thrown : host.inspect(thrown) }
  const Base = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError].find(
    (it) => thrown instanceof it,
  )
  const error = new (Base ?? Error)(thrown.message, canClone(thrown.cause) && 'cause' in thrown ? thrown : undefined)
  error.stack = thrown.stack
  const fields = Object.fromEntries(Object.entries(thrown).filter(([, value]) => canClone(value)))
  const hidden = {
    ...(!('name' in fields) && thrown.name !== error.name && { name: `${thrown.name}` }),
    ...(thrown instanceof AggregateError && canClone(thrown.errors) && { errors: thrown.errors }),
  }
  return { error, fields, hidden }
}

module.exports = { start, flattenError: (/** @type {unknown} */ thrown) => flatten(serialize(describe(thrown), [])) }
