const { tree, idOf } = require('node')

/** @type {Record<string, Element[]>} */
const holders = {}

/**
 * Makes some elements, and no others, fit a pseudo-class.
 * @param {'focus' | 'hover' | 'active' | 'target'} name
 * @param {(Element | null)[]} elements
 */
function setState(name, elements) {
  for (const old of holders[name] ?? []) tree.setState(idOf(old), name, false)
  holders[name] = elements.filter(Boolean)
  for (const element of holders[name]) tree.setState(idOf(element), name, true)
}

module.exports = { setState }
