const { defineInterface } = require('interface')
const { Node, tree, idOf, changed } = require('node')
const { ParentNode, checked, defer, deferChild, deferParent, mixIn } = require('node-mixins')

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

class Element extends /** @type {With<typeof Node, ParentMembers & ChildMembers & ElementMembers>} */ (Node) {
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
    return (this.#classList ??= require('collections').DOMTokenList.of(
      () => this.getAttribute('class'),
      (text) => writeAttribute(this, 'class', text),
    ))
  }
  set classList(text) {
    this.className = text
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
  setAttribute(name, value) {
    if (!attributeName.test(name)) {
      const why = `'${name}' is not a valid attribute name.`
      throw require('webidl').exception(
        'InvalidCharacterError',
        'setAttribute',
        'Element',
        why,
        'Invalid attribute name',
      )
    }
    writeAttribute(this, lower(name, this), `${value}`)
  }
  removeAttribute(name) {
    writeAttribute(this, lower(name, this), null)
  }

  matches(selector) {
    return checked(tree.matches(idOf(this), `${selector}`), selector, 'matches', this)
  }

  closest(selector) {
    let element = this
    while (element && !element.matches(selector)) element = element.parentElement
    return element
  }
}
defineInterface(Element)
mixIn(Element, ParentNode)
deferParent(Element)
deferChild(Element)
defer(
  Element,
  'element-members',
  'OfAny',
  'attributes hasAttributes toggleAttribute innerHTML outerHTML animate getAnimations',
)
defer(
  Element,
  'element-members',
  'OfAny',
  'insertAdjacentElement insertAdjacentText insertAdjacentHTML getBoundingClientRect',
)
defer(Element, 'element-members', 'OfAny', 'clientWidth clientHeight scrollWidth scrollHeight')
reflect(Element, { id: '', className: '', role: null, slot: '', ariaLabel: null, ariaHidden: null, ariaExpanded: null })

module.exports = { writeAttribute, Element, attributeChanged, keepsCase, reflect }
