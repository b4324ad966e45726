// Focus, and what a click does: the events of a real one, and the default actions of any.

const { Event, dispatch } = require('event-target')
const { FocusEvent, MouseEvent, PointerEvent } = require('ui-events')
const { watchers, wrap } = require('node')
const { setState } = require('pseudo-classes')

let focusedElement = null
let hovered = null
/** @type {Set<Element>} The dialogs that are open as modal ones. */
const modals = new Set()
const clicking = new Set()

const focused = () => (focusedElement?.isConnected ? focusedElement : null)
const isDisabled = (element) => element.matches(':is(button, input, select, textarea):disabled')
const isFocusable = (element) =>
  !isDisabled(element) && element.matches('a[href], button, input, select, textarea, [tabindex], [contenteditable]')
const ancestry = (element) => (element ? [element, ...ancestry(element.parentElement)] : [])

function moveFocus(to) {
  const from = focused()
  if (from === to) return
  const fire = (target, type, bubblingType, relatedTarget) => {
    dispatch(target, new FocusEvent(type, { relatedTarget }))
    dispatch(target, new FocusEvent(bubblingType, { relatedTarget, bubbles: true }))
  }
  focusedElement = null
  setState('focus', [])
  if (from) fire(from, 'blur', 'focusout', to)
  focusedElement = to
  setState('focus', [to])
  if (to) fire(to, 'focus', 'focusin', from)
}

// Hears of a node whose content is about to leave its place, and of whether the node itself is too.
watchers.leaving = (node, itself) => {
  if (!focusedElement || !node.contains(focusedElement) || (!itself && node === focusedElement)) return
  if (host.blursOnRemoval) moveFocus(null)
  focusedElement = null
  setState('focus', [])
}

function focus(element) {
  if (element.isConnected && isFocusable(element)) moveFocus(element)
}

function blur(element) {
  if (focused() === element) moveFocus(null)
}

// Ticks a checkbox or a radio button ahead of the listeners, and gives what to do after them.
function toggle(input) {
  const { checked, indeterminate } = input
  const wasChecked = require('fields')
    .radioGroup(input)
    .find((it) => it.checked)
  input.checked = input.type === 'radio' || !checked
  input.indeterminate = false
  return (allowed) => {
    if (!allowed) {
      Object.assign(input, { checked, indeterminate })
      if (wasChecked) wasChecked.checked = true
    } else if (input.isConnected && !(input.type === 'radio' && checked)) {
      dispatch(input, new Event('input', { bubbles: true, composed: true }))
      dispatch(input, new Event('change', { bubbles: true }))
    }
  }
}

// An element's default action goes by what it is once the listeners have run.
function activate(element, trusted) {
  const { localName, parentElement } = element
  if (localName === 'a') require('location').follow(element)
  else if (localName === 'summary') parentElement?.toggleAttribute('open')
  else if (localName === 'label') {
    if (trusted && element.control) focus(element.control)
    if (element.control) click(element.control, trusted)
  } else if (element.form && !isDisabled(element)) {
    if (element.type === 'submit' || element.type === 'image') require('forms').submit(element.form, element)
    if (element.type === 'reset') element.form.reset()
  }
}

const activatable = 'a[href], button, input, label, details > summary'

function dispatchClick(target, event, trusted) {
  const nearest = target.closest(activatable)
  const element = event.bubbles || nearest === target ? nearest : null
  const finish = element?.localName === 'input' && /checkbox|radio/.test(element.type) && toggle(element)
  const allowed = dispatch(target, event, trusted)
  if (finish) finish(allowed)
  else if (element && allowed) activate(element, trusted)
  return allowed
}

function click(element, trusted) {
  if (isDisabled(element) || clicking.has(element)) return
  clicking.add(element)
  const event = new PointerEvent('click', { bubbles: true, cancelable: true, composed: true, detail: trusted ? 1 : 0 })
  dispatchClick(element, event, trusted)
  clicking.delete(element)
}

const pointer = { pointerId: 1, pointerType: 'mouse', isPrimary: true, view: globalThis }

function mouse(target, type, init) {
  const Class = type.startsWith('pointer') ? PointerEvent : MouseEvent
  const event = new Class(type, { bubbles: true, cancelable: true, composed: true, ...pointer, ...init })
  return dispatch(target, event)
}

// The element and those of its ancestors that do not contain the other.
const ancestryApartFrom = (element, other) => ancestry(element).filter((it) => !it.contains(other))

function cross(device, from, to) {
  if (from) mouse(from, `${device}out`, { relatedTarget: to })
  for (const left of ancestryApartFrom(from, to)) mouse(left, `${device}leave`, { bubbles: false, relatedTarget: to })
  mouse(to, `${device}over`, { relatedTarget: from })
  for (const entered of ancestryApartFrom(to, from).reverse()) {
    mouse(entered, `${device}enter`, { bubbles: false, relatedTarget: from })
  }
}

function moveMouseTo(to) {
  const from = hovered?.isConnected ? hovered : null
  hovered = to
  setState('hover', ancestry(to))
  if (from !== to) {
    cross('pointer', from, to)
    cross('mouse', from, to)
  }
  mouse(to, 'pointermove')
  mouse(to, 'mousemove')
}

/** A click outside a modal dialog lands on its backdrop. */
function clickTarget(/** @type {number} */ id) {
  const modal = [...modals].findLast((dialog) => dialog.isConnected)
  return !modal || modal.contains(wrap(id)) ? wrap(id) : modal
}

// press and release are the two tasks of a real click. Each is given the element's id.
function press(id) {
  const target = clickTarget(id)
  moveMouseTo(target)
  setState('active', ancestry(target))
  const allowed = mouse(target, 'pointerdown', { buttons: 1 })
  if (!isDisabled(target) && allowed && !mouse(target, 'mousedown', { buttons: 1, detail: 1 })) return
  moveFocus(ancestry(target).find(isFocusable) ?? null)
}

function release(id) {
  const target = clickTarget(id)
  setState('active', [])
  if (!target.isConnected) return
  mouse(target, 'pointerup')
  if (!isDisabled(target)) mouse(target, 'mouseup', { detail: 1 })
  click(target, true)
}

module.exports = {
  press,
  release,
  modals,
  moveFocus,
  focused,
  isFocusable,
  focus,
  blur,
  scriptedClick: (element) => click(element, false),
  dispatchClick,
}
