// The codes and the wording that Node 10 gives to bad arguments.
const { codedError } = require('errors')

/** @type {(error: Error & { code: string }) => Error} */
exports.showCode = (error) =>
  Object.defineProperties(error, {
    name: { value: `${error.name} [${error.code}]`, writable: true, configurable: true },
    code: { enumerable: false },
  })

/** @type {(role: string, expected: string, value: unknown) => Error} */
exports.badType = (role, expected, value) => {
  if (/^"(cb|callback)"/.test(role)) return codedError(TypeError, 'ERR_INVALID_CALLBACK', 'Callback must be a function')
  const types = expected
    .replace(/(one )?of type |an instance of /g, '')
    .replace('function', 'Function')
    .replace('object', 'Object')
    .split(/,? or |, /)
  const list = `${types.slice(0, -1).join(', ')}${types.length > 2 ? ',' : ''} or ${types.at(-1)}`
  const wanted = types.length > 1 ? `one of type ${list}` : `of type ${types[0]}`
  return codedError(TypeError, 'ERR_INVALID_ARG_TYPE', `The ${role} must be ${wanted}. Received type ${typeof value}`)
}

/** @type {(name: string, value: unknown, Type?: ErrorConstructor) => Error} */
exports.badOption = (name, value, Type = TypeError) =>
  codedError(
    Type,
    name === 'encoding' ? 'ERR_INVALID_OPT_VALUE_ENCODING' : 'ERR_INVALID_OPT_VALUE',
    `The value "${String(value)}" is invalid for option "${name.replace('options.', '')}"`,
  )
