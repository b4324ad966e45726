// Dates, numbers and sorting in American English. Anything more stops the run as not modelled.

function check(api, locales, options, known) {
  const locale = [locales].flat()[0]
  if (locale !== undefined && !/^(en|en-US|default)$/i.test(locale))
    host.unmodelled(['unmodelled.locale', api, `${locale}`])
  for (const [name, value] of Object.entries(options ?? {})) {
    const allowed = known[name]
    if (value !== undefined && allowed !== true && !allowed?.includes(value)) {
      host.unmodelled(['unmodelled.locale-option', api, name, `${value}`])
    }
  }
  return { ...options }
}

const upTo = (most, least = 0) => Array.from({ length: most - least + 1 }, (_, i) => least + i)
const digits = ['numeric', '2-digit']
const words = ['long', 'short']
const dateOptions = {
  weekday: words,
  year: digits,
  month: [...digits, ...words],
  day: digits,
  hour: digits,
  minute: digits,
  second: digits,
  fractionalSecondDigits: [1, 2, 3],
  hour12: true,
  hourCycle: ['h12', 'h23'],
  timeZone: ['UTC'],
  timeZoneName: ['short', 'shortOffset', 'longOffset'],
}
const wholeDate = { year: 'numeric', month: 'numeric', day: 'numeric' }
const wholeTime = { hour: 'numeric', minute: 'numeric', second: 'numeric' }
const months = 'January February March April May June July August September October November December'.split(' ')
const weekdays = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ')

const zoneNames = { short: 'UTC', shortOffset: 'GMT+0', longOffset: 'GMT+00:00' }

const pad = (n, width = 2) => String(n).padStart(width, '0')
const number = (n, style) => style && (style === '2-digit' ? pad(n % 100) : String(n))
const word = (text, style) => style && (style === 'short' ? text.slice(0, 3) : text)
const join = (separator, ...parts) => parts.filter(Boolean).join(separator)

function dayText(get, o) {
  const [day, year] = [number(get('Date'), o.day), number(get('FullYear'), o.year)]
  const date = words.includes(o.month)
    ? join(day ? ', ' : ' ', join(' ', word(months[get('Month')], o.month), day), year)
    : join('/', number(get('Month') + 1, o.month), day, year)
  return join(', ', word(weekdays[get('Day')], o.weekday), date)
}

function timeText(get, o) {
  const twelve = o.hour12 ?? o.hourCycle !== 'h23'
  const hour = o.hour && (twelve ? number(get('Hours') % 12 || 12, o.hour) : pad(get('Hours')))
  const clock = join(':', hour, o.minute && pad(get('Minutes')), o.second && pad(get('Seconds')))
  const fraction = pad(get('Milliseconds'), 3).slice(0, o.fractionalSecondDigits ?? 0)
  return join(' ', join('.', clock, fraction), hour && twelve && (get('Hours') < 12 ? 'AM' : 'PM'))
}

// The sets of fields that have a plain pattern, each field by its first letter.
const shapeOf = (o, fields) => fields.map((field) => (o[field] ? field[0] : '')).join('')
const dayFields = ['weekday', 'year', 'month', 'day']
const timeFields = ['hour', 'minute', 'second', 'fractionalSecondDigits']
const wholeDays = ['md', 'ymd', 'wmd', 'wymd']
const partDays = ['', 'w', 'y', 'm', 'd', 'ym']
const times = ['', 'h', 'hm', 'hms', 'hmsf', 'ms', 'msf']

// The defaults fill in for a kind of field that the options leave out.
function formatDate(date, locales, options, defaults, expected = [...dayFields, ...timeFields]) {
  if (Number.isNaN(date.getTime())) return 'Invalid Date'
  const given = check('date formatting', locales, options, dateOptions)
  const o = shapeOf(given, expected) ? given : { ...given, ...defaults }
  const [day, time] = [shapeOf(o, dayFields), shapeOf(o, timeFields)]
  if (!times.includes(time) || !(wholeDays.includes(day) || (partDays.includes(day) && !(day && time)))) {
    host.unmodelled(['unmodelled.date-fields', [...dayFields, ...timeFields].filter((field) => o[field]).join(', ')])
  }
  const get = (field) => date[`get${o.timeZone ?? ''}${field}`]()
  if (o.timeZoneName && !o.timeZone && date.getTimezoneOffset() !== 0) check('date formatting', locales, given, {})
  const text = join(o.month === 'long' ? ' at ' : ', ', dayText(get, o), timeText(get, o))
  return join(time ? ' ' : o.month === 'long' ? ' at ' : ', ', text, zoneNames[o.timeZoneName])
}

exports.toLocaleString = function (locales, options) {
  return formatDate(this, locales, options, { ...wholeDate, ...wholeTime })
}
exports.toLocaleDateString = function (locales, options) {
  return formatDate(this, locales, options, wholeDate, dayFields)
}
exports.toLocaleTimeString = function (locales, options) {
  return formatDate(this, locales, options, wholeTime, timeFields)
}

const symbols = { USD: '$', EUR: '€', GBP: '£' }
const numberOptions = {
  style: ['decimal', 'percent', 'currency'],
  currency: Object.keys(symbols),
  useGrouping: [true, false],
  minimumIntegerDigits: upTo(21, 1),
  minimumFractionDigits: upTo(20),
  maximumFractionDigits: upTo(20),
}

// Rounds the shortest decimal form of n × 10^shift, halves away from zero, to a whole number.
function scaled(n, shift) {
  if (typeof n === 'bigint') return n * 10n ** BigInt(shift)
  const [mantissa, exponent] = n.toExponential().split('e')
  const figures = mantissa.replace('.', '')
  const power = Number(exponent) + shift - figures.length + 1
  const unit = 10n ** BigInt(Math.abs(power))
  return power >= 0 ? BigInt(figures) * unit : (BigInt(figures) + unit / 2n) / unit
}

function formatNumber(n, locales, options) {
  const o = check('number formatting', locales, options, numberOptions)
  if (o.style === 'currency' && !o.currency) throw new TypeError('Currency code is required with currency style.')
  if (o.minimumFractionDigits > o.maximumFractionDigits) {
    throw new RangeError('maximumFractionDigits value is out of range.')
  }
  const [fewest, most] = { currency: [2, 2], percent: [0, 0] }[o.style] ?? [0, 3]
  const min = o.minimumFractionDigits ?? Math.min(fewest, o.maximumFractionDigits ?? fewest)
  const max = o.maximumFractionDigits ?? Math.max(most, min)
  const negative = n < 0 || Object.is(n, -0)
  let text = Number.isNaN(n) ? 'NaN' : '∞'
  if (typeof n === 'bigint' || Number.isFinite(n)) {
    const all = pad(
      scaled(negative ? -n : n, max + (o.style === 'percent' ? 2 : 0)),
      max + (o.minimumIntegerDigits ?? 1),
    )
    const whole = all.slice(0, all.length - max)
    const fraction = all.slice(whole.length).replace(/0+$/, '').padEnd(min, '0')
    text = join('.', o.useGrouping === false ? whole : whole.replace(/\B(?=(\d{3})+$)/g, ','), fraction)
  }
  return join('', negative && '-', o.style === 'currency' && symbols[o.currency], text, o.style === 'percent' && '%')
}

exports.numberToLocaleString = function (locales, options) {
  return formatNumber(this.valueOf(), locales, options)
}

exports.listToLocaleString = function (locales, options) {
  return Array.from(this, (item) => item?.toLocaleString(locales, options) ?? '').join(',')
}

// Only these languages have their own rules of case.
for (const method of ['LowerCase', 'UpperCase']) {
  exports[`toLocale${method}`] = function (locales) {
    if (/^(az|el|lt|tr)\b/i.test([locales].flat()[0])) check('a change of case', locales)
    return String.prototype[`to${method}`].call(this)
  }
}

const collatorOptions = { numeric: true, sensitivity: ['base', 'accent', 'variant'] }

function compare(a, b, locales, options) {
  const { numeric, sensitivity } = check('text comparison', locales, options, collatorOptions)
  return host.collate(String(a), String(b), Boolean(numeric), sensitivity)
}

exports.localeCompare = function (other, locales, options) {
  return compare(this, other, locales, options)
}

const refuse = (name) => () => host.unmodelled(name)

// Gives an object members that stop the run when they are read.
function refuseReading(object, owner, names) {
  for (const name of names.split(' ')) {
    if (!(name in object)) Object.defineProperty(object, name, { get: refuse(`${owner}.${name}`), configurable: true })
  }
  return object
}

const resolvedNames =
  'calendar numberingSystem hourCycle hour12 weekday year month day hour minute second style useGrouping notation ' +
  'signDisplay minimumIntegerDigits minimumFractionDigits maximumFractionDigits usage sensitivity numeric caseFirst'

// Each of Intl's constructors works without new, and its main method is bound.
function service(name, method, run, otherMethods = [], methods = {}) {
  const made = new WeakMap()
  function Service(locales, options) {
    const self = Object.create((new.target ?? Service).prototype)
    options = { ...options }
    made.set(self, { locales, options, bound: (...args) => run(locales, options, ...args) })
    return self
  }
  Object.defineProperty(Service, 'name', { value: name })
  Service.supportedLocalesOf = refuse(`Intl.${name}.supportedLocalesOf`)
  for (const other of otherMethods) Service.prototype[other] = refuse(`Intl.${name}'s ${other}`)
  for (const [other, call] of Object.entries(methods)) {
    Service.prototype[other] = function (...args) {
      return call(made.get(this).locales, made.get(this).options, ...args)
    }
  }
  Object.defineProperties(Service.prototype, {
    [Symbol.toStringTag]: { value: `Intl.${name}` },
    [method]: {
      get() {
        return made.get(this).bound
      },
    },
    resolvedOptions: {
      value() {
        const { locales, options } = made.get(this)
        check(`Intl.${name}`, locales)
        const zone = name === 'DateTimeFormat' && new Date().getTimezoneOffset() === 0 ? { timeZone: 'UTC' } : {}
        const known = { locale: /^en$/i.test(locales) ? 'en' : 'en-US', ...zone, ...options }
        return refuseReading(known, `Intl.${name}'s resolvedOptions()`, `timeZone toJSON ${resolvedNames}`)
      },
    },
  })
  return { value: Service, writable: true, configurable: true }
}

function formatAnyNumber(locales, options, n) {
  if (typeof n === 'string' && n.length > 15) host.unmodelled(['unmodelled.long-number'])
  return formatNumber(typeof n === 'bigint' ? n : Number(n), locales, options)
}

function formatAnyDate(locales, options, time = Date.now()) {
  const date = new Date(Number(time))
  if (Number.isNaN(date.getTime())) throw new RangeError('Invalid time value')
  return formatDate(date, locales, options, wholeDate)
}

// Names the pieces of the formatted text. Its fields always come in this order.
function dateParts(locales, options, time) {
  const given = shapeOf(options, [...dayFields, ...timeFields]) ? options : wholeDate
  const fields = ['weekday', 'month', 'day', 'year', ...timeFields].filter((field) => given[field])
  const types = [...fields.map((field) => field.replace('Digits', '')), 'dayPeriod']
  return (formatAnyDate(locales, options, time).match(/ at |GMT.*|\w+|\W+/g) ?? []).map((value) => ({
    type: /^\w/.test(value) ? (/^(UTC|GMT)/.test(value) ? 'timeZoneName' : types.shift()) : 'literal',
    value,
  }))
}

function formatList(locales, options, items = []) {
  const { type } = check('list formatting', locales, options, { type: ['conjunction', 'disjunction'], style: ['long'] })
  const all = [...items]
  const last = type === 'disjunction' ? 'or' : 'and'
  return all.length < 3 ? all.join(` ${last} `) : `${all.slice(0, -1).join(', ')}, ${last} ${all.at(-1)}`
}

function pluralOf(locales, options, n) {
  const { type } = check('plural rules', locales, options, { type: ['cardinal', 'ordinal'] })
  const size = Math.abs(n)
  if (type !== 'ordinal') return size === 1 ? 'one' : 'other'
  return (Math.floor(size / 10) % 10 !== 1 && ['', 'one', 'two', 'few'][size % 10]) || 'other'
}

// Splits text into what a reader takes for characters. Indic and Southeast Asian scripts and Hangul's letters have more rules.
function graphemes(locales, options, text) {
  check('text segmentation', undefined, options, { granularity: ['grapheme'] })
  const input = `${text}`
  if (/[\u0600-\u0605]|[\u0900-\u11ff]|[\u1780-\u17ff]/.test(input)) host.unmodelled('Intl.Segmenter')
  const cluster =
    /\r\n|\p{Cc}|(?:\p{RI}{2}|\p{ExtPict}(?:[\p{Gr_Ext}\p{EMod}]*\u200d\p{ExtPict})*|.)(?:[\p{M}\p{Gr_Ext}\p{EMod}]|\u200d)*/gsu
  return {
    *[Symbol.iterator]() {
      for (const { 0: segment, index } of input.matchAll(cluster)) yield { segment, index, input }
    },
    containing: refuse("Intl.Segmenter's containing"),
  }
}

const inParts = ['formatToParts', 'formatRange', 'formatRangeToParts']
exports.Intl = Object.create(Object.prototype, {
  [Symbol.toStringTag]: { value: 'Intl' },
  Collator: service('Collator', 'compare', (locales, options, a, b) => compare(a, b, locales, options)),
  NumberFormat: service('NumberFormat', 'format', formatAnyNumber, inParts),
  DateTimeFormat: service('DateTimeFormat', 'format', formatAnyDate, inParts, { formatToParts: dateParts }),
  ListFormat: service('ListFormat', 'format', formatList, ['formatToParts']),
  PluralRules: service('PluralRules', 'select', pluralOf, ['selectRange']),
  RelativeTimeFormat: service('RelativeTimeFormat', 'format', refuse('Intl.RelativeTimeFormat'), ['formatToParts']),
  Segmenter: service('Segmenter', 'segment', graphemes),
})
const otherServices = 'DisplayNames DurationFormat Locale'
for (const name of [...otherServices.split(' '), 'getCanonicalLocales', 'supportedValuesOf']) {
  const value = function () {
    host.unmodelled(`Intl.${name}`)
  }
  Object.defineProperty(exports.Intl, name, { value, writable: true, configurable: true })
}
