// The elements of SVG, as far as they are nodes with attributes. Their geometry is not modelled.

const { defineInterface } = require('interface')
const { Element, attributeChanged, keepsCase } = require('element')
const { HTMLElement } = require('html-element')

/** @type {WeakMap<object, object>} */
const styles = new WeakMap()

class SVGElement extends /** @type {any} */ (Element) {
  get style() {
    if (!styles.has(this)) styles.set(this, require('style').inlineStyle(/** @type {any} */ (this)))
    return styles.get(this)
  }
  get className() {
    const baseVal = this.getAttribute('class') ?? ''
    return Object.freeze(require('webidl').record('SVGAnimatedString', { baseVal, animVal: baseVal }))
  }
  get tagName() {
    return this.localName
  }
  get namespaceURI() {
    return 'http://www.w3.org/2000/svg'
  }
}
Object.assign(SVGElement.prototype, { [keepsCase]: true, [attributeChanged]: HTMLElement.prototype[attributeChanged] })
defineInterface(SVGElement)

/** @type {Map<string, typeof SVGElement>} */
const classes = new Map([['SVGElement', SVGElement]])

/** @type {(name: string) => typeof SVGElement} */
function classNamed(name) {
  if (!classes.has(name)) {
    const Class = Object.defineProperty(class extends classNamed(host.parentOfInterface(name)) {}, 'name', {
      value: name,
    })
    defineInterface(Class)
    classes.set(name, host.matchClass(Class))
  }
  return classes.get(name)
}

/** @param {string} tag */
function classOf(tag) {
  const name = `SVG${{ svg: 'SVG', tspan: 'TSpan' }[tag] ?? tag.replace(/^fe|^./, (start) => start.toUpperCase())}Element`
  return host.parentOfInterface(name) ? classNamed(name) : SVGElement
}

module.exports = { SVGElement, classNamed, classOf }
