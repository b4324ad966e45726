// Elements that set work going by being there: scripts, images and open details.

const { tree, watchers, wrap, idOf } = require('node')

/** @type {WeakMap<Element, boolean>} Whether a script is async without the attribute, once anything has said. */
const forcedAsync = new WeakMap()

/** @param {Element} script */
function startScript(script) {
  if (!tree.matches(idOf(script), ':unstarted')) return
  host.startScript(idOf(script), forcedAsync.get(script) === false && !script.hasAttribute('async'))
}

const starters = 'script:unstarted, img[src], details[open]'
const startersIn = (id) => [...(tree.matches(id, starters) ? [id] : []), ...tree.query(id, starters, true)]

function start(element) {
  if (element.localName === 'img') require('image').startLoad(element)
  else if (element.localName === 'details') require('dialog').startOpen(element)
  else if (element.isConnected || host.runsRemovedScripts) startScript(element)
}

watchers.connected = (parent, nodes) => {
  const found = nodes.flatMap((node) => startersIn(idOf(node)))
  if (parent.localName === 'script') startScript(parent)
  found.map(wrap).forEach(start)
}

module.exports = {
  forcedAsync,
  startScript,
  /** @param {number} id A node whose content has just come from markup. */
  startWithin: (id) => startersIn(id).map(wrap).forEach(start),
}
