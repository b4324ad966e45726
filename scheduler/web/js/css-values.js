// CSS values as a browser writes them back.

const takesLength =
  /^((min-|max-)?(width|height)|top|right|bottom|left|inset|gap|(margin|padding)(-.*)?|font-size|border-.*(width|radius))$/
const takesName = /^(--|animation|content|counter|font(-family)?$|grid|container|view-transition|list-style|anchor)/
const namedColours = {
  black: '#000',
  white: '#fff',
  red: '#f00',
  green: '#008000',
  blue: '#00f',
  yellow: '#ff0',
  orange: '#ffa500',
  purple: '#800080',
  gray: '#808080',
  grey: '#808080',
  pink: '#ffc0cb',
  transparent: '#0000',
}

function fromHex(hex) {
  const digits = hex.length <= 5 ? hex.slice(1).replace(/./g, '$&$&') : hex.slice(1)
  const [red, green, blue, alpha = 255] = digits.match(/../g).map((pair) => parseInt(pair, 16))
  if (alpha === 255) return `rgb(${red}, ${green}, ${blue})`
  const short = Number((alpha / 255).toFixed(2))
  return `rgba(${red}, ${green}, ${blue}, ${Math.round(short * 255) === alpha ? short : Number((alpha / 255).toFixed(3))})`
}

const plainLength = /^(0|[1-9]\d{0,5})px$/
const plainWord = /^[a-z]+$/
const token = /"[^"]*"|'[^']*'|url\([^)]*\)|#\w+|[+-]?(?:\d*\.)?\d+(?:e[+-]?\d+)?[a-z%]*|[\w-]+|\s*,\s*|\s+/gi

/**
 * Gives a declared value in its normal form, or null for a number or a length that the property cannot take.
 * @param {string} name
 * @param {string} text
 */
function normalised(name, text) {
  if (plainLength.test(text)) return text
  if (plainWord.test(text) && !/undefined|null/.test(text)) return text
  if (name.startsWith('--')) return text.trim()
  const needsUnit = takesLength.test(name) && !text.includes('(')
  let valid = !/\b(NaN|undefined|Infinity|null)/.test(text) || takesName.test(name)
  const result = text.trim().replace(token, (part) => {
    if (/^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(part)) return fromHex(part)
    if (/^[\s,]/.test(part)) return part.includes(',') ? ', ' : ' '
    const [, digits, unit] = /^([+-]?(?:\d*\.)?\d+(?:e[+-]?\d+)?)([a-z%]*)$/i.exec(part) ?? []
    if (digits === undefined)
      return part === text && /^\w+$/.test(part) && !takesName.test(name) ? part.toLowerCase() : part
    const number = Number(Number(digits).toPrecision(6))
    if (needsUnit && (unit === '' ? number !== 0 : number < 0 && /width|height|padding/.test(name))) valid = false
    return `${number}${unit.toLowerCase() || (needsUnit ? 'px' : '')}`
  })
  return valid ? result : null
}

/** @type {(value: string) => string | undefined} Gives a colour as a computed style does, if it is a plain one. */
const computedColour = (value) =>
  Object.hasOwn(namedColours, value) ? fromHex(namedColours[value]) : /^rgba?\([\d., ]+\)$/.exec(value)?.[0]

const shorthandOf = (name) =>
  /^(animation|background|border|flex|font|grid|list-style|margin|outline|overflow|padding|transition)(?=-)/.exec(
    name,
  )?.[0]

module.exports = { normalised, computedColour, shorthandOf, takesName }
