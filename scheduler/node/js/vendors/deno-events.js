// The events of Deno's global object.
const { Event, ErrorEvent, EventTarget, defineEvent, defineHandler, dispatch, listenersOf } = require('event-target')

const PromiseRejectionEvent = defineEvent('PromiseRejectionEvent', { reason: undefined })
const { addEventListener, removeEventListener, dispatchEvent } = EventTarget.prototype

/** @type {<T extends { type: string }>(event: T, ...names: string[]) => T} */
function refusing(event, ...names) {
  for (const name of names) {
    Object.defineProperty(event, name, {
      get: () => host.notModelled(['unmodelled.global-event-member', name, event.type]),
    })
  }
  return event
}

/** @type {Record<string, (type: string, error: unknown) => object>} */
const makers = {
  load: (type) => new Event(type),
  unload: (type) => new Event(type),
  beforeunload: (type) => new Event(type, { cancelable: true }),
  unhandledrejection: (type, reason) =>
    refusing(new PromiseRejectionEvent(type, { cancelable: true, reason }), 'promise'),
  error(type, error) {
    const event = new ErrorEvent(type, { cancelable: true, error, message: `Uncaught ${String(error)}` })
    return refusing(event, 'filename', 'lineno', 'colno')
  },
}

for (const type of Object.keys(makers)) {
  // The error handler gets an event's fields as its arguments.
  defineHandler(exports, type, type === 'error' ? () => host.notModelled(['unmodelled.onerror-call']) : undefined)
}

Object.assign(exports, {
  addEventListener,
  removeEventListener,
  dispatchEvent,
  /** @type {(type: string) => Function | object | undefined} */
  firstListener: (type) => listenersOf(globalThis, type)[0]?.callback,
  /** @type {(type: string, error: unknown) => boolean} Reports whether a listener cancelled the event. */
  fire: (type, error) => !dispatch(globalThis, makers[type](type, error)),
  /** @type {(name: string) => unknown} */
  getHandler: (name) => Reflect.get(exports, name, globalThis),
  /** @type {(name: string, handler: unknown) => boolean} */
  setHandler: (name, handler) => Reflect.set(exports, name, handler, globalThis),
})
