const { AsyncResource } = require('async_hooks')
const EventEmitter = require('events')

// An emitter whose listeners run in the async context in which it was made.
module.exports = class EventEmitterAsyncResource extends EventEmitter {
  #resource

  /** @param {string | { name?: string }} [options] */
  constructor(options) {
    super(options)
    const name = typeof options === 'string' ? options : options?.name
    if (new.target === EventEmitterAsyncResource) require('errors').checkType(name, 'options.name', 'string')
    this.#resource = Object.assign(new AsyncResource(name || new.target.name), { eventEmitter: this })
  }

  /** @param {unknown[]} args */
  emit(...args) {
    return this.#resource.runInAsyncScope(super.emit, this, ...args)
  }
  emitDestroy() {}
  get asyncResource() {
    return this.#resource
  }
}
