// The elements that open and close: details and dialog.

const { Event, dispatch } = require('event-target')
const { attributeChanged } = require('element')
const { HTMLElement } = require('html-element')
const { exception } = require('webidl')

/** @type {WeakMap<Element, { oldState: string } | null>} The toggle event that each element has on its way. */
const toggles = new WeakMap()

/** @param {boolean} opens */
const change = (opens) => (opens ? { oldState: 'closed', newState: 'open' } : { oldState: 'open', newState: 'closed' })

/** @param {Element} element @param {boolean} opens */
function queueToggle(element, opens) {
  const init = { ...change(opens), ...(toggles.get(element) && { oldState: toggles.get(element).oldState }) }
  toggles.set(element, init)
  host.queueToggle(() => {
    if (toggles.get(element) !== init) return
    toggles.set(element, null)
    dispatch(element, new (require('ui-events').ToggleEvent)('toggle', init))
  })
}

class Details extends HTMLElement {
  /** @type {(...change: any[]) => any} */
  [attributeChanged](name, value, old) {
    super[attributeChanged](name, value)
    if (name !== 'open' || (value === null) === (old === null)) return
    queueToggle(this, value !== null)
    const group = value !== null && this.getAttribute('name')
    for (const other of group ? this.getRootNode().querySelectorAll('details[open]') : []) {
      if (other !== this && other.getAttribute('name') === group) other.removeAttribute('open')
    }
  }
}

/** @type {(dialog: Element, opens: boolean) => boolean} */
const mayToggle = (dialog, opens) =>
  dispatch(dialog, new (require('ui-events').ToggleEvent)('beforetoggle', { ...change(opens), cancelable: opens }))

class Dialog extends HTMLElement {
  returnValue = ''
  /** @type {Element | null} */
  #focusedBefore = null

  show() {
    this.#open('show', false)
  }
  showModal() {
    this.#open('showModal', true)
  }

  /** @param {string} method @param {boolean} isModal */
  #open(method, isModal) {
    const { modals, focused, isFocusable, moveFocus } = require('activation')
    /** @param {string} why */
    const refusal = (why) => exception('InvalidStateError', method, 'HTMLDialogElement', why)
    if (this.hasAttribute('open')) {
      if (modals.has(this) === isModal) return
      throw refusal(`The dialog is already open as a ${isModal ? 'non-modal' : 'modal'} dialog.`)
    }
    if (isModal && !this.isConnected) throw refusal('The element is not in a Document.')
    if (!mayToggle(this, true) || this.hasAttribute('open')) return
    queueToggle(this, true)
    this.setAttribute('open', '')
    if (isModal) modals.add(this)
    this.#focusedBefore = focused()
    host.flushStyle()
    const candidates = [...this.querySelectorAll('*')].filter(isFocusable)
    if (this.isConnected) moveFocus(candidates.find((it) => it.autofocus) ?? candidates[0] ?? this)
  }

  /** @param {unknown} [result] */
  close(result = undefined) {
    if (!this.hasAttribute('open') || !(mayToggle(this, false) && this.hasAttribute('open'))) return
    const { modals, moveFocus } = require('activation')
    queueToggle(this, false)
    this.removeAttribute('open')
    modals.delete(this)
    if (result !== undefined) this.returnValue = `${result}`
    if (this.#focusedBefore?.isConnected) moveFocus(this.#focusedBefore)
    const fire = () => dispatch(this, new Event('close'))
    if (host.closesDialogsInFrame) host.queueForFrame('close', 0, fire, this)
    else host.queueDialogClose(fire)
  }

  /** @param {unknown} [result] */
  requestClose(result = undefined) {
    if (this.hasAttribute('open') && dispatch(this, new Event('cancel', { cancelable: true }))) this.close(result)
  }
}

module.exports = {
  classes: { Details, Dialog },
  /** @param {Element} details One that came open from markup. */
  startOpen: (details) => toggles.has(details) || queueToggle(details, true),
}
