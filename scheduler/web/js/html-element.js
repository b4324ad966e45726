const { defineInterface } = require('interface')
const { Element, attributeChanged, reflect } = require('element')
const { defer } = require('node-mixins')

const dashed = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)

class HTMLElement extends /** @type {With<typeof Element, HTMLMembers>} */ (Element) {
  #style

  get style() {
    return (this.#style ??= require('style').inlineStyle(this))
  }
  set style(text) {
    this.style.cssText = text
  }
  click() {
    require('activation').scriptedClick(this)
  }

  focus() {
    require('activation').focus(this)
  }
  blur() {
    require('activation').blur(this)
  }

  [attributeChanged](name, code) {
    if (name.startsWith('on') && name in this)
      this[name] = code === null ? null : require('element-members').inlineHandler(this, name, code)
  }
}
defineInterface(HTMLElement)
defer(HTMLElement, 'element-members', 'OfHTML', 'dataset draggable isContentEditable tabIndex innerText')
defer(HTMLElement, 'element-members', 'OfHTML', 'offsetWidth offsetHeight offsetTop offsetLeft')
reflect(HTMLElement, {
  title: '',
  lang: '',
  dir: '',
  contentEditable: 'inherit',
  hidden: false,
  inert: false,
  autofocus: false,
})

module.exports = { HTMLElement, dashed }
