// What may stand in the head of a message.
const { codedError } = require('errors')

/** @type {(name: unknown, label?: string) => void} */
exports.checkName = (name, label = 'Header name') => {
  if (typeof name !== 'string' || !/^[\w!#$%&'*+.^`|~-]+$/.test(name)) {
    throw codedError(TypeError, 'ERR_INVALID_HTTP_TOKEN', `${label} must be a valid HTTP token ["${name}"]`)
  }
}

/** @type {(name: string, value: unknown) => void} */
exports.checkValue = (name, value) => {
  if (value === undefined) {
    throw codedError(TypeError, 'ERR_HTTP_INVALID_HEADER_VALUE', `Invalid value "undefined" for header "${name}"`)
  }
  if (/[^\t -~\x80-\xff]/.test(`${value}`)) {
    throw codedError(TypeError, 'ERR_INVALID_CHAR', `Invalid character in header content ["${name}"]`)
  }
}

/** @type {(headers?: object) => [string, unknown][]} Takes an object, pairs, or names and values in turn. */
exports.pairsOf = (headers) => {
  if (!Array.isArray(headers)) return Object.entries(headers ?? {})
  return Array.isArray(headers[0]) ? headers : headers.flatMap((name, i) => (i % 2 ? [] : [[name, headers[i + 1]]]))
}
