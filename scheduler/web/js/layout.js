// A stand-in for layout. A size declared in pixels is exact, and so is the 0 of a hidden element. Any other is a guess
// that changes when the real one is likely to: a block fills its parent, and is as tall as its lines and children.

const { ELEMENT, childrenOf } = require('node')
const { record } = require('webidl')
const { valueOf } = require('style')

const PAGE_WIDTH = 784
const LINE_HEIGHT = 18
const LETTER_WIDTH = 8

function isShown(element) {
  if (!element.isConnected) return false
  for (; element; element = element.parentElement) if (valueOf(element, 'display') === 'none') return false
  return true
}

// The 'width' or 'height' that an element's style gives in pixels, or NaN.
function pixels(element, side) {
  const value = valueOf(element, side)
  return /^([\d.]+px|0)$/.test(value) ? Number(value.replace('px', '')) : NaN
}

function width(element) {
  if (!element) return PAGE_WIDTH
  const declared = pixels(element, 'width')
  if (!Number.isNaN(declared)) return declared
  if (valueOf(element, 'display').startsWith('inline')) return element.textContent.length * LETTER_WIDTH
  return width(element.parentElement)
}

function height(node) {
  if (node.nodeType !== ELEMENT) return node.nodeName === '#text' && node.data.trim() ? LINE_HEIGHT : 0
  if (valueOf(node, 'display') === 'none') return 0
  const declared = pixels(node, 'height')
  if (!Number.isNaN(declared)) return declared
  return childrenOf(node).reduce((sum, child) => sum + height(child), 0)
}

// An element's 'width' or 'height'. A guess is reported as one when the program reads it.
function measure(element, side) {
  host.flushStyle()
  if (!isShown(element)) return 0
  if (Number.isNaN(pixels(element, side))) host.hint(['browser.advice.size-guessed', side])
  return side === 'width' ? width(element) : height(element)
}

function rectOf(element) {
  const [right, bottom] = isShown(element) ? [width(element), height(element)] : [0, 0]
  return record('DOMRect', { x: 0, y: 0, width: right, height: bottom, top: 0, right, bottom, left: 0 })
}

function boundingRect(element) {
  host.flushStyle()
  host.hint(['browser.advice.place-guessed'])
  return rectOf(element)
}

/** @type {(element: Element, declared: string) => string} For a margin or an inset that is `auto` or a percentage. */
function guessOffset(element, declared) {
  host.hint(['browser.advice.place-guessed'])
  return `${((parseFloat(declared) || 0) * width(element.parentElement)) / 100}px`
}

module.exports = { guessOffset, isShown, measure, rectOf, boundingRect }
