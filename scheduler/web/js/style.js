// Inline and computed styles. Reading a value that would take more of CSS than is here stops the run.

const { defineInterface, domError } = require('interface')
const { memberOf, wrongType } = require('webidl')
const { tree, idOf } = require('node')
const { writeAttribute } = require('element')
const { dashed } = require('html-element')
const { normalised, computedColour, shorthandOf } = require('css-values')

function cssName(key) {
  return key === 'cssFloat' ? 'float' : dashed(key).replace(/^webkit/, '-webkit')
}

function parse(text) {
  const pairs = [...text.matchAll(/([\w-]+)\s*:\s*([^;]*[^;\s])/g)]
  return new Map(
    pairs
      .map(([, name, value]) => /** @type {const} */ ([name, normalised(name, value)]))
      .filter(([name, value]) => value !== null && isKnown(name)),
  )
}

/** @param {Map<string, string>} values */
function serialise(values) {
  let text = ''
  values.forEach((value, name) => (text += `${text && ' '}${name}: ${value};`))
  return text
}

/** @type {WeakMap<Element, { text: string | null, values: Map<string, string>, isWrittenBack?: true }>} */
const parsed = new WeakMap()

function inlineValues(element) {
  const text = tree.attribute(idOf(element), 'style')
  let known = parsed.get(element)
  if (known?.text !== text) parsed.set(element, (known = { text, values: text ? parse(text) : new Map() }))
  return known.values
}

function writeInline(element, values) {
  const text = serialise(values)
  parsed.set(element, { text, values, isWrittenBack: true })
  writeAttribute(element, 'style', text)
}

/** @param {Element} element Its whole style is about to be read, which stops the run if the text would be a guess. */
function checkText(element) {
  const values = inlineValues(element)
  for (const name of values.keys()) require('css-unmodelled').checkReadable(values, name, true)
}

/** @param {Element} element Its style attribute is about to be read, which is as it was set unless `style` wrote it. */
function checkAttribute(element) {
  inlineValues(element)
  if (parsed.get(element).isWrittenBack) checkText(element)
}

class CSSStyleDeclaration {}
defineInterface(CSSStyleDeclaration)

const properties = new Map()

// Gives a CSS property's name in a sheet, from that or its name in a script, and false if the browser has no such.
function propertyName(key) {
  const known = properties.get(key)
  if (known !== undefined || typeof key !== 'string') return known ?? false
  const camel = key.replace(/^-/, '').replace(/-([a-z])/g, (_, letter) => letter.toUpperCase())
  properties.set(key, (key === 'cssFloat' || host.isStyleProperty(camel)) && cssName(key))
  return properties.get(key)
}

const isKnown = (name) => name.startsWith('--') || propertyName(name)

/** @type {ProxyHandler<any>} Adds each CSS property to a style, as a key that reads or writes it. */
const propertyKeys = {
  get: (style, key) => (propertyName(key) ? style.getPropertyValue(propertyName(key)) : memberOf(style, key, style)),
  has: (style, key) => !!propertyName(key) || key in style,
  set(style, key, value) {
    const name = propertyName(key)
    if (name) style.setProperty(name, value)
    else style[key] = value
    return true
  },
}

const owner = Symbol('owner')

/** @satisfies {ThisType<{ [owner]: Element; setProperty(name: string, value: string): void }>} */
const inlineMethods = {
  __proto__: CSSStyleDeclaration.prototype,
  get cssText() {
    checkText(this[owner])
    return serialise(inlineValues(this[owner]))
  },
  set cssText(text) {
    writeInline(this[owner], parse(`${text}`))
  },
  [Symbol.for('nodejs.util.inspect.custom')]() {
    return `CSSStyleDeclaration { ${serialise(inlineValues(this[owner]))} }`
  },
  get length() {
    checkText(this[owner])
    return inlineValues(this[owner]).size
  },

  getPropertyValue(name) {
    const values = inlineValues(this[owner])
    if (values.size > 0) require('css-unmodelled').checkReadable(values, name)
    return values.get(name) ?? ''
  },

  setProperty(name, value) {
    const values = inlineValues(this[owner])
    const text = normalised(name, `${value ?? ''}`)
    if (text === null || text === (values.get(name) ?? '') || !isKnown(name)) return
    if (text === '') values.delete(name)
    else values.set(name, text)
    writeInline(this[owner], values)
  },

  removeProperty(name) {
    const old = inlineValues(this[owner]).get(name) ?? ''
    this.setProperty(name, '')
    return old
  },
}

/** @param {Element} element */
function inlineStyle(element) {
  const style = Object.create(inlineMethods)
  style[owner] = element
  return new Proxy(style, propertyKeys)
}

const blockTag =
  /^(article|aside|blockquote|body|details|dialog|div|footer|form|h[1-6]|header|hr|html|main|nav|ol|p|pre|section|ul)$/

function defaultDisplay({ localName: tag, hidden, open }) {
  if (hidden || (tag === 'dialog' && !open) || /^(head|link|meta|script|style|template|title)$/.test(tag)) return 'none'
  if (/^(button|input|select|textarea)$/.test(tag)) return 'inline-block'
  if (blockTag.test(tag)) return 'block'
  return { li: 'list-item', table: 'table', tr: 'table-row', td: 'table-cell' }[tag] ?? 'inline'
}

const initialValues = {
  'background-color': 'transparent',
  color: 'black',
  opacity: '1',
  position: 'static',
  transform: 'none',
  visibility: 'visible',
}

const declared = (element, name) =>
  inlineValues(element).get(name) ?? normalised(name, tree.sheetValue(idOf(element), name))

// The value from the element's own style, the page's style sheets or the defaults, or '' if none gives one.
function valueOf(element, name) {
  return declared(element, name) || (name === 'display' ? defaultDisplay(element) : (initialValues[name] ?? ''))
}

// Whether the page may declare a property where evtui does not look: in a linked sheet, an at-rule or as !important.
function mayBeUnread(name) {
  const unread = new RegExp(`@import|@(media|supports|layer|container)[^]*${name}|${name}[^;}]*!important`)
  const sheets = [...document.querySelectorAll('style, link[rel=stylesheet]')]
  return sheets.some((it) => it.localName === 'link' || unread.test(it.textContent))
}

const isInherited = (name) => name === 'color' || name === 'visibility' || name.startsWith('--')
const hasOwnColours = /^(a|button|input|mark|select|textarea)$/

// Gives undefined where the answer would be a guess.
function computedValue(element, name) {
  const timing = /^(transition|animation)-(duration|delay|property|name)$/.exec(name)
  if (mayBeUnread(timing?.[1] ?? name)) return undefined
  if (timing) return require('css-motion').computedTiming(element, name)
  const offset =
    /^(margin-)?(top|right|bottom|left)$/.test(name) &&
    (declared(element, name) || declared(element, shorthandOf(name) ?? name))
  if (
    /^(auto|[\d.]+%)$/.test(offset || '') &&
    (name.startsWith('margin') || valueOf(element, 'position') !== 'static')
  ) {
    return require('layout').guessOffset(element, offset)
  }
  if (declared(element, shorthandOf(name) ?? 'all')) return undefined
  if (name !== 'display' && (mayBeUnread('transition') || mayBeUnread('animation'))) return undefined
  if (host.hasMotion() && require('css-motion').isMoving(element, name)) return undefined
  if (name === 'width' || name === 'height') return `${require('layout').measure(element, name)}px`
  if (!declared(element, name)) {
    if (name.endsWith('color') && hasOwnColours.test(element.localName)) return undefined
    if (isInherited(name) && element.parentElement) return computedValue(element.parentElement, name)
  }
  const value = valueOf(element, name)
  if (name.startsWith('--')) return value.includes('var(') ? undefined : value
  if (name.endsWith('color')) return computedColour(value)
  if (declared(element, name)) require('css-unmodelled').checkReadable(new Map([[name, value]]), name)
  const isFinal = /^(-?[\d.]+(px|s)?|[a-z-]+)$/.test(value)
  return isFinal && !/^(inherit|initial|unset|revert|auto|bold|normal)/.test(value) ? value : undefined
}

function getComputedStyle(element) {
  if (!idOf(element)) throw wrongType('getComputedStyle', 'Window', 'Element', element)
  const style = {
    __proto__: CSSStyleDeclaration.prototype,
    getPropertyValue(name) {
      if (!element.isConnected) return ''
      if (/^(transition|animation)/.test(name)) host.watchStyle()
      host.flushStyle()
      const value = computedValue(element, name)
      return value ?? host.notModelled(['browser.unmodelled.computed-value', name])
    },
    setProperty() {
      throw domError('Computed styles are read-only.', 'NoModificationAllowedError')
    },
  }
  return new Proxy(style, propertyKeys)
}

module.exports = { CSSStyleDeclaration, inlineStyle, checkAttribute, valueOf, mayBeUnread, getComputedStyle }
