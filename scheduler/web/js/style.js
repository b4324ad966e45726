// Inline and computed styles. Reading a value that would take more of CSS than is here stops the run.

const { defineInterface, domError } = require('interface')
const { memberOf } = require('webidl')
const { tree, idOf } = require('node')
const { dashed } = require('html-element')
const { normalised, computedColour } = require('css-values')

function cssName(key) {
  return key === 'cssFloat' ? 'float' : dashed(key).replace(/^webkit/, '-webkit')
}

function parse(text) {
  const pairs = [...(text ?? '').matchAll(/([\w-]+)\s*:\s*([^;]*[^;\s])/g)]
  return new Map(
    pairs
      .map(([, name, value]) => [name, normalised(name, value)])
      .filter(([name, value]) => value !== null && isKnown(name)),
  )
}

const serialise = (values) => [...values].map(([name, value]) => `${name}: ${value};`).join(' ')
const parsed = new WeakMap() // element -> its style attribute, and the values in it

function inlineValues(element) {
  const text = element.getAttribute('style')
  if (parsed.get(element)?.text !== text) parsed.set(element, { text, values: parse(text) })
  return parsed.get(element).values
}

function writeInline(element, values) {
  const text = serialise(values)
  parsed.set(element, { text, values })
  element.setAttribute('style', text)
}

const shorthandOf = (name) =>
  /^(animation|background|border|flex|font|grid|list-style|margin|outline|overflow|padding|transition)(?=-)/.exec(
    name,
  )?.[0]

class CSSStyleDeclaration {}
defineInterface(CSSStyleDeclaration)

const properties = new Map()

// Gives a CSS property's name in a sheet, from that or its name in a script, and false if the browser has no such.
function propertyName(key) {
  if (typeof key !== 'string') return false
  if (!properties.has(key)) {
    const camel = key.replace(/^-/, '').replace(/-([a-z])/g, (_, letter) => letter.toUpperCase())
    properties.set(key, (key === 'cssFloat' || host.isStyleProperty(camel)) && cssName(key))
  }
  return properties.get(key)
}

const isKnown = (name) => name.startsWith('--') || propertyName(name)

// Adds each CSS property to `methods`, as a key that reads or writes it.
function declaration(methods) {
  return new Proxy(Object.setPrototypeOf(methods, CSSStyleDeclaration.prototype), {
    get: (_, key) =>
      propertyName(key) ? methods.getPropertyValue(propertyName(key)) : memberOf(methods, key, methods),
    has: (_, key) => !!propertyName(key) || key in methods,
    set: (_, key, value) => {
      if (propertyName(key)) methods.setProperty(propertyName(key), value)
      else methods[key] = value
      return true
    },
  })
}

function inlineStyle(element) {
  return declaration({
    get cssText() {
      return serialise(inlineValues(element))
    },
    set cssText(text) {
      writeInline(element, parse(`${text}`))
    },
    [Symbol.for('nodejs.util.inspect.custom')]() {
      return `CSSStyleDeclaration { ${this.cssText} }`
    },
    get length() {
      return inlineValues(element).size
    },

    getPropertyValue(name) {
      const values = inlineValues(element)
      if (!values.has(name) && values.has(shorthandOf(name)))
        host.notModelled(['browser.unmodelled.longhand', name, shorthandOf(name)])
      return values.get(name) ?? ''
    },

    setProperty(name, value) {
      const values = new Map(inlineValues(element))
      const text = normalised(name, `${value ?? ''}`)
      if (!isKnown(name) || text === null || text === (values.get(name) ?? '')) return
      if (text === '') values.delete(name)
      else values.set(name, text)
      writeInline(element, values)
    },

    removeProperty(name) {
      const old = this.getPropertyValue(name)
      this.setProperty(name, '')
      return old
    },
  })
}

const blockTag = /^(article|aside|blockquote|body|div|footer|form|h[1-6]|header|hr|html|main|nav|ol|p|pre|section|ul)$/

function defaultDisplay({ localName: tag, hidden }) {
  if (hidden || /^(head|link|meta|script|style|template|title)$/.test(tag)) return 'none'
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

/**
 * Whether a transition or an animation may have started on an element.
 * @param {Element} element
 * @param {'transition' | 'animation'} kind
 */
function mayMove(element, kind) {
  const affected = ':restyled, :restyled *, :restyled ~ *, :restyled ~ * *'
  if (kind === 'transition' && !tree.matches(idOf(element), affected)) return false
  const values = [kind, `${kind}-duration`, `${kind}-name`].map((name) => declared(element, name))
  return values.some((value) => value && value !== 'none') || mayBeUnread(kind)
}

const isInherited = (name) => name === 'color' || name === 'visibility' || name.startsWith('--')
const hasOwnColours = /^(a|button|input|mark|select|textarea)$/

// Gives undefined where the answer would be a guess.
function computedValue(element, name) {
  if (mayBeUnread(name) || declared(element, shorthandOf(name) ?? 'all')) return undefined
  if (name !== 'display' && (mayMove(element, 'transition') || mayMove(element, 'animation'))) return undefined
  if (name === 'width' || name === 'height') return `${require('layout').measure(element, name)}px`
  if (!declared(element, name)) {
    if (name.endsWith('color') && hasOwnColours.test(element.localName)) return undefined
    if (isInherited(name) && element.parentElement) return computedValue(element.parentElement, name)
  }
  const value = valueOf(element, name)
  if (name.startsWith('--')) return value.includes('var(') ? undefined : value
  if (name.endsWith('color')) return computedColour(value)
  const isFinal = /^(-?[\d.]+(px|s)?|[a-z-]+)$/.test(value)
  return isFinal && !/^(inherit|initial|unset|revert|auto|bold|normal)/.test(value) ? value : undefined
}

function getComputedStyle(element) {
  if (!idOf(element)) {
    throw new TypeError("Failed to execute 'getComputedStyle' on 'Window': parameter 1 is not of type 'Element'.")
  }
  return declaration({
    getPropertyValue(name) {
      if (!element.isConnected) return ''
      const value = computedValue(element, name)
      host.flushStyle()
      return value ?? host.notModelled(['browser.unmodelled.computed-value', name])
    },
    setProperty() {
      throw domError('Computed styles are read-only.', 'NoModificationAllowedError')
    },
  })
}

module.exports = { CSSStyleDeclaration, inlineStyle, valueOf, mayMove, getComputedStyle }
