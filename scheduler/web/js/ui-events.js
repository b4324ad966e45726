const { Event, defineEvent } = require('event-target')

const modifiers = { altKey: false, ctrlKey: false, metaKey: false, shiftKey: false }
const place = { clientX: 0, clientY: 0, screenX: 0, screenY: 0, movementX: 0, movementY: 0 }

const UIEvent = defineEvent('UIEvent', { detail: 0, view: null }, Event, ['view', 'detail'])
const MouseEvent = defineEvent(
  'MouseEvent',
  { ...modifiers, ...place, button: 0, buttons: 0, relatedTarget: null },
  UIEvent,
  'view detail screenX screenY clientX clientY ctrlKey altKey shiftKey metaKey button relatedTarget'.split(' '),
)
// The page is never scrolled, and every element is at its corner.
for (const name of ['x', 'y', 'pageX', 'pageY', 'offsetX', 'offsetY']) {
  Object.defineProperty(MouseEvent.prototype, name, {
    configurable: true,
    enumerable: true,
    get() {
      return /x$/i.test(name) ? this.clientX : this.clientY
    },
  })
}

const KeyboardEvent = defineEvent(
  'KeyboardEvent',
  { ...modifiers, key: '', code: '', keyCode: 0, charCode: 0, location: 0, isComposing: false, repeat: false },
  UIEvent,
)
for (const { prototype } of [MouseEvent, KeyboardEvent]) {
  Object.assign(prototype, {
    getModifierState(key) {
      return !!this[{ Alt: 'altKey', Control: 'ctrlKey', Meta: 'metaKey', Shift: 'shiftKey' }[key]]
    },
  })
}
Object.defineProperty(MouseEvent.prototype, 'which', {
  configurable: true,
  get() {
    return this.button + 1
  },
})

module.exports = {
  UIEvent,
  MouseEvent,
  PointerEvent: defineEvent('PointerEvent', { pointerId: 0, pointerType: '', isPrimary: false }, MouseEvent),
  FocusEvent: defineEvent('FocusEvent', { relatedTarget: null }, UIEvent),
  InputEvent: defineEvent('InputEvent', { data: null, inputType: '' }, UIEvent),
  KeyboardEvent,
  HashChangeEvent: defineEvent('HashChangeEvent', { oldURL: '', newURL: '' }),
  PopStateEvent: defineEvent('PopStateEvent', { state: null }),
  ToggleEvent: defineEvent('ToggleEvent', { oldState: '', newState: '' }),
  SubmitEvent: defineEvent('SubmitEvent', { submitter: null }),
  PageTransitionEvent: defineEvent('PageTransitionEvent', { persisted: false }),
  PromiseRejectionEvent: defineEvent('PromiseRejectionEvent', { promise: undefined, reason: undefined }),
}
