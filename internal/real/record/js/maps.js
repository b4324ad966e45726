// Finds the source maps of code that is compiled in memory, as test runners and TypeScript loaders do.
'use strict'

const Module = module.constructor
const vm = require('vm')

/** @type {Map<string, string>} */
const inline = new Map()

/**
 * @param {unknown} code
 * @param {unknown} file
 */
function keep(code, file) {
  if (typeof code !== 'string' || typeof file !== 'string' || file.includes('node_modules')) return
  const at = code.lastIndexOf('sourceMappingURL=data:')
  if (at >= 0) inline.set(file, /\S*/.exec(code.slice(at + 'sourceMappingURL='.length))?.[0] ?? '')
}

/** @param {any[]} args the code comes first, and its name in the options or in their place */
function keepFrom(args) {
  const options = args.findLast((arg, i) => i > 0 && arg)
  keep(args[0], options?.filename ?? options?.identifier ?? options)
}

function watch() {
  for (const name of ['Script', 'SourceTextModule', 'compileFunction', 'runInThisContext']) {
    const original = Reflect.get(vm, name)
    if (!original) continue
    /** @type {ProxyHandler<Function>} */
    const traps = {
      apply: (target, self, args) => (keepFrom(args), Reflect.apply(target, self, args)),
      construct: (target, args, derived) => (keepFrom(args), Reflect.construct(target, args, derived)),
    }
    Reflect.set(vm, name, new Proxy(original, traps))
  }

  // Plain JavaScript is compiled with no call of ours on the stack, where an error would show it.
  let compile = Reflect.get(Module.prototype, '_compile')
  /** @type {ProxyHandler<Function>} */
  const keeping = { apply: (target, self, args) => (keep(args[0], args[1]), Reflect.apply(target, self, args)) }
  Object.defineProperty(Module.prototype, '_compile', {
    get() {
      return /\.([cm]?ts|[jt]sx)$/.test(this.filename) ? new Proxy(compile, keeping) : compile
    },
    set(value) {
      if (this === Module.prototype) compile = value
      else Object.defineProperty(this, '_compile', { value, writable: true, enumerable: true, configurable: true })
    },
  })
}

/**
 * Gives what cannot be read from the disk about a file.
 * @param {string} file
 */
function of(file) {
  if (file === '[eval]') return { text: Reflect.get(process, '_eval') }
  if (file.startsWith('node:') || file.includes('node_modules')) return {}
  if (inline.has(file)) return { mapURL: inline.get(file) }
  return process.sourceMapsEnabled === false ? {} : { map: require('module').findSourceMap(file)?.payload }
}

module.exports = { watch, of }
