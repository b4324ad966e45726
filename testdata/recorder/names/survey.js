// Walks a runtime's objects. It runs in each runtime, so it is written for the oldest, Node 10.

const deepest = 5
// Objects whose members are the machine's or the program's, and so are not listed.
const unlisted =
  /(^|[.:])((?<!Deno\.)env|config|_cache|_pathCache|_events|mainModule|argv|moduleLoadList|parent|children)$/
// Getters that make a client for some service, and so are not called.
const unread = /^(Bun|bun)\.(sql|postgres|redis|s3|secrets)$/
const constantName = /^([A-Z][A-Z_0-9]+|k[A-Z]\w+)$/
const constantHolder = /(constants|\.versions|\.features|Deno\.version)(\.|$)/
const functionFields = ['name', 'length', 'caller', 'arguments']
const symbols = new Map([Symbol.iterator, Symbol.asyncIterator].map((key) => [key, `@${String(key).slice(14, -1)}`]))

const isObject = (value) => Object(value) === value
const isRoot = (object) => object === null || object === Object.prototype || object === Function.prototype
const ownValue = (object, key) => (Object.getOwnPropertyDescriptor(object, key) || {}).value
const classOf = (prototype) => {
  const owner = ownValue(prototype, 'constructor')
  return typeof owner === 'function' && owner.prototype === prototype ? owner : undefined
}
const namesOf = (object) => Reflect.ownKeys(object).filter((key) => symbols.has(key) || isName(key))
const isName = (key) => typeof key === 'string' && /^[a-z_$][\w$]*$/i.test(key) && !/^(__|constructor$)/.test(key)
const unknown = Symbol('unknown')

function attempt(get) {
  try {
    const value = get()
    if (value instanceof Promise) value.catch(() => {})
    return value
  } catch (error) {
    return unknown
  }
}

/** The letter for a value that nothing can stand for. */
function letterOf(value) {
  if (value === unknown) return 'u'
  return { string: 's', number: 'n', boolean: 'b', bigint: 'i', symbol: 'y', function: 'f' }[typeof value] || 'z'
}

class Survey {
  constructor(root) {
    this.root = root
    this.titles = new Map([[root, 'globalThis']])
    this.taken = new Set()
    this.queue = []
    this.samples = new Map() // instances, by each of their prototypes
    this.lines = []
  }

  /** Notes an instance, which shows the types of its class's getters and the fields that it owns. */
  sample(instance) {
    if (!isObject(instance)) return
    for (let p = Object.getPrototypeOf(instance); !isRoot(p); p = Object.getPrototypeOf(p)) {
      this.samples.set(p, [...(this.samples.get(p) || []), instance])
    }
  }

  /** Gives the title of an object, and queues it under the one offered if it is new. */
  visit(object, title, depth, isPrototype = false) {
    if (!this.titles.has(object)) {
      while (this.taken.has(title)) title += '_'
      this.taken.add(title)
      this.titles.set(object, title)
      this.queue.push({ object, title, depth, isPrototype })
    }
    return this.titles.get(object)
  }

  /** Spells a value that a module, a class or a single object holds. */
  held(value, title, depth) {
    if (!isObject(value)) return letterOf(value)
    const isFunction = typeof value === 'function'
    const letter = isFunction ? 'f' : 'o'
    const isCollection = !isFunction && (Array.isArray(value) || value instanceof Set || value instanceof Map)
    if (value instanceof Promise || ArrayBuffer.isView(value)) return 'z'
    if (!this.titles.has(value)) {
      if (isCollection || depth >= deepest || unlisted.test(title)) return letter
      if (isFunction ? this.isBare(value) : Reflect.ownKeys(value).some((key) => /^\d/.test(String(key)))) return letter
    }
    const found = this.visit(value, title, depth + 1)
    return `${letter}>${found === title ? '' : found}`
  }

  isBare(f) {
    const { prototype } = f
    const isClass = isObject(prototype) && (namesOf(prototype).length > 0 || !isRoot(Object.getPrototypeOf(prototype)))
    const hasStatics = namesOf(f).some((key) => key !== 'prototype' && !functionFields.includes(key))
    return !hasStatics && (!isClass || /Generator/.test(f.constructor.name)) && !this.samples.has(prototype)
  }

  member({ object, title, depth, isPrototype }, key, property) {
    const name = symbols.get(key) || key
    const path = object === this.root ? name : `${title}.${name}`
    const isAccessor = !('value' in property)
    if (isPrototype && isAccessor) {
      const values = (this.samples.get(object) || []).map((instance) => attempt(() => instance[key]))
      const value = values.find((value) => value !== undefined)
      if (values.length > 0 && value === undefined) return undefined
      return `${name},${values.length > 0 ? letterOf(value) : 'u'}*`
    }
    const value = unread.test(path) ? unknown : attempt(() => object[key])
    if (value === undefined) return undefined
    let spelled
    if (key === 'prototype' && isObject(value)) {
      const found = this.visit(value, path, depth, true)
      spelled = `o>${found === path ? '' : found}`
    } else if (isPrototype) {
      spelled = letterOf(value)
    } else {
      spelled = this.held(value, path, depth)
    }
    const isConstant =
      constantName.test(name) || constantHolder.test(title) || (value === !!value && !isAccessor && !isPrototype)
    if (
      isConstant &&
      /^[snb]$/.test(spelled) &&
      (spelled !== 'n' || isFinite(value)) &&
      !String(value).startsWith('/')
    ) {
      spelled += `=${JSON.stringify(value).replace(/ /g, '\\u0020')}`
    } else if (value === null && !isPrototype && !name.startsWith('on')) {
      spelled += '=null'
    } else if (isAccessor && !/^[fo]/.test(spelled) && object !== this.root) {
      spelled += '*'
    }
    return `${name},${property.enumerable && !isPrototype ? spelled[0].toUpperCase() + spelled.slice(1) : spelled}`
  }

  /** The fields that every sampled instance of a class owns, unless a parent class lists them. */
  fields(prototype) {
    const instances = (this.samples.get(prototype) || []).filter((instance) => !(instance instanceof Error))
    if (!instances.some((instance) => Object.getPrototypeOf(instance) === prototype)) return []
    return namesOf(instances[0])
      .filter((key) => typeof key === 'string' && !(key in prototype))
      .filter((key) => instances.every((instance) => attempt(() => instance[key]) !== undefined))
      .map((key) => `${key},${letterOf(attempt(() => instances[0][key]))}`)
  }

  /** The objects that a single instance gives through its class's getters, as navigator.clipboard. */
  parts({ object, title, depth }) {
    const parts = []
    if (typeof object === 'function' || object === this.root || depth > 2) return parts
    for (let p = Object.getPrototypeOf(object); !isRoot(p); p = Object.getPrototypeOf(p)) {
      for (const key of namesOf(p).filter((key) => Object.getOwnPropertyDescriptor(p, key).get)) {
        const value = attempt(() => object[key])
        if (!isObject(value) || Symbol.iterator in value || 'nodeType' in value || value instanceof Promise) continue
        parts.push(`${key},${this.held(value, `${title}.${key}`, depth)}`)
      }
    }
    return parts
  }

  describe(entry) {
    const { object, title, depth, isPrototype } = entry
    const members = namesOf(object)
      .filter((key) => typeof object !== 'function' || !functionFields.includes(key))
      .map((key) => this.member(entry, key, Object.getOwnPropertyDescriptor(object, key)))
      .concat(isPrototype ? this.fields(object) : this.parts(entry))
    entry.members = members.filter(Boolean)
    if (!isPrototype && typeof object !== 'function') this.sample(object)
    entry.parent = () => {
      const parent = Object.getPrototypeOf(object)
      if (isRoot(parent)) return []
      const owner = classOf(parent)
      const name = owner && isName(owner.name) ? `${owner.name}.prototype` : `${title}.parent`
      return [`<${this.visit(parent, name, depth, typeof parent !== 'function')}`]
    }
  }

  /** Describes all that is queued. Prototypes come after what holds them, once their instances are known. */
  walk() {
    const done = []
    while (this.queue.length > 0) {
      while (this.queue.length > 0) {
        const [entry] = this.queue.splice(
          Math.max(
            0,
            this.queue.findIndex((entry) => !entry.isPrototype),
          ),
          1,
        )
        this.describe(entry)
        done.push(entry)
      }
      for (const { title, parent, members } of done.splice(0))
        this.lines.push([title, ...parent(), ...members].join(' '))
    }
  }

  /** Gives the lines of the table. `modules` holds the exports of each module by its specifier. */
  finish(modules) {
    const listed = [...modules].map(([specifier, exports]) => {
      const title = /:|^bun$/.test(specifier) ? specifier : `node:${specifier}`
      if (!isObject(exports)) return `${specifier},o`
      return `${specifier},${typeof exports === 'function' ? 'f' : 'o'}>${this.visit(exports, title, 1)}`
    })
    this.queue.push({ object: this.root, title: 'globalThis', depth: 0 })
    this.walk()
    for (const prototype of this.samples.keys()) {
      const owner = classOf(prototype)
      if (owner && isName(owner.name)) this.visit(prototype, `${owner.name}.prototype`, 1, true)
    }
    this.walk()
    return [...this.lines, ['modules', ...listed].join(' '), ['classes', ...this.classes()].join(' '), 'end']
  }

  /** Lists the prototypes by the name of their class. Of several with one name, only a global's is listed. */
  classes() {
    const byName = new Map()
    for (const [object, title] of this.titles) {
      const owner = classOf(object)
      if (owner && isName(owner.name)) byName.set(owner.name, [...(byName.get(owner.name) || []), title])
    }
    return [...byName]
      .map(([name, titles]) => {
        const global = attempt(() => this.titles.get(this.root[name].prototype))
        const title = typeof global === 'string' ? global : titles.length === 1 && titles[0]
        return title && `${name},o>${title === `${name}.prototype` ? '' : title}`
      })
      .filter(Boolean)
      .sort()
  }
}
