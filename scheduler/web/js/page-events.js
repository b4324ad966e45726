// Ties events to the page's loop: how listeners are called, and the events that the loop itself fires.

const {
  EventTarget,
  Event,
  ErrorEvent,
  callHandler,
  defineHandler,
  dispatch,
  hooks,
  listenersOf,
  parentOf,
} = require('event-target')
const { stateOf } = require('event')

// As in node.js, which a page that touches no node never loads.
const ELEMENT = 1
const ROOT = 1

const clickTypes =
  `click mousedown mouseup mousemove mouseover mouseout mouseenter mouseleave pointerdown pointerup pointermove
  pointerover pointerout pointerenter pointerleave focus blur focusin focusout input change submit reset`.split(/\s+/)
const loadTypes = ['readystatechange', 'DOMContentLoaded', 'load', 'pageshow']
const motionType = /^(animation(start|iteration|end|cancel)|transition(run|start|end|cancel))$/
// A real browser fires events at these elements as it fetches for them, and evtui does not.
const fetchingTags = ['audio', 'embed', 'iframe', 'link', 'object', 'source', 'style', 'track', 'video']
const fetchingType = /^(load|error|canplay|suspend|progress|durationchange|emptied)/
// And it fires these by itself, in reply to loading or to what a script does.
const unfiredTypes = ['pagereveal', 'formdata', 'securitypolicyviolation']

let currentEvent
// The latest event that a script has dispatched. That script is on the stack, so no microtasks follow its listeners.
let scriptedEvent

hooks.call = (run, listener, target, event) => {
  const outer = currentEvent
  currentEvent = event
  if (event !== scriptedEvent) host.invoke(run, listener, target, event)
  else {
    try {
      run(listener, target, event)
    } catch (error) {
      host.reportError(error)
    }
  }
  currentEvent = outer
}

// The callback of a handler attribute has its code under `code`.
hooks.added = (target, type, { callback }) => {
  if (target !== globalThis && !target.nodeType) return
  const isElement = target.nodeType === ELEMENT
  if (motionType.test(type)) require('css-motion').watch(type)
  if (unfiredTypes.includes(type)) host.notModelled(['browser.unmodelled.event', type])
  if (isElement && fetchingTags.includes(target.localName) && fetchingType.test(type)) {
    host.notModelled(['browser.unmodelled.element-event', type, target.localName])
  }
  if (loadTypes.includes(type) && !isElement) host.listenedForLoad(callback.code, type)
  if (clickTypes.includes(type)) host.listenedForClick(callback.code, isElement ? require('node').idOf(target) : ROOT)
}

// Reading the handler of an attribute compiles it, which can fail.
hooks.readHandler = (callback) => (callback?.compiles?.() === false ? null : callback)

const { passiveTypes } = host
hooks.isPassiveByDefault = (target, type) =>
  passiveTypes.includes(type) && [globalThis, document, document.documentElement, document.body].includes(target)

// A click event that a script dispatches has the default actions too.
hooks.dispatch = (target, event, trusted) =>
  stateOf(event).type === 'click' && target.nodeType === ELEMENT && event instanceof require('ui-events').MouseEvent
    ? require('activation').dispatchClick(target, event, trusted)
    : dispatch(target, (scriptedEvent = event), trusted)

function Window() {
  throw new TypeError('Illegal constructor')
}
Window.prototype = Object.setPrototypeOf(host.windowPrototype, EventTarget.prototype)

// A target with a parentOf key runs its capturing listeners first.
if (host.alwaysCapturesFirst) Object.defineProperty(EventTarget.prototype, parentOf, { value: null })

function callOnError(callback, target, event) {
  if (!(event instanceof ErrorEvent)) return callHandler(callback, target, event)
  if (callback.call(target, event.message, event.filename, event.lineno, event.colno, event.error) === true) {
    event.preventDefault()
  }
}

const fireAtWindow = (type, make) => listenersOf(globalThis, type).length === 0 || dispatch(globalThis, make())

// The window's load and pageshow events name the document as their target.
function loadEvent(type) {
  const event = type === 'load' ? new Event(type) : new (require('ui-events').PageTransitionEvent)(type)
  return Object.defineProperty(event, 'target', { get: () => document })
}

const { addEventListener, removeEventListener, dispatchEvent } = EventTarget.prototype

module.exports = {
  addEventListener,
  removeEventListener,
  dispatchEvent,
  Window,
  constructor: Window,
  currentEvent: () => currentEvent,

  // Defines an on<type> property, if its holder is the window or a prototype of modelled targets.
  supplyHandler(holder, type, isWindow) {
    if (!isWindow && !(holder instanceof EventTarget)) return false
    defineHandler(holder, type, isWindow && type === 'error' ? callOnError : undefined)
    return true
  },

  firstErrorListener: () => listenersOf(globalThis, 'error')[0]?.callback,

  // These report whether no listener cancelled the event.
  fireError: (error, message, filename, lineno, colno) =>
    fireAtWindow('error', () => new ErrorEvent('error', { cancelable: true, error, message, filename, lineno, colno })),
  fireRejection: (type, promise, reason) =>
    fireAtWindow(
      type,
      () => new (require('ui-events').PromiseRejectionEvent)(type, { cancelable: true, promise, reason }),
    ),
  fireAtWindow: (type) => fireAtWindow(type, () => loadEvent(type)),
  fireAtNode: (id, type, bubbles) => dispatch(require('node').wrap(id), new Event(type, { bubbles })),
}
