// The commonest elements that have behaviour of their own. tags.js names each class, and adds the properties that
// mirror attributes.

const { tree, wrap } = require('node')
const { reflect } = require('element')
const { HTMLElement } = require('html-element')

class Control extends HTMLElement {
  get form() {
    const owner = this.hasAttribute('form') ? wrap(tree.byId(this.getAttribute('form'))) : this.closest('form')
    return owner?.localName === 'form' ? owner : null
  }
}
reflect(Control, { name: '', disabled: false, required: false })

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

module.exports = { classes: { Body, Button }, Control, reflectType }
