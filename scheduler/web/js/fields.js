// Forms and their fields.

const { Event, dispatch } = require('event-target')
const { tree, wrap, idOf } = require('node')
const { liveQuery } = require('node-changes')
const { quoted } = require('node-mixins')
const { reflect } = require('element')
const { HTMLElement } = require('html-element')
const { Control, reflectType } = require('html-elements')

const controlSelector = 'button, input, select, textarea'

// What was typed into each field, or set by a script. It hides the value in the markup until the form is reset.
const values = new WeakMap()

class TextField extends /** @type {With<typeof Control, { get defaultValue(): string }>} */ (Control) {
  get value() {
    return values.get(this) ?? this.defaultValue
  }
  set value(text) {
    values.set(this, `${text ?? ''}`)
  }
}
reflect(TextField, { placeholder: '', readOnly: false })

const indeterminates = new WeakSet()

class Input extends /** @type {With<typeof TextField, { type: string }>} */ (TextField) {
  get indeterminate() {
    return indeterminates.has(this)
  }
  set indeterminate(on) {
    indeterminates[on ? 'add' : 'delete'](this)
  }
  get value() {
    const absent = this.type === 'checkbox' || this.type === 'radio' ? 'on' : ''
    return values.get(this) ?? this.getAttribute('value') ?? absent
  }
  set value(text) {
    super.value = text
  }
  get valueAsNumber() {
    return parseFloat(this.value)
  }
  get checked() {
    return this.matches(':checked')
  }
  set checked(checked) {
    if (checked) for (const other of radioGroup(this)) tree.setChecked(idOf(other), false)
    tree.setChecked(idOf(this), !!checked)
  }
}
reflectType(
  Input,
  `text hidden search tel url email password date month week time datetime-local number range color checkbox radio file
  submit image reset button`,
)

function radioGroup(input) {
  if (input.type !== 'radio' || !input.name) return []
  const named = input.getRootNode().querySelectorAll(`input[name=${quoted(input.name)}]`)
  return [...named].filter((it) => it.type === 'radio' && it.form === input.form)
}

class TextArea extends TextField {
  get type() {
    return 'textarea'
  }
  get defaultValue() {
    return this.textContent
  }
  set defaultValue(text) {
    this.textContent = text
  }
}

/** @type {(select: Element) => any[]} The options that are selected, of which a drop-down list always has one. */
function selectedIn(select) {
  const options = [...select.getElementsByTagName('option')]
  const marked = options.filter((it) => values.get(it) ?? it.hasAttribute('selected'))
  if (select.hasAttribute('multiple')) return marked
  if (marked.length > 0 || values.get(select) === 'none' || Number(select.getAttribute('size')) > 1)
    return marked.slice(-1)
  return options.filter((it) => !it.hasAttribute('disabled')).slice(0, 1)
}

class Select extends Control {
  get type() {
    return this.hasAttribute('multiple') ? 'select-multiple' : 'select-one'
  }
  get options() {
    return this.getElementsByTagName('option')
  }
  get selectedIndex() {
    return [...this.options].indexOf(selectedIn(this)[0])
  }
  set selectedIndex(index) {
    values.set(this, 'none')
    for (const [i, option] of [...this.options].entries()) values.set(option, i === Number(index))
  }
  get value() {
    return selectedIn(this)[0]?.value ?? ''
  }
  set value(text) {
    this.selectedIndex = [...this.options].findIndex((it) => it.value === `${text}`)
  }
}

class Option extends HTMLElement {
  get selected() {
    const select = this.closest('select')
    return select ? selectedIn(select).includes(this) : (values.get(this) ?? this.hasAttribute('selected'))
  }
  set selected(on) {
    const select = this.closest('select:not([multiple])')
    for (const other of on && select ? selectedIn(select) : []) values.set(other, false)
    values.set(this, !!on)
  }
  get text() {
    return this.textContent.trim()
  }
  set text(text) {
    this.textContent = text
  }
  get value() {
    return this.getAttribute('value') ?? this.text
  }
  set value(text) {
    this.setAttribute('value', text)
  }
}

class Form extends HTMLElement {
  get elements() {
    const controls = liveQuery(this, controlSelector)
    return new Proxy(controls, { get: (_, key) => controls[key] ?? controls.namedItem(key) ?? undefined })
  }

  requestSubmit(submitter = null) {
    require('forms').submit(this, submitter)
  }

  reset() {
    if (!dispatch(this, new Event('reset', { bubbles: true, cancelable: true }))) return
    for (const control of this.elements) {
      for (const part of [control, ...control.querySelectorAll('option')]) values.delete(part)
      if (control.localName === 'input') control.checked = control.defaultChecked
    }
  }
}

class Label extends /** @type {With<typeof HTMLElement, { htmlFor: string }>} */ (HTMLElement) {
  get control() {
    const found = wrap(
      this.htmlFor ? tree.byId(this.htmlFor) : (tree.query(idOf(this), controlSelector, false)[0] ?? 0),
    )
    return found instanceof Control ? found : null
  }
}

module.exports = { classes: { Form, Input, Label, Option, Select, TextArea }, radioGroup }
