// The members of elements that a page can do without: markup, sizes, data and shown text.

const { Element } = require('element')
const { dashed } = require('html-element')
const { ELEMENT, Text, childrenOf, idOf, tree } = require('node')
const { insert, parse, refill, replace } = require('node-changes')
const { exception, printedAsRecord, record } = require('webidl')

function insertAdjacent(element, where, method, make) {
  const places = {
    beforebegin: [element.parentNode, element],
    afterbegin: [element, element.firstChild],
    beforeend: [element, null],
    afterend: [element.parentNode, element.nextSibling],
  }
  const [parent, before] = places[`${where}`.toLowerCase()] ?? []
  if (parent !== undefined) return parent && insert(parent, make(parent), before, method)
  const why = `The value provided ('${where}') is not one of 'beforeBegin', 'afterBegin', 'beforeEnd', or 'afterEnd'.`
  throw exception('SyntaxError', method, 'Element', why)
}

/** @satisfies {ThisType<any>} */
const OfAny = {
  get attributes() {
    const items = this.getAttributeNames().map((name) => record('Attr', { name, value: this.getAttribute(name) }))
    const map = record('NamedNodeMap', { ...items, [Symbol.iterator]: () => items.values() })
    Object.defineProperty(map, 'length', { value: items.length })
    for (const item of items) if (!(item.name in map)) Object.defineProperty(map, item.name, { value: item })
    return map
  },

  hasAttributes() {
    return this.getAttributeNames().length > 0
  },
  toggleAttribute(name, wanted = !this.hasAttribute(name)) {
    if (this.hasAttribute(name) !== !!wanted) this[wanted ? 'setAttribute' : 'removeAttribute'](name, '')
    return !!wanted
  },

  get innerHTML() {
    return tree.innerHTML(idOf(this))
  },
  set innerHTML(markup) {
    refill(this, `${markup ?? ''}`, true)
  },
  get outerHTML() {
    return tree.outerHTML(idOf(this))
  },
  set outerHTML(markup) {
    if (this.parentNode) replace(this, parse(this.parentElement ?? this, `${markup ?? ''}`), 'outerHTML')
  },

  insertAdjacentElement(where, element) {
    return insertAdjacent(this, where, 'insertAdjacentElement', () => element)
  },
  insertAdjacentText(where, text) {
    insertAdjacent(this, where, 'insertAdjacentText', () => new Text(text))
  },
  insertAdjacentHTML(where, markup) {
    insertAdjacent(this, where, 'insertAdjacentHTML', (parent) =>
      parse(parent instanceof Element ? parent : this, `${markup}`),
    )
  },

  get clientWidth() {
    return Math.round(require('layout').measure(this, 'width'))
  },
  get clientHeight() {
    return Math.round(require('layout').measure(this, 'height'))
  },
  get scrollWidth() {
    return this.clientWidth
  },
  get scrollHeight() {
    return this.clientHeight
  },
  getBoundingClientRect() {
    return require('layout').boundingRect(this)
  },

  /** @param {unknown} keyframes @param {unknown} [options] */
  animate(keyframes, options = undefined) {
    return require('animation').animate(this, options)
  },
  /** @param {{ subtree?: boolean }} [options] */
  getAnimations(options = undefined) {
    return require('animation').animationsOf((it) => (options?.subtree ? this.contains(it) : it === this))
  },
}

const datasets = new WeakMap()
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

/** @satisfies {ThisType<any>} */
const OfHTML = {
  get dataset() {
    if (!datasets.has(this)) datasets.set(this, datasetOf(this))
    return datasets.get(this)
  },
  get draggable() {
    const given = this.getAttribute('draggable')
    return given === 'true' || (given !== 'false' && this.matches('img, a[href]'))
  },
  set draggable(on) {
    this.setAttribute('draggable', !!on)
  },
  get isContentEditable() {
    return /^(|true|plaintext-only)$/.test(this.closest('[contenteditable]')?.getAttribute('contenteditable'))
  },
  get tabIndex() {
    return Number(this.getAttribute('tabindex') ?? (require('activation').isFocusable(this) ? 0 : -1))
  },
  set tabIndex(index) {
    this.setAttribute('tabindex', index)
  },

  get innerText() {
    if (!require('layout').isShown(this)) return this.textContent
    return shownText(this)
      .replace(/^[\0 ]+|[\0 ]+$/g, '')
      .replace(/ *\0[\0 ]*/g, '\n')
  },
  set innerText(text) {
    const lines = `${text ?? ''}`.split('\n')
    if (lines.length === 1) {
      this.textContent = text
      return
    }
    const parts = lines.flatMap((line) => [this.ownerDocument.createElement('br'), line]).slice(1)
    this.replaceChildren(...parts.filter((part) => part !== ''))
  },

  get offsetWidth() {
    return this.clientWidth
  },
  get offsetHeight() {
    return this.clientHeight
  },
  get offsetTop() {
    return this.getBoundingClientRect().top
  },
  get offsetLeft() {
    return this.getBoundingClientRect().left
  },
}

module.exports = { OfAny, OfHTML, inlineHandler }
