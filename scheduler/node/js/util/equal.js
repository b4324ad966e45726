// Deep equality in three modes: 'loose', 'strict', and 'partial', where the second value need only be
// a part of the first.
const isEnumerable = (object, key) => Object.prototype.propertyIsEnumerable.call(object, key)
const tagOf = (value) => Object.prototype.toString.call(value)
const isObject = (value) => typeof value === 'object' && value !== null
const bytesOf = (value) => require('encoding').asBytes(value)
const kindOf = (value) => (Array.isArray(value) ? 'Array' : host.kindOf(value).replace('Proxy', 'Object'))

class Comparison {
  #open = new Map() // the pairs being compared: meeting one again is a cycle

  constructor(mode) {
    this.strict = mode !== 'loose'
    this.partial = mode === 'partial'
  }

  equal(a, b) {
    if (!isObject(a) || !isObject(b)) {
      // oxlint-disable-next-line eqeqeq -- this is the loose comparison
      return this.strict ? Object.is(a, b) : !isObject(a) && !isObject(b) && (a == b || Object.is(a, b))
    }
    if (a === b || this.#open.get(a)?.includes(b)) return true
    const kind = kindOf(a)
    if (kind !== kindOf(b) || tagOf(a) !== tagOf(b)) return false
    if (this.strict && !this.partial && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false
    const partners = this.#open.get(a) ?? []
    this.#open.set(a, [...partners, b])
    const same = this.sameContents(a, b, kind) && this.sameProperties(a, b, kind)
    this.#open.set(a, partners)
    return same
  }

  sameContents(a, b, kind) {
    switch (kind) {
      case 'Array':
        return this.partial ? this.isSubsequence(a, b) : a.length === b.length
      case 'TypedArray':
        return this.partial
          ? this.isSubsequence(a, b)
          : a.length === b.length && a.every((it, i) => this.equal(it, b[i]))
      case 'ArrayBuffer':
      case 'SharedArrayBuffer':
      case 'DataView':
        return host.compareBytes(bytesOf(a), bytesOf(b)) === 0
      case 'Date':
      case 'Number':
      case 'String':
      case 'Boolean':
      case 'BigInt':
      case 'Symbol':
        return Object.is(a.valueOf(), b.valueOf())
      case 'RegExp':
        return `${a}` === `${b}` && a.lastIndex === b.lastIndex
      case 'Error':
        return ['name', 'message', 'cause', 'errors'].every(
          (key) => (this.partial && !b[key]) || this.equal(a[key], b[key]),
        )
      case 'Set':
      case 'Map':
        return this.sameMembers(a, b, kind === 'Map')
      case 'WeakMap':
      case 'WeakSet':
      case 'Promise':
        return false
      default:
        return tagOf(a) !== '[object URL]' || a.href === b.href
    }
  }

  sameProperties(a, b, kind) {
    const skipsItems = kind === 'TypedArray' || (kind === 'Array' && this.partial)
    const keysOf = (object) =>
      Reflect.ownKeys(object).filter(
        (key) =>
          isEnumerable(object, key) && (typeof key === 'symbol' ? this.strict : !skipsItems || !/^\d+$/.test(key)),
      )
    const keys = keysOf(b)
    return (
      (this.partial || keys.length === keysOf(a).length) &&
      keys.every((key) => isEnumerable(a, key) && this.equal(a[key], b[key]))
    )
  }

  isSubsequence(whole, part) {
    let matched = 0
    for (const item of whole) if (matched < part.length && this.equal(item, part[matched])) matched++
    return matched === part.length
  }

  // Members that both hold under the same key are settled at once. Each of the rest needs a partner of its own.
  sameMembers(a, b, isMap) {
    if (this.partial ? a.size < b.size : a.size !== b.size) return false
    const shared = (key) => a.has(key) && b.has(key) && (!isMap || this.equal(a.get(key), b.get(key)))
    const settled = new Set([...b.keys()].filter(shared))
    const rest = (it) => [...it.keys()].filter((key) => !settled.has(key))
    const free = rest(a)
    return rest(b).every((key) => {
      const at = free.findIndex((other) => this.equal(other, key) && (!isMap || this.equal(a.get(other), b.get(key))))
      if (at >= 0) free.splice(at, 1)
      return at >= 0
    })
  }
}

module.exports = (a, b, mode) => new Comparison(mode).equal(a, b)
