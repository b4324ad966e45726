// The using declarations, as source/using.go rewrites them, and the classes that go with them.
const { apply } = Reflect

const hidden = (object, key, value) => Object.defineProperty(object, key, { value, writable: true, configurable: true })

function SuppressedError(error, suppressed, message) {
  const made = Reflect.construct(Error, [message], new.target ?? SuppressedError)
  return hidden(hidden(made, 'error', error), 'suppressed', suppressed)
}
Object.setPrototypeOf(SuppressedError, Error)
Object.setPrototypeOf(SuppressedError.prototype, Error.prototype)
hidden(hidden(SuppressedError.prototype, 'name', 'SuppressedError'), 'message', '')

function callable(method, name = String(method)) {
  if (typeof method !== 'function') throw new TypeError(`${name} is not a function`)
  return method
}

/** @type {Set<Resources>} Those of modules that no try block guards, while they hold anything. */
const unguarded = new Set()

/** What one scope or stack has to dispose of, last first. */
class Resources {
  /** @type {{ dispose?: () => unknown, isAsync: boolean }[]} */
  entries = []
  /** @type {{ error: unknown } | undefined} */
  #failure

  /** `chains` is the quirk ChainsDisposals. */
  constructor(chains = false, isUnguarded = false) {
    this.chains = chains
    this.isUnguarded = isUnguarded
  }

  add(dispose, isAsync) {
    this.entries.push({ dispose, isAsync })
    if (this.isUnguarded) unguarded.add(this)
  }

  use(value, isAsync = false) {
    if (value === null || value === undefined) {
      if (isAsync) this.add(undefined, true)
      return value
    }
    if (Object(value) !== value) throw new TypeError('An object is expected with `using` declarations')
    const asyncMethod = isAsync ? value[Symbol.asyncDispose] : undefined
    const method = callable(asyncMethod ?? value[Symbol.dispose], 'Symbol(Symbol.dispose)')
    const dispose = () => apply(method, value, [])
    this.add(isAsync && !asyncMethod && !this.chains ? async () => void dispose() : dispose, isAsync)
    return value
  }

  useAsync(value) {
    return this.use(value, true)
  }

  fail(error) {
    const earlier = this.#failure
    this.#failure = {
      error: earlier ? SuppressedError(error, earlier.error, 'An error was suppressed during disposal') : error,
    }
  }

  #finish() {
    unguarded.delete(this)
    if (this.#failure) throw this.#failure.error
  }

  /** Gives the result in an array, unless disposing throws. */
  #attempt(dispose) {
    try {
      return [dispose?.()]
    } catch (error) {
      this.fail(error)
    }
  }

  dispose() {
    for (let entry; (entry = this.entries.pop());) this.#attempt(entry.dispose)
    this.#finish()
  }

  /** Yields what has to be awaited. The caller passes each rejection to `fail`. */
  *disposals() {
    if (this.chains) {
      const chain = this.#chain()
      if (chain) yield chain
      return this.#finish()
    }
    let owesAwait = false // for an `await using` of null
    let hasAwaited = false
    for (let entry; (entry = this.entries.pop());) {
      if (!entry.isAsync && owesAwait && !hasAwaited) {
        yield
        owesAwait = false
      }
      owesAwait ||= !entry.dispose
      const result = entry.dispose && this.#attempt(entry.dispose)
      if (entry.isAsync && result) {
        yield result[0]
        hasAwaited = true
      }
    }
    if (owesAwait && !hasAwaited) yield
    this.#finish()
  }

  /** @returns {Promise<unknown> | undefined} */
  #chain() {
    for (let entry; (entry = this.entries.pop());) {
      const result = this.#attempt(entry.dispose)
      if (entry.isAsync && result) {
        return Promise.resolve(result[0]).then(
          () => this.#chain(),
          (error) => (this.fail(error), this.#chain()),
        )
      }
    }
  }
}

/** @type {WeakMap<object, { isAsync: boolean, resources?: Resources }>} A stack has no resources once it is disposed. */
const stacks = new WeakMap()

function stackClass(name, isAsync) {
  function stateOf(stack, method) {
    const state = stacks.get(stack)
    if (state && state.isAsync === isAsync) return state
    throw new TypeError(`Method ${name}.prototype.${method} called on incompatible receiver #<Object>`)
  }
  function pending(stack, method) {
    const { resources } = stateOf(stack, method)
    if (resources) return resources
    throw new ReferenceError(`Cannot call ${name}.prototype.${method} on an already-disposed ${name}`)
  }
  function take(stack, method) {
    const { resources } = stateOf(stack, method)
    stacks.set(stack, { isAsync })
    return resources
  }
  class Stack {
    constructor() {
      stacks.set(this, { isAsync, resources: new Resources() })
    }
    get disposed() {
      return !stateOf(this, 'disposed').resources
    }
    use(value) {
      if (isAsync && host.chainsDisposals() && !value?.[Symbol.asyncDispose]) {
        pending(this, 'use')
        if (value === null || value === undefined) return value
        throw new TypeError('@@asyncDispose must be callable')
      }
      return pending(this, 'use').use(value, isAsync)
    }
    adopt(value, onDispose) {
      const resources = pending(this, 'adopt')
      callable(onDispose)
      resources.add(() => onDispose(value), isAsync)
      return value
    }
    defer(onDispose) {
      pending(this, 'defer').add(callable(onDispose), isAsync)
    }
    move() {
      pending(this, 'move')
      const moved = new Stack()
      stacks.set(moved, { isAsync, resources: take(this, 'move') })
      return moved
    }
  }
  const { dispose, disposeAsync } = {
    dispose() {
      take(this, 'dispose')?.dispose()
    },
    async disposeAsync() {
      const resources = take(this, 'disposeAsync') ?? new Resources()
      try {
        for (const result of resources.disposals()) {
          try {
            await result
          } catch (error) {
            resources.fail(error)
          }
        }
      } catch (error) {
        throw host.chainsDisposals() ? host.unmodelled(['project.failing-stack']) : error
      }
    },
  }
  const method = isAsync ? disposeAsync : dispose
  hidden(hidden(Stack.prototype, method.name, method), isAsync ? Symbol.asyncDispose : Symbol.dispose, method)
  Object.defineProperty(Stack.prototype, Symbol.toStringTag, { value: name, configurable: true })
  return Object.defineProperty(Stack, 'name', { value: name })
}

exports.SuppressedError = SuppressedError
exports.DisposableStack = stackClass('DisposableStack', false)
exports.AsyncDisposableStack = stackClass('AsyncDisposableStack', true)
exports.resources = (chains, isUnguarded) => new Resources(chains, isUnguarded)
exports.moduleFailed = () => unguarded.size > 0 && host.unmodelled(['project.failing-module'])
