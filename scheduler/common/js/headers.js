const { defineInterface } = require('interface')

function nameOf(name) {
  if (/^[\w!#$%&'*+.^`|~-]+$/.test(name)) return `${name}`.toLowerCase()
  throw new TypeError(`"${name}" is an invalid header name.`)
}

function valueOf(value) {
  const text = `${value}`.replace(/^[ \t\r\n]+|[ \t\r\n]+$/g, '')
  if (/[\0\r\n\u0100-\uffff]/.test(text)) throw new TypeError(`"${text}" is an invalid header value.`)
  return text
}

/** @type {WeakSet<Headers>} Those of a response that the program has not filled in itself. */
const immutable = new WeakSet()
/** @type {(headers: Headers) => [string, string][]} As they are sent: in the order of adding. */
let fieldsOf

class Headers {
  /** @type {Map<string, string[]>} */
  #values = new Map()

  constructor(init = []) {
    for (const [name, value] of init[Symbol.iterator] ? init : Object.entries(init)) this.#append(name, value)
  }

  static {
    fieldsOf = (headers) =>
      Array.from(headers.#values, ([name, values]) => [name, values.join(name === 'cookie' ? '; ' : ', ')])
  }

  #toChange() {
    if (immutable.has(this) && !require('manners').looseBodies) throw new TypeError('immutable')
    return this.#values
  }
  #append(name, value) {
    this.#toChange().set(nameOf(name), [...(this.#values.get(nameOf(name)) ?? []), valueOf(value)])
  }
  #pairs() {
    return [...this.#values]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .flatMap(([name, values]) => (name === 'set-cookie' ? values : [values.join(', ')]).map((it) => [name, it]))
  }

  get(name) {
    return this.#values.get(nameOf(name))?.join(', ') ?? null
  }
  getSetCookie() {
    return [...(this.#values.get('set-cookie') ?? [])]
  }
  has(name) {
    return this.#values.has(nameOf(name))
  }
  set(name, value) {
    this.#toChange().set(nameOf(name), [valueOf(value)])
  }
  append(name, value) {
    this.#append(name, value)
  }
  delete(name) {
    this.#toChange().delete(nameOf(name))
  }
  entries() {
    return this.#pairs().values()
  }
  keys() {
    return Array.from(this.#pairs(), ([name]) => name).values()
  }
  values() {
    return Array.from(this.#pairs(), ([, value]) => value).values()
  }
  forEach(callback, self) {
    for (const [name, value] of this.#pairs()) callback.call(self, value, name, this)
  }
}
Headers.prototype[Symbol.iterator] = Headers.prototype.entries
defineInterface(Headers)

module.exports = { Headers, fieldsOf, immutable }
