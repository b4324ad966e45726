const { percentDecode } = require('web-url')

const printable = (value) =>
  ['string', 'boolean', 'bigint'].includes(typeof value) || Number.isFinite(value) ? `${value}` : ''

function stringify(object, separator, equals) {
  const fields = Object.entries(Object(object) === object ? object : {}).flatMap(([key, values]) =>
    [values].flat().map((value) => encodeURIComponent(key) + (equals || '=') + encodeURIComponent(printable(value))),
  )
  return fields.join(separator || '&')
}

function parse(query, separator, equals, options) {
  const { maxKeys = 1000, decodeURIComponent: decode = percentDecode } = options ?? {}
  const result = Object.create(null)
  for (const field of typeof query === 'string'
    ? query.split(separator || '&', maxKeys > 0 && maxKeys < Infinity ? maxKeys : undefined).filter(Boolean)
    : []) {
    const [name, ...rest] = field.replaceAll('+', ' ').split(equals || '=')
    const key = decode(name)
    const value = decode(rest.join(equals || '='))
    if (Array.isArray(result[key])) result[key].push(value)
    else result[key] = key in result ? [result[key], value] : value
  }
  return result
}

module.exports = {
  parse,
  stringify,
  decode: parse,
  encode: stringify,
  escape: encodeURIComponent,
  unescape: percentDecode,
}
