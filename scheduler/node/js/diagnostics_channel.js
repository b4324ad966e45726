// Named channels, on which packages tell of their work to whoever has subscribed. Most never have a subscriber.
const errors = () => require('errors')

// The runtime's own channels, on which evtui publishes nothing.
const builtIn = /^(tracing:)?(child_process|console|http2?|locks|module|net|process|udp|worker_threads)\b(\.|$)/

/** @type {(action: () => unknown) => void} A subscriber's error does not reach the publisher. */
function guarded(action) {
  try {
    action()
  } catch (error) {
    host.nextTick(function rethrow() {
      throw error
    })
  }
}

class Channel {
  #subscribers = []
  #stores = new Map()

  constructor(name) {
    this.name = name
  }
  get hasSubscribers() {
    return this.#subscribers.length > 0 || this.#stores.size > 0
  }
  #refuseBuiltIn() {
    if (typeof this.name === 'string' && builtIn.test(this.name)) host.notModelled(['packages.channel', this.name])
  }
  subscribe(subscriber) {
    this.#refuseBuiltIn()
    this.#subscribers = [...this.#subscribers, errors().checkType(subscriber, 'subscription', 'function')]
  }
  unsubscribe(subscriber) {
    const at = this.#subscribers.indexOf(subscriber)
    if (at >= 0) this.#subscribers = this.#subscribers.toSpliced(at, 1)
    return at >= 0
  }
  bindStore(store, transform = (message) => message) {
    this.#refuseBuiltIn()
    this.#stores.set(store, transform)
  }
  unbindStore(store) {
    return this.#stores.delete(store)
  }
  publish(message) {
    for (const subscriber of this.#subscribers) guarded(() => subscriber(message, this.name))
  }
  runStores(message, callback, thisArg, ...args) {
    const innermost = () => {
      this.publish(message)
      return Reflect.apply(callback, thisArg, args)
    }
    const within =
      (inner, [store, transform]) =>
      () =>
        store.run(transform(message), inner)
    return [...this.#stores].reduce(within, innermost)()
  }
}

const channels = new Map()

/** @type {(name: string | symbol) => Channel} */
function channel(name) {
  if (typeof name !== 'string' && typeof name !== 'symbol') {
    throw errors().badType('channel', 'one of type string or symbol', name)
  }
  if (!channels.has(name)) channels.set(name, new Channel(name))
  return channels.get(name)
}

const stages = ['start', 'end', 'asyncStart', 'asyncEnd', 'error']

class TracingChannel {
  constructor(name) {
    const of = (stage) => (typeof name === 'string' ? channel(`tracing:${name}:${stage}`) : name[stage])
    this.start = of('start')
    this.end = of('end')
    this.asyncStart = of('asyncStart')
    this.asyncEnd = of('asyncEnd')
    this.error = of('error')
  }
  get hasSubscribers() {
    return stages.some((stage) => this[stage].hasSubscribers)
  }
  subscribe(subscribers) {
    for (const stage of stages) if (subscribers[stage]) this[stage].subscribe(subscribers[stage])
  }
  unsubscribe(subscribers) {
    return !stages.map((stage) => !subscribers[stage] || this[stage].unsubscribe(subscribers[stage])).includes(false)
  }

  #fail(context, error) {
    context.error = error
    this.error.publish(context)
  }

  #trace(context, work) {
    return this.start.runStores(context, () => {
      try {
        return work()
      } catch (error) {
        this.#fail(context, error)
        throw error
      } finally {
        this.end.publish(context)
      }
    })
  }

  traceSync(work, context = /** @type {any} */ ({}), thisArg, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(work, thisArg, args)
    return this.#trace(context, () => (context.result = Reflect.apply(work, thisArg, args)))
  }

  tracePromise(work, context = /** @type {any} */ ({}), thisArg, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(work, thisArg, args)
    const settled = () => {
      this.asyncStart.publish(context)
      this.asyncEnd.publish(context)
    }
    const fulfilled = (result) => {
      context.result = result
      settled()
      return result
    }
    const rejected = (error) => {
      this.#fail(context, error)
      settled()
      throw error
    }
    return this.#trace(context, () => Promise.resolve(Reflect.apply(work, thisArg, args)).then(fulfilled, rejected))
  }

  traceCallback(work, position = -1, context = /** @type {any} */ ({}), thisArg, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(work, thisArg, args)
    const callback = errors().checkType(args.at(position), 'callback', 'function')
    const tracing = this
    function traced(...results) {
      if (results[0]) tracing.#fail(context, results[0])
      else context.result = results[1]
      try {
        return tracing.asyncStart.runStores(context, callback, this, ...results)
      } finally {
        tracing.asyncEnd.publish(context)
      }
    }
    return this.#trace(context, () => Reflect.apply(work, thisArg, args.with(position, traced)))
  }
}

module.exports = {
  Channel,
  channel,
  hasSubscribers: (name) => channels.get(name)?.hasSubscribers ?? false,
  subscribe: (name, subscriber) => channel(name).subscribe(subscriber),
  unsubscribe: (name, subscriber) => channel(name).unsubscribe(subscriber),
  tracingChannel: (name) => new TracingChannel(name),
}
