const { defineInterface } = require('interface')
const { exception, memberOf } = require('webidl')

const itemsOf = Symbol('items')
const isIndex = (key) => typeof key === 'string' && `${Number(key) >>> 0}` === key

class List {
  get length() {
    return this[itemsOf]().length
  }
  item(index) {
    return this[itemsOf]().at(index >>> 0) ?? null
  }
  [Symbol.iterator]() {
    return Array.prototype.values.call(this)
  }
  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    return `${this.constructor.name}(${this.length}) ${inspect([...this], options)}`
  }
}

class HTMLCollection extends List {
  namedItem(name) {
    return [...this].find((it) => it.id === name || it.getAttribute('name') === name) ?? null
  }
}

class NodeList extends List {}

const space = /[ \t\n\f\r]/

function asToken(value, method) {
  const token = `${value}`
  if (token === '') {
    const tersely = 'The empty string is not a valid token.'
    throw exception('SyntaxError', method, 'DOMTokenList', 'The token provided must not be empty.', tersely)
  }
  if (!space.test(token)) return token
  const why = `The token provided ('${token}') contains HTML space characters, which are not valid in tokens.`
  throw exception('InvalidCharacterError', method, 'DOMTokenList', why, 'The token can not contain whitespace.')
}

// The words of an attribute such as class.
class DOMTokenList extends List {
  #write

  constructor(write) {
    super()
    this.#write = write
  }

  static of(read, write) {
    return liveList(
      DOMTokenList,
      () => [...new Set(read()?.match(/\S+/g))],
      (tokens) => {
        if (tokens.length > 0 || read() !== null) write([...new Set(tokens)].join(' '))
      },
    )
  }

  get value() {
    return [...this].join(' ')
  }
  toString() {
    return this.value
  }
  contains(token) {
    return this[itemsOf]().includes(`${token}`)
  }
  add(...tokens) {
    this[own].#write([...this, ...tokens.map((it) => asToken(it, 'add'))])
  }
  remove(...tokens) {
    const gone = tokens.map((it) => asToken(it, 'remove'))
    this[own].#write([...this].filter((it) => !gone.includes(it)))
  }

  toggle(token, wanted = !this.contains(token)) {
    if (this.contains(asToken(token, 'toggle')) !== !!wanted) this[wanted ? 'add' : 'remove'](token)
    return !!wanted
  }

  replace(old, token) {
    const found = this.contains(asToken(old, 'replace'))
    asToken(token, 'replace')
    if (found) this[own].#write([...this].map((it) => (it === `${old}` ? `${token}` : it)))
    return found
  }
}

for (const Class of [NodeList, DOMTokenList]) {
  for (const name of ['forEach', 'entries', 'keys', 'values']) {
    Object.defineProperty(Class.prototype, name, { value: Array.prototype[name], writable: true, configurable: true })
  }
}
for (const Class of [HTMLCollection, NodeList, DOMTokenList]) defineInterface(Class)

// Leads from a list's proxy to the object behind it, which has the private fields.
const own = Symbol('own')

const indexed = {
  get: (list, key, proxy) => {
    if (key === own) return list
    return isIndex(key) ? list[itemsOf]().at(key) : (Reflect.get(list, key, proxy) ?? memberOf(list, key, proxy))
  },
  has: (list, key) => (isIndex(key) ? key < list.length : key in list),
  ownKeys: (list) => Array.from({ length: list.length }, (_, index) => `${index}`),
  getOwnPropertyDescriptor: (list, key) =>
    isIndex(key) && key < list.length
      ? { value: list[itemsOf]().at(key), enumerable: true, configurable: true }
      : undefined,
}

// The children of a node that pass a test. It remembers its length and the last child that it found,
// so that going through the children, or emptying the node, takes no search.
class ChildView {
  #length
  #index = 0
  #found = null

  constructor(parent, passes) {
    this.parent = parent
    this.passes = passes
  }

  reset() {
    this.#length = this.#found = null
  }

  changed(child, by) {
    if (this.#length != null && this.passes(child)) this.#length += by
    this.#found = null
  }

  #skip(node, direction) {
    while (node && !this.passes(node)) node = node[direction]
    return node
  }

  get length() {
    if (this.#length == null) {
      this.#length = 0
      for (let node = this.parent.firstChild; node; node = node.nextSibling) this.#length += this.passes(node)
    }
    return this.#length
  }

  at(key) {
    const index = Number(key)
    const last = this.length - 1
    if (index > last) return undefined
    if (!this.#found || index === 0 || index === last) {
      this.#index = index > last / 2 ? last : 0
      this.#found =
        this.#index === 0
          ? this.#skip(this.parent.firstChild, 'nextSibling')
          : this.#skip(this.parent.lastChild, 'previousSibling')
    }
    for (; this.#index < index; this.#index++) this.#found = this.#skip(this.#found.nextSibling, 'nextSibling')
    for (; this.#index > index; this.#index--) this.#found = this.#skip(this.#found.previousSibling, 'previousSibling')
    return this.#found
  }
}

// Makes a list that asks `items` for its content, an array or a ChildView, at each use.
function liveList(Class, items, ...args) {
  const list = new Class(...args)
  list[itemsOf] = items
  return new Proxy(list, indexed)
}

const fixedList = (nodes) => liveList(NodeList, () => nodes)

module.exports = { NodeList, HTMLCollection, DOMTokenList, ChildView, liveList, fixedList }
