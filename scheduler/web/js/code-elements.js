// The elements that hold code or markup.

const { tree, wrap, idOf } = require('node')
const { attributeChanged } = require('element')
const { HTMLElement } = require('html-element')

const resources = () => require('resources')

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

module.exports = { classes: { Script, Style, Template } }
