// The classes of particular tags.

const { defineInterface } = require('interface')
const { Event, dispatch } = require('event-target')
const { notModelled } = require('webidl')
const { ELEMENT, tree, wrap, construct, idOf } = require('node')
const { liveQuery, quoted } = require('node-mixins')
const { attributeChanged, reflect } = require('element')
const { HTMLElement } = require('html-element')

const exported = { wrapElement, createElement, radioGroup, Image }
const classByTag = new Map()

// Makes a class the HTML…Element of the space-separated tags, with properties that mirror attributes.
function define(name, tags, reflected = {}, Class = class extends HTMLElement {}) {
  Object.defineProperty(Class, 'name', { value: `HTML${name}Element` })
  defineInterface(Class)
  reflect(Class, reflected)
  for (const tag of tags.split(' ')) classByTag.set(tag, Class)
  return (exported[Class.name] = Class)
}

function wrapElement(id) {
  const element = construct(classByTag.get(tree.data(id)) ?? HTMLElement, id)
  for (const name of tree.attributeNames(id)) {
    if (name.startsWith('on')) element[attributeChanged](name, tree.attribute(id, name))
  }
  return element
}

const resources = () => require('resources')

function createElement(tag) {
  const element = construct(classByTag.get(tag) ?? HTMLElement, tree.create(ELEMENT, tag))
  if (tag === 'script') {
    tree.setState(idOf(element), 'unstarted', true)
    resources().forcedAsync.set(element, true)
  }
  return element
}

const controlSelector = 'button, input, select, textarea'

class Control extends HTMLElement {
  get form() {
    const owner = this.hasAttribute('form') ? wrap(tree.byId(this.getAttribute('form'))) : this.closest('form')
    return owner?.localName === 'form' ? owner : null
  }
}
reflect(Control, { name: '', disabled: false, required: false })
notModelled(
  Control,
  `checkValidity files labels reportValidity select selectionEnd selectionStart setCustomValidity
  setSelectionRange validity`,
  'HTMLInputElement',
)

// What was typed into each field, or set by a script. It hides the value in the markup until the form is reset.
const values = new WeakMap()

class TextField extends Control {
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

class Input extends TextField {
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
define('Input', 'input', { defaultValue: '', defaultChecked: false, min: '', max: '' }, Input)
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
define('TextArea', 'textarea', {}, TextArea)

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
define('Select', 'select', {}, Select)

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
define('Option', 'option', { defaultSelected: false, disabled: false }, Option)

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
define('Form', 'form', { name: '', action: '', method: 'get' }, Form)
notModelled(Form, 'checkValidity reportValidity submit')

class Label extends HTMLElement {
  get control() {
    const found = wrap(this.htmlFor ? tree.byId(this.htmlFor) : (tree.query(idOf(this), controlSelector, false)[0] ?? 0))
    return found instanceof Control ? found : null
  }
}
define('Label', 'label', { htmlFor: '' }, Label)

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
define('Script', 'script', { src: '', type: '', defer: false, noModule: false, charset: '', crossOrigin: null }, Script)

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
define('Template', 'template', {}, Template)

class Picture extends HTMLElement {
  get complete() {
    return resources().isComplete(this)
  }

  [attributeChanged](name, value) {
    super[attributeChanged](name, value)
    if (name === 'src') resources().loadImage(this)
  }
}
notModelled(define('Image', 'img', { src: '', alt: '', crossOrigin: null }, Picture), 'decode naturalHeight naturalWidth')

function Image(...size) {
  const image = createElement('img')
  size.slice(0, 2).forEach((length, i) => image.setAttribute(i === 0 ? 'width' : 'height', length))
  return image
}
Image.prototype = Picture.prototype

class Details extends HTMLElement {
  [attributeChanged](name, value, old) {
    super[attributeChanged](name, value)
    if (name === 'open' && (value === null) !== (old === null)) resources().queueToggle(this)
  }
}
define('Details', 'details', { open: false }, Details)

// These handlers of the body are the window's.
const Body = define('Body', 'body')
for (const type of ['blur', 'error', 'focus', 'load', 'resize', 'scroll', ...require('page-events').windowTypes]) {
  Object.defineProperty(Body.prototype, `on${type}`, {
    configurable: true,
    get: () => globalThis[`on${type}`],
    set: (handler) => (globalThis[`on${type}`] = handler),
  })
}

notModelled(define('Canvas', 'canvas'), 'getContext toBlob toDataURL')
notModelled(define('Media', 'audio video'), 'currentTime load pause play')
notModelled(define('IFrame', 'iframe', { src: '' }), 'contentDocument contentWindow')
notModelled(define('Dialog', 'dialog', { open: false }), 'close show showModal')
notModelled(define('Table', 'table'), 'insertRow rows tBodies')
reflectType(define('Button', 'button', { value: '' }, class extends Control {}), 'submit reset button')
define('Anchor', 'a', { href: '', target: '' })
define('Heading', 'h1 h2 h3 h4 h5 h6')
for (const [name, tag] of Object.entries({ Paragraph: 'p', UList: 'ul', OList: 'ol', LI: 'li', BR: 'br' })) {
  define(name, tag)
}
for (const name of ['Html', 'Head', 'Div', 'Span', 'Style', 'Pre']) define(name, name.toLowerCase())

module.exports = exported
