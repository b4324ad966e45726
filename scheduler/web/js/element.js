const { defineInterface } = require('interface')
const { DOMTokenList } = require('collections')
const { exception, record } = require('webidl')
const { Node, Text, tree, idOf, changed, insert, replace, refill, parse } = require('node')
const { ParentNode, ChildNode, mixIn, checked } = require('node-mixins')

// An element with a method under this key hears of each change to its attributes.
const attributeChanged = Symbol('attributeChanged')

// Sets an attribute, or removes it if the value is null.
function writeAttribute(element, name, value) {
  const id = idOf(element)
  const oldValue = tree.attribute(id, name)
  if (value === null && oldValue === null) return
  if (value === null) tree.removeAttribute(id, name)
  else tree.setAttribute(id, name, value)
  changed('attributes', element, { attributeName: name, oldValue })
  element[attributeChanged]?.(name, value, oldValue)
}

/** @type {(name: string) => PropertyDescriptor & ThisType<Element>} */
const flagAccessors = (name) => ({
  get() {
    return this.hasAttribute(name)
  },
  set(value) {
    writeAttribute(this, name, value ? '' : null)
  },
})

/** @type {(name: string, absent: unknown) => PropertyDescriptor & ThisType<Element>} */
const textAccessors = (name, absent) => ({
  get() {
    const text = this.getAttribute(name)
    if (typeof absent !== 'number') return text ?? absent
    return parseInt(text) >= 0 ? parseInt(text) : absent
  },
  set(value) {
    writeAttribute(this, name, `${value}`)
  },
})

// Defines properties that mirror attributes. Each default gives a property's type: a string, a number or a boolean.
function reflect(Class, defaults) {
  for (const [property, absent] of Object.entries(defaults)) {
    const name =
      { className: 'class', htmlFor: 'for' }[property] ??
      property
        .toLowerCase()
        .replace(/^default/, '')
        .replace(/^aria/, 'aria-')
    const accessors = typeof absent === 'boolean' ? flagAccessors(name) : textAccessors(name, absent)
    Object.defineProperty(Class.prototype, property, { ...accessors, configurable: true })
  }
}

const attributeName = /^[^\s/>=\0]+$/
// An element with this key has attributes whose names have capitals.
const keepsCase = Symbol('keepsCase')
const lower = (name, element) => (element?.[keepsCase] ? `${name}` : `${name}`.toLowerCase())

function insertAdjacent(element, where, method, make) {
  const places = {
    beforebegin: [element.parentNode, element],
    afterbegin: [element, element.firstChild],
    beforeend: [element, null],
    afterend: [element.parentNode, element.nextSibling],
  }
  const [parent, before] = places[lower(where)] ?? []
  if (parent !== undefined) return parent && insert(parent, make(parent), before, method)
  const why = `The value provided ('${where}') is not one of 'beforeBegin', 'afterBegin', 'beforeEnd', or 'afterEnd'.`
  throw exception('SyntaxError', method, 'Element', why)
}

class Element extends /** @type {With<typeof Node, ParentMembers & ChildMembers>} */ (Node) {
  #classList

  get localName() {
    return tree.data(idOf(this))
  }
  get tagName() {
    return this.localName.toUpperCase()
  }
  get nodeName() {
    return this.tagName
  }
  get namespaceURI() {
    if (tree.namespace(idOf(this))) host.notModelled(['page.unmodelled.namespace'])
    return 'http://www.w3.org/1999/xhtml'
  }
  get shadowRoot() {
    return null
  }
  get classList() {
    return (this.#classList ??= DOMTokenList.of(
      () => this.getAttribute('class'),
      (text) => writeAttribute(this, 'class', text),
    ))
  }
  set classList(text) {
    this.className = text
  }

  get attributes() {
    const items = this.getAttributeNames().map((name) => record('Attr', { name, value: this.getAttribute(name) }))
    const map = record('NamedNodeMap', { ...items, [Symbol.iterator]: () => items.values() })
    Object.defineProperty(map, 'length', { value: items.length })
    for (const item of items) if (!(item.name in map)) Object.defineProperty(map, item.name, { value: item })
    return map
  }

  getAttributeNames() {
    return tree.attributeNames(idOf(this))
  }
  getAttribute(name) {
    name = lower(name, this)
    const value = tree.attribute(idOf(this), name)
    if (value && name === 'style') require('style').checkAttribute(this)
    return value
  }
  hasAttribute(name) {
    return tree.attribute(idOf(this), lower(name, this)) !== null
  }
  hasAttributes() {
    return this.getAttributeNames().length > 0
  }
  setAttribute(name, value) {
    if (!attributeName.test(name)) {
      const why = `'${name}' is not a valid attribute name.`
      throw exception('InvalidCharacterError', 'setAttribute', 'Element', why, 'Invalid attribute name')
    }
    writeAttribute(this, lower(name, this), `${value}`)
  }
  removeAttribute(name) {
    writeAttribute(this, lower(name, this), null)
  }

  toggleAttribute(name, wanted = !this.hasAttribute(name)) {
    if (this.hasAttribute(name) !== !!wanted) writeAttribute(this, lower(name, this), wanted ? '' : null)
    return !!wanted
  }

  matches(selector) {
    return checked(tree.matches(idOf(this), `${selector}`), selector, 'matches', this)
  }

  closest(selector) {
    let element = this
    while (element && !element.matches(selector)) element = element.parentElement
    return element
  }

  get innerHTML() {
    return tree.innerHTML(idOf(this))
  }
  set innerHTML(markup) {
    refill(this, `${markup ?? ''}`, true)
  }
  get outerHTML() {
    return tree.outerHTML(idOf(this))
  }
  set outerHTML(markup) {
    if (this.parentNode) replace(this, parse(this.parentElement ?? this, `${markup ?? ''}`), 'outerHTML')
  }

  insertAdjacentElement(where, element) {
    return insertAdjacent(this, where, 'insertAdjacentElement', () => element)
  }
  insertAdjacentText(where, text) {
    insertAdjacent(this, where, 'insertAdjacentText', () => new Text(text))
  }
  insertAdjacentHTML(where, markup) {
    insertAdjacent(this, where, 'insertAdjacentHTML', (parent) =>
      parse(parent instanceof Element ? parent : this, `${markup}`),
    )
  }

  get clientWidth() {
    return Math.round(require('layout').measure(this, 'width'))
  }
  get clientHeight() {
    return Math.round(require('layout').measure(this, 'height'))
  }
  get scrollWidth() {
    return this.clientWidth
  }
  get scrollHeight() {
    return this.clientHeight
  }
  getBoundingClientRect() {
    return require('layout').boundingRect(this)
  }

  /** @param {unknown} keyframes @param {unknown} [options] */
  animate(keyframes, options = undefined) {
    return require('animation').animate(this, options)
  }
  /** @param {{ subtree?: boolean }} [options] */
  getAnimations(options = undefined) {
    return require('animation').animationsOf((it) => (options?.subtree ? this.contains(it) : it === this))
  }
}
defineInterface(Element)
mixIn(Element, ParentNode, ChildNode)
reflect(Element, { id: '', className: '', role: null, slot: '', ariaLabel: null, ariaHidden: null, ariaExpanded: null })

module.exports = { writeAttribute, Element, attributeChanged, keepsCase, reflect }
