// WebAssembly modules that import only functions. Their code has no steps, and takes no virtual time.
const { promiseForm, trip } = require('trips')

/** @type {(name: string) => any} */
const errorClass = (name) => Object.assign({ [name]: class extends Error {} }[name].prototype, { name }).constructor
const [CompileError, LinkError, RuntimeError] = ['CompileError', 'LinkError', 'RuntimeError'].map(errorClass)

const instantiators = new WeakMap()
const exported = Symbol('exported')

function compiled(bytes) {
  if (bytes?.byteLength === undefined) throw new TypeError('WebAssembly.Module(): Argument 0 must be a buffer source')
  return host.compileWasm(bytes)
}

class Module {
  constructor(bytes) {
    const instantiate = compiled(bytes)
    if (typeof instantiate !== 'string') return void instantiators.set(this, instantiate)
    throw Object.defineProperty(new CompileError(), 'message', {
      get: () => host.notModelled('WebAssembly.CompileError.message'),
    })
  }
}

class Memory {
  #access

  constructor(key, access) {
    this.#access = key === exported ? access : host.notModelled('WebAssembly.Memory')
  }
  get buffer() {
    return this.#access()
  }
  grow(pages) {
    const before = this.buffer.byteLength / 65536
    if (this.#access(pages)) return before
    throw new RangeError('WebAssembly.Memory.grow(): Maximum memory size exceeded')
  }
}

class Global {
  #read

  constructor(key, read) {
    this.#read = key === exported ? read : host.notModelled('WebAssembly.Global')
  }
  get value() {
    return this.#read()
  }
  set value(_) {
    host.notModelled('WebAssembly.Global.value')
  }
  valueOf() {
    return this.#read()
  }
}

const wrappers = {
  function: (call) => call,
  memory: (access) => new Memory(exported, access),
  global: (read) => new Global(exported, read),
  table: () => host.matchReal('WebAssembly.Table.prototype', {}),
}

class Instance {
  #exports = Object.create(null)

  constructor(module, imports) {
    const instantiate = instantiators.get(module)
    if (!instantiate) throw new TypeError('WebAssembly.Instance(): Argument 0 must be a WebAssembly.Module')
    let index = 0
    function findImport(from, name) {
      const place = `WebAssembly.Instance(): Import #${index++} "${from}"`
      if (!imports?.[from]) throw new TypeError(`${place}: module is not an object or function`)
      if (typeof imports[from][name] === 'function') return imports[from][name]
      throw new LinkError(`${place} "${name}": function import requires a callable`)
    }
    for (const [name, kind, value] of instantiate(findImport)) this.#exports[name] = wrappers[kind](value)
    Object.freeze(this.#exports)
  }
  get exports() {
    return this.#exports
  }
}

function* compile(bytes) {
  return yield trip('compile', () => new Module(bytes))
}

function* instantiateBytes(bytes, imports) {
  const module = yield* compile(bytes)
  return { module, instance: new Instance(module, imports) }
}

const traps = {
  'out of bounds memory access': 'memory access out of bounds',
  'integer divide by zero': 'divide by zero',
}

/** @param {string} name */
exports.trap = (name) => {
  throw name === 'stack overflow'
    ? new RangeError('Maximum call stack size exceeded')
    : new RuntimeError(traps[name] ?? name)
}

exports.WebAssembly = {
  [Symbol.toStringTag]: 'WebAssembly',
  CompileError,
  Global,
  Instance,
  LinkError,
  Memory,
  Module,
  RuntimeError,
  compile: promiseForm('WebAssembly.compile', compile),
  instantiate: (source, imports) =>
    source instanceof Module
      ? new Promise((resolve) => resolve(new Instance(source, imports)))
      : promiseForm('WebAssembly.instantiate', instantiateBytes)(source, imports),
  validate: (bytes) => typeof compiled(bytes) !== 'string',
}
