const { apiError, defineInterface, expectArguments, badArgument } = require('interface')

// Undoes percent-encoding. Bytes that are not UTF-8 become U+FFFD.
function percentDecode(text) {
  return text.replace(/(?:%[0-9a-f]{2})+/gi, (run) =>
    host.decode(new Uint8Array(host.encode(run.replaceAll('%', ''), 'hex')), 'utf8'),
  )
}

const formDecode = (text) => percentDecode(text.replaceAll('+', ' '))
const formEncode = (text) =>
  encodeURIComponent(text)
    .replace(/[!'()~]/g, (it) => `%${it.charCodeAt(0).toString(16).toUpperCase()}`)
    .replaceAll('%20', '+')
const usv = (value) => `${value}`.toWellFormed()

function parseQuery(query) {
  return query
    .replace(/^\?/, '')
    .split('&')
    .filter(Boolean)
    .map((field) => {
      const at = field.includes('=') ? field.indexOf('=') : field.length
      return [formDecode(field.slice(0, at)), formDecode(field.slice(at + 1))]
    })
}

function pairOf(entry) {
  if (Object(entry) !== entry && require('manners').checksPairType) throw badArgument('pair', 'iterable')
  const pair = Object(entry) === entry ? Array.from(entry, usv) : []
  if (pair.length === 2) return pair
  throw apiError(
    TypeError,
    'ERR_INVALID_TUPLE',
    'Each query pair must be an iterable [name, value] tuple',
    'pair.length',
  )
}

const iteratorPrototype = Object.create(Object.getPrototypeOf(Object.getPrototypeOf([].values())), {
  [Symbol.toStringTag]: { value: 'URLSearchParams Iterator', configurable: true },
})

let link

class URLSearchParams {
  #pairs = []
  #changed = null

  constructor(/** @type {any} */ init = '') {
    if (init === null && require('manners').nullIsNoQuery) return
    if (Object(init) !== init) this.#pairs = parseQuery(usv(init))
    else this.#pairs = Array.from(Symbol.iterator in init ? init : Object.entries(init), pairOf)
  }

  // Makes `params` mirror a URL's query, and tell it of changes.
  static {
    link = (params, query, changed) => {
      params.#pairs = parseQuery(query)
      params.#changed = changed
    }
  }

  #matches(name, value) {
    name = usv(name)
    if (value !== undefined) value = usv(value)
    return (pair) => pair[0] === name && (value === undefined || pair[1] === value)
  }
  #update(pairs) {
    this.#pairs = pairs
    this.#changed?.(this.#text())
  }
  #text() {
    return this.#pairs.map((pair) => pair.map(formEncode).join('=')).join('&')
  }
  #iterate(pick) {
    let i = 0
    const next = () =>
      i < this.#pairs.length ? { value: pick(this.#pairs[i++]), done: false } : { value: undefined, done: true }
    return Object.create(iteratorPrototype, { next: { value: next } })
  }

  get size() {
    return this.#pairs.length
  }
  get(name) {
    expectArguments(arguments, 'name')
    return this.#pairs.find(this.#matches(name))?.[1] ?? null
  }
  getAll(name) {
    expectArguments(arguments, 'name')
    return this.#pairs.filter(this.#matches(name)).map((pair) => pair[1])
  }
  has(name, value = undefined) {
    expectArguments(arguments, 'name')
    return this.#pairs.some(this.#matches(name, value))
  }
  append(name, value) {
    expectArguments(arguments, 'name', 'value')
    this.#pairs.push([usv(name), usv(value)])
    this.#update(this.#pairs)
  }
  delete(name, value = undefined) {
    expectArguments(arguments, 'name')
    const matches = this.#matches(name, value)
    this.#update(this.#pairs.filter((pair) => !matches(pair)))
  }
  sort() {
    this.#update(this.#pairs.sort(([a], [b]) => Number(a > b) - Number(a < b)))
  }

  set(name, value) {
    expectArguments(arguments, 'name', 'value')
    const matches = this.#matches(name)
    const first = this.#pairs.find(matches)
    if (!first) return this.#update([...this.#pairs, [usv(name), usv(value)]])
    first[1] = usv(value)
    this.#update(this.#pairs.filter((pair) => pair === first || !matches(pair)))
  }

  entries() {
    return this.#iterate((pair) => [...pair])
  }
  keys() {
    return this.#iterate((pair) => pair[0])
  }
  values() {
    return this.#iterate((pair) => pair[1])
  }
  forEach(visit, self = undefined) {
    if (typeof visit !== 'function') throw badArgument('callback', 'of type function')
    for (const [name, value] of this.#iterate((pair) => pair)) visit.call(self, value, name, this)
  }
  toString() {
    return this.#text()
  }

  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    const fields = this.#pairs.map((pair) => pair.map((it) => inspect(it, options)).join(' => '))
    const gap = fields.join(', ').length > options.breakLength ? '\n  ' : ' '
    return fields.length === 0 ? 'URLSearchParams {}' : `URLSearchParams {${gap}${fields.join(`,${gap}`)} }`
  }
}
URLSearchParams.prototype[Symbol.iterator] = URLSearchParams.prototype.entries
defineInterface(URLSearchParams)

const parse = (input, base) => host.parseURL(usv(input), base === undefined ? undefined : usv(base))
const invalid = (input) => Object.assign(apiError(TypeError, 'ERR_INVALID_URL', 'Invalid URL'), { input: `${input}` })
/** @type {(keyof URLParts)[]} */
const settable = ['protocol', 'username', 'password', 'host', 'hostname', 'port', 'pathname', 'search', 'hash']

class URL {
  #parts
  #params = new URLSearchParams()

  constructor(input, base = undefined) {
    expectArguments(arguments, 'url')
    const parts = parse(input, base)
    if (!parts) throw Object.assign(invalid(input), base === undefined ? {} : { base: `${base}` })
    this.#become(parts)
  }

  #become(parts) {
    this.#parts = parts
    link(this.#params, parts.search, (query) => {
      this.#parts = host.editURL(this.#parts.href, 'search', query)
    })
  }

  static createObjectURL(/** @type {unknown} */ blob) {
    return require('object-urls').create(blob)
  }

  static revokeObjectURL(/** @type {unknown} */ url) {
    require('object-urls').revoke(url)
  }

  static canParse(input, base = undefined) {
    expectArguments(arguments, 'url')
    return !!parse(input, base)
  }
  static parse(input, base = undefined) {
    expectArguments(arguments, 'url')
    return parse(input, base) ? new URL(input, base) : null
  }

  get href() {
    return this.#parts.href
  }
  set href(input) {
    this.#become(new URL(input).#parts)
  }
  get origin() {
    return this.#parts.origin
  }
  get searchParams() {
    return this.#params
  }
  toString() {
    return this.#parts.href
  }
  toJSON() {
    return this.#parts.href
  }

  static {
    for (const part of settable) {
      Object.defineProperty(URL.prototype, part, {
        configurable: true,
        get() {
          return this.#parts[part]
        },
        set(value) {
          this.#become(host.editURL(this.#parts.href, part, usv(value)))
        },
      })
    }
  }
}
defineInterface(URL, ['href', 'origin', ...settable.slice(0, -1), 'searchParams', 'hash'])

module.exports = {
  URL: /** @type {With<typeof URL, Omit<URLParts, 'href' | 'origin'>>} */ (URL),
  URLSearchParams,
  percentDecode,
}
