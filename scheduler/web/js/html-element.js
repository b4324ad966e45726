const { defineInterface } = require('interface')
const { printedAsRecord } = require('webidl')
const { Element, attributeChanged, reflect } = require('element')
const { ELEMENT, childrenOf } = require('node')

const dashed = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)
const camel = (name) => name.replace(/-([a-z])/g, (_, letter) => letter.toUpperCase())

function datasetOf(element) {
  const read = (key) =>
    typeof key === 'string' ? (element.getAttribute(`data-${dashed(key)}`) ?? undefined) : undefined
  return new Proxy(Object.create(printedAsRecord('DOMStringMap')), {
    get: (plain, key) => read(key) ?? plain[key],
    has: (_, key) => read(key) !== undefined,
    set: (_, key, value) => {
      element.setAttribute(`data-${dashed(key)}`, value)
      return true
    },
    deleteProperty: (_, key) => {
      element.removeAttribute(`data-${dashed(key)}`)
      return true
    },
    ownKeys: () =>
      element
        .getAttributeNames()
        .filter((name) => name.startsWith('data-'))
        .map((name) => camel(name.slice('data-'.length))),
    getOwnPropertyDescriptor: (_, key) =>
      read(key) === undefined ? undefined : { value: read(key), writable: true, enumerable: true, configurable: true },
  })
}

// The text as it is shown. A \0 marks the edge of a block, where at most one line break results.
function shownText(node) {
  if (node.nodeType !== ELEMENT) return node.nodeName === '#text' ? node.data.replace(/[ \t\n]+/g, ' ') : ''
  if (node.localName === 'br') return '\n'
  const display = require('style').valueOf(node, 'display')
  const inner = display === 'none' ? '' : childrenOf(node).map(shownText).join('')
  return display === 'none' || display.startsWith('inline') ? inner : `\0${inner}\0`
}

// The function behind an attribute such as onclick. Its code is compiled when it is first called or read.
function inlineHandler(element, name, code) {
  let compiled
  function compiles() {
    if (compiled !== undefined) return !!compiled
    try {
      compiled = compileHandler(element, code)
    } catch (error) {
      compiled = null
      reportError(error)
    }
    return !!compiled
  }
  const call = function (event) {
    return compiles() ? compiled.call(this, event) : undefined
  }
  return Object.defineProperties(call, { name: { value: name }, code: { value: code }, compiles: { value: compiles } })
}

// Such code sees the members of its element, form and document as variables. Only code that uses none has steps.
function compileHandler(element, code) {
  const scopes = [element.ownerDocument, element.form ?? element, element]
  const names = code.replace(/(['"`]).*?\1|\.\s*[\w$]+/g, '').match(/[\w$]+/g) ?? []
  if (!names.some((name) => scopes.some((scope) => name in scope))) return host.compileHandler(code)
  return Function(`with (this[0]) with (this[1]) with (this[2]) return function (event) {${code}\n}`).call(scopes)
}

class HTMLElement extends Element {
  #style
  #dataset

  get style() {
    return (this.#style ??= require('style').inlineStyle(this))
  }
  set style(text) {
    this.style.cssText = text
  }
  get dataset() {
    return (this.#dataset ??= datasetOf(this))
  }
  get draggable() {
    const given = this.getAttribute('draggable')
    return given === 'true' || (given !== 'false' && this.matches('img, a[href]'))
  }
  set draggable(on) {
    this.setAttribute('draggable', !!on)
  }
  get isContentEditable() {
    return /^(|true|plaintext-only)$/.test(this.closest('[contenteditable]')?.getAttribute('contenteditable'))
  }
  get tabIndex() {
    return Number(this.getAttribute('tabindex') ?? (require('activation').isFocusable(this) ? 0 : -1))
  }
  set tabIndex(index) {
    this.setAttribute('tabindex', index)
  }

  get innerText() {
    if (!require('layout').isShown(this)) return this.textContent
    return shownText(this)
      .replace(/^[\0 ]+|[\0 ]+$/g, '')
      .replace(/ *\0[\0 ]*/g, '\n')
  }
  set innerText(text) {
    const lines = `${text ?? ''}`.split('\n')
    if (lines.length === 1) {
      this.textContent = text
      return
    }
    const parts = lines.flatMap((line) => [this.ownerDocument.createElement('br'), line]).slice(1)
    this.replaceChildren(...parts.filter((part) => part !== ''))
  }

  get offsetWidth() {
    return this.clientWidth
  }
  get offsetHeight() {
    return this.clientHeight
  }
  get offsetTop() {
    return this.getBoundingClientRect().top
  }
  get offsetLeft() {
    return this.getBoundingClientRect().left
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
    if (name.startsWith('on') && name in this) this[name] = code === null ? null : inlineHandler(this, name, code)
  }
}
defineInterface(HTMLElement)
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
