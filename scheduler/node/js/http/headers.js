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

/** @type {(fields: [string, unknown][]) => string} */
exports.linesOf = (fields) =>
  fields
    .flatMap(([name, values]) =>
      (/^cookie$/i.test(name) ? [[values].flat().join('; ')] : [values].flat()).map((value) => `${name}: ${value}\r\n`),
    )
    .join('')

/** @type {(raw: string[]) => Record<string, string[]>} Takes names and values in turn. */
exports.distinctFields = (raw) => {
  const fields = Object.create(null)
  for (let i = 0; i < raw.length; i += 2) (fields[raw[i].toLowerCase()] ??= []).push(raw[i + 1])
  return fields
}

// Of these, a message keeps only the first.
const single =
  `age authorization content-length content-type etag expires from host if-modified-since if-unmodified-since
  last-modified location max-forwards proxy-authorization referer retry-after server user-agent`.split(/\s+/)

/** @type {(raw: string[]) => Record<string, any>} */
exports.joinedFields = (raw) => {
  const fields = {}
  for (const [name, values] of Object.entries(exports.distinctFields(raw))) {
    if (name === 'set-cookie') fields[name] = values
    else fields[name] = single.includes(name) ? values[0] : values.join(name === 'cookie' ? '; ' : ', ')
  }
  return fields
}
