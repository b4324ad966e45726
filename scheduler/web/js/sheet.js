// The sheet of a style element, to which a script can add rules.

const { defineInterface } = require('interface')
const { exception, record } = require('webidl')
const { tree, idOf } = require('node')

/** @type {(css: string) => string[]} */
function rulesOf(css) {
  const rules = ['']
  let depth = 0
  for (const letter of css.replace(/\/\*[^]*?\*\//g, '')) {
    rules[rules.length - 1] += letter
    if (letter === '{') depth++
    if (letter === '}' && --depth === 0) rules.push('')
  }
  return rules.slice(0, -1)
}

class CSSStyleSheet {
  #owner
  #rules

  constructor(owner) {
    if (!idOf(owner)) host.notModelled('new CSSStyleSheet')
    this.#owner = owner
    this.#rules = rulesOf(owner.textContent)
  }

  get ownerNode() {
    return this.#owner
  }
  get cssRules() {
    const rules = this.#rules.map(() => record('CSSStyleRule', {}))
    return record('CSSRuleList', { ...rules, length: rules.length, [Symbol.iterator]: () => rules.values() })
  }

  insertRule(rule, index = 0) {
    if (rulesOf(`${rule}`).length !== 1) {
      throw exception('SyntaxError', 'insertRule', 'CSSStyleSheet', `Failed to parse the rule '${rule}'.`)
    }
    if (/^\s*@(?!keyframes)/.test(rule)) host.notModelled(['browser.unmodelled.at-rule'])
    this.#splice('insertRule', index, 0, `${rule}`)
    return index
  }
  deleteRule(index) {
    this.#splice('deleteRule', index, 1)
  }

  #splice(method, index, count, ...added) {
    if ((index >>> 0) + count > this.#rules.length) {
      throw exception('IndexSizeError', method, 'CSSStyleSheet', `The index provided (${index}) is too large.`)
    }
    this.#rules.splice(index, count, ...added)
    tree.editSheet(idOf(this.#owner), this.#rules.join(''))
  }
}
defineInterface(CSSStyleSheet)

/** @type {WeakMap<Element, { text: string, sheet: CSSStyleSheet }>} */
const sheets = new WeakMap()

/** @param {Element} style A change of its text gives it a new sheet. */
function sheetOf(style) {
  if (!style.isConnected) return null
  const text = style.textContent
  if (sheets.get(style)?.text !== text) sheets.set(style, { text, sheet: new CSSStyleSheet(style) })
  return sheets.get(style).sheet
}

module.exports = { CSSStyleSheet, sheetOf }
