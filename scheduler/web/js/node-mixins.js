// What several kinds of node have in common: children that can be searched, and siblings.

const { NodeList, HTMLCollection, liveList, fixedList } = require('collections')
const { exception } = require('webidl')
const {
  Text,
  DocumentFragment,
  ELEMENT,
  tree,
  watchers,
  wrap,
  idOf,
  childList,
  insert,
  remove,
  replace,
  replaceAll,
} = require('node')

function mixIn(Class, ...mixins) {
  for (const mixin of mixins) Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(mixin))
}

// Makes one node of the nodes and strings that append and its kin take.
function asOneNode(values) {
  const nodes = values.map((value) => (idOf(value) ? value : new Text(`${value}`)))
  if (nodes.length === 1) return nodes[0]
  const fragment = new DocumentFragment()
  for (const node of nodes) fragment.appendChild(node)
  return fragment
}

// Passes on an answer of the tree, which is null for a selector that is not valid.
function checked(answer, selector, method, node) {
  if (answer !== null) return answer
  const unknown =
    /:(focus-visible|(user-)?(in)?valid|required|optional|defined|placeholder-shown|indeterminate|default|read-\w+|[\w-]+-range|any-link|open|modal|popover-open|dir|has(?=\(\s*[>+~]))\b/.exec(
      selector,
    )
  if (unknown) host.notModelled(['browser.unmodelled.selector', unknown[0]])
  const holder = node.nodeType === ELEMENT ? 'Element' : 'Document'
  const why = `'${selector}' is not a valid selector`
  throw exception('SyntaxError', method, holder, `${why}.`, why)
}

// A live collection of what a selector finds, searched again only after a change.
function liveQuery(root, selector, /** @type {typeof HTMLCollection | typeof NodeList} */ Class = HTMLCollection) {
  let found
  let version
  return liveList(Class, () => {
    if (version !== watchers.version) found = (tree.query(idOf(root), selector, true) ?? []).map(wrap)
    if (found.length === 0) host.foundNothing(['browser.query.search', selector])
    version = watchers.version
    return found
  })
}

const quoted = (text) => JSON.stringify(`${text}`)
const childElements = new WeakMap()

function nearestElement(node, direction) {
  while (node && node.nodeType !== ELEMENT) node = node[direction]
  return node
}

/** @satisfies {ThisType<ParentNodeInstance>} */
const ParentNode = {
  get children() {
    if (!childElements.has(this)) childElements.set(this, childList(this, HTMLCollection, true))
    return childElements.get(this)
  },
  get childElementCount() {
    return this.children.length
  },
  get firstElementChild() {
    return nearestElement(this.firstChild, 'nextSibling')
  },
  get lastElementChild() {
    return nearestElement(this.lastChild, 'previousSibling')
  },

  append(...values) {
    insert(this, asOneNode(values), null, 'append')
  },
  prepend(...values) {
    insert(this, asOneNode(values), this.firstChild, 'prepend')
  },
  replaceChildren(...values) {
    replaceAll(this, asOneNode(values))
  },

  querySelector(selector) {
    const [id] = checked(tree.query(idOf(this), `${selector}`, false), selector, 'querySelector', this)
    if (!id) host.foundNothing(['browser.query.call', 'querySelector', quoted(selector)])
    return wrap(id ?? 0)
  },
  querySelectorAll(selector) {
    const ids = checked(tree.query(idOf(this), `${selector}`, true), selector, 'querySelectorAll', this)
    if (ids.length === 0) host.foundNothing(['browser.query.call', 'querySelectorAll', quoted(selector)])
    return fixedList(ids.map(wrap))
  },
  getElementsByTagName(tag) {
    return liveQuery(this, `${tag}`)
  },
  getElementsByClassName(names) {
    const classes = `${names}`.trim().split(/\s+/)
    return liveQuery(this, classes.map((name) => `[class~=${quoted(name)}]`).join(''))
  },
}

function siblingApartFrom(node, others, direction) {
  do node = node[direction]
  while (node && others.includes(node))
  return node
}

/** @satisfies {ThisType<ChildNodeInstance>} */
const ChildNode = {
  get nextElementSibling() {
    return nearestElement(this.nextSibling, 'nextSibling')
  },
  get previousElementSibling() {
    return nearestElement(this.previousSibling, 'previousSibling')
  },

  remove() {
    remove(this)
  },
  before(...values) {
    const parent = this.parentNode
    const previous = siblingApartFrom(this, values, 'previousSibling')
    if (parent) insert(parent, asOneNode(values), previous ? previous.nextSibling : parent.firstChild, 'before')
  },
  after(...values) {
    const next = siblingApartFrom(this, values, 'nextSibling')
    if (this.parentNode) insert(this.parentNode, asOneNode(values), next, 'after')
  },
  replaceWith(...values) {
    const parent = this.parentNode
    if (!parent) return
    const next = siblingApartFrom(this, values, 'nextSibling')
    const node = asOneNode(values)
    if (this.parentNode === parent) replace(this, node, 'replaceWith')
    else insert(parent, node, next, 'replaceWith')
  },
}

const byName = (root, name) => liveQuery(root, `[name=${quoted(name)}]`, NodeList)

module.exports = { ParentNode, ChildNode, mixIn, checked, liveQuery, byName, quoted }
