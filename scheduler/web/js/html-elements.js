// The elements that have behaviour of their own. tags.js names each class, and adds the properties that mirror attributes.

const { Event, dispatch } = require('event-target')
const { tree, wrap, idOf } = require('node')
const { liveQuery, quoted } = require('node-mixins')
const { attributeChanged, reflect } = require('element')
const { HTMLElement } = require('html-element')

const resources = () => require('resources')
const controlSelector = 'button, input, select, textarea'

class Control extends HTMLElement {
  get form() {
    const owner = this.hasAttribute('form') ? wrap(tree.byId(this.getAttribute('form'))) : this.closest('form')
    return owner?.localName === 'form' ? owner : null
  }
}
reflect(Control, { name: '', disabled: false, required: false })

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

// Defines the type property, which is one of some words: the first, unless the attribute names another.
function reflectType(Class, words) {
  const types = words.split(/\s+/)
  Object.defineProperty(Class.prototype, 'type', {
    configurable: true,
    get() {
      return types.find((it) => it === this.getAttribute('type')?.toLowerCase()) ?? types[0]
    },
    set(type) {
      this.setAttribute('type', type)
    },
  })
}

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
  get defaultValue() {
    return this.textContent
  }
}

class Select extends Control {
  get options() {
    return this.getElementsByTagName('option')
  }
  get selectedIndex() {
    if (values.has(this)) return values.get(this)
    const marked = [...this.options].findIndex((it) => it.defaultSelected)
    return Math.max(marked, 0)
  }
  set selectedIndex(index) {
    values.set(this, Number(index))
  }
  get value() {
    return this.options[this.selectedIndex]?.value ?? ''
  }
  set value(text) {
    this.selectedIndex = [...this.options].findIndex((it) => it.value === `${text}`)
  }
}

class Option extends HTMLElement {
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
      values.delete(control)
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

class Script extends HTMLElement {
  constructor() {
    super()
    resources()
  }

  get async() {
    return this.hasAttribute('async') || !!resources().forcedAsync.get(this)
  }
  set async(on) {
    resources().forcedAsync.set(this, false)
    this.toggleAttribute('async', !!on)
  }
  get text() {
    return this.textContent
  }
  set text(text) {
    this.textContent = text
  }

  [attributeChanged](name, value, old) {
    super[attributeChanged](name, value)
    if (name === 'src' && old === null && this.isConnected) resources().startScript(this)
  }
}

class Template extends HTMLElement {
  get innerHTML() {
    return super.innerHTML
  }
  set innerHTML(markup) {
    this.content.replaceChildren(wrap(tree.parse(idOf(this), `${markup}`)))
  }
  get content() {
    resources()
    return wrap(tree.content(idOf(this)))
  }
}

class Style extends HTMLElement {
  get sheet() {
    return require('sheet').sheetOf(this)
  }
}

class Button extends Control {}
reflectType(Button, 'submit reset button')

// These handlers of the body, and all that other elements lack, are the window's.
const sharedWithWindow = ['onblur', 'onerror', 'onfocus', 'onload', 'onresize', 'onscroll']

class Body extends HTMLElement {}
for (const name of host.handlersOf('HTMLBodyElement.prototype').concat(sharedWithWindow)) {
  Object.defineProperty(Body.prototype, name, {
    configurable: true,
    get: () => globalThis[name],
    set(handler) {
      globalThis[name] = handler
    },
  })
}

module.exports = {
  classes: { Body, Button, Form, Input, Label, Option, Script, Select, Style, Template, TextArea },
  radioGroup,
}
