// Moving nodes, and the lists that follow them. Every change of children goes through splice, remove or refill.

const { expectArguments } = require('interface')
const {
  CharacterData,
  DocumentFragment,
  Text,
  ELEMENT,
  attach,
  changed,
  childrenOf,
  idOf,
  tree,
  views,
  watchers,
  wrap,
} = require('node')
const { checked, quoted } = require('node-mixins')
const { exception, wrongType } = require('webidl')

const [TEXT, DOCUMENT, DOCTYPE, FRAGMENT] = [3, 9, 10, 11]

function asNode(value, method, position = 1) {
  if (idOf(value)) return value
  throw wrongType(method, 'Node', 'Node', value, position)
}

function detach(node, parent) {
  tree.remove(idOf(node))
  views[idOf(parent)]?.forEach((view) => view.changed(node, -1))
}

// A live list of a node's children, or as an HTMLCollection of only its elements.
function childList(parent, kind) {
  const { ChildView, liveList, [kind]: Class } = require('collections')
  const view = new ChildView(parent, (node) => kind === 'NodeList' || node.nodeType === ELEMENT)
  views[idOf(parent)] ??= []
  views[idOf(parent)].push(view)
  return liveList(Class, () => view)
}

function remove(node) {
  watchers.leaving?.(node, true)
  const parent = node.parentNode
  if (!parent) return
  const details = watchers.record && {
    removedNodes: [node],
    previousSibling: node.previousSibling,
    nextSibling: node.nextSibling,
  }
  detach(node, parent)
  changed('childList', parent, details)
}

// Says why a parent cannot take a node, if it cannot.
function whyNotInside(parent, node, replaced) {
  if (parent instanceof CharacterData) return 'This node type does not support this method.'
  if (node.nodeType === DOCUMENT || tree.contains(idOf(node), idOf(parent))) {
    return host.terseErrors
      ? 'The new child is an ancestor of the parent'
      : 'The new child element contains the parent.'
  }
  const inDocument = parent.nodeType === DOCUMENT
  if (node.nodeType === (inDocument ? TEXT : DOCTYPE)) {
    return `Nodes of type '${node.nodeName}' may not be inserted inside nodes of type '${parent.nodeName}'.`
  }
  const root = inDocument && parent.firstElementChild
  if (root && root !== replaced && node.nodeType === ELEMENT) return 'Only one element on document allowed.'
}

// Frees a node, or a fragment's children, to go into `parent`.
function take(node, parent, method, replaced) {
  const refusal = whyNotInside(parent, node, replaced)
  if (refusal) throw exception('HierarchyRequestError', method, 'Node', refusal)
  if (node.nodeType !== FRAGMENT) {
    remove(node)
    return [node]
  }
  const nodes = childrenOf(node)
  replaceAll(node, null)
  return nodes
}

// Puts `nodes` before `before`, in place of `removedNodes`, as one mutation.
function splice(parent, nodes, before, removedNodes = []) {
  for (const old of removedNodes) detach(old, parent)
  let previousSibling = null
  if (watchers.record) previousSibling = before ? before.previousSibling : parent.lastChild
  for (const node of nodes) attach(node, parent, before)
  if (nodes.length + removedNodes.length === 0) return
  changed('childList', parent, { addedNodes: nodes, removedNodes, previousSibling, nextSibling: before })
  if (watchers.connected && parent.isConnected) watchers.connected(parent, nodes)
}

function insert(parent, node, before, method) {
  if (before === node) before = node.nextSibling
  splice(parent, take(node, parent, method), before)
  return node
}

function replace(old, node, method) {
  if (old === node) return
  const parent = old.parentNode
  const nodes = take(node, parent, method, old)
  splice(parent, nodes, old.nextSibling, [old])
}

// Replaces a node's children with text or markup. Unless something watches, no child needs a wrapper.
function refill(parent, text, isMarkup) {
  const id = idOf(parent)
  watchers.leaving?.(parent, false)
  if (watchers.record) {
    replaceAll(parent, text === '' ? null : wrap(isMarkup ? tree.parse(id, text) : tree.create(TEXT, text)))
  } else {
    tree.refill(id, text, isMarkup)
    views[id]?.forEach((view) => view.reset())
    watchers.version++
    if (watchers.connected && parent.isConnected) watchers.connected(parent, [])
  }
  if (isMarkup && startsWork.test(text)) require('resources').startWithin(id)
}

const startsWork = /<(img|details)\b/i

// Gives a fragment that holds what markup stands for inside an element.
function parse(context, markup) {
  const id = tree.parse(idOf(context), markup)
  if (startsWork.test(markup)) require('resources').startWithin(id)
  return wrap(id)
}

function replaceAll(parent, node) {
  if (node?.parentNode === parent) return splice(parent, [node], null, childrenOf(parent))
  const nodes = node
    ? take(node, parent, 'replaceChildren', parent.nodeType === DOCUMENT && parent.firstElementChild)
    : []
  splice(parent, nodes, null, childrenOf(parent))
}

function expectChild(parent, node, method, position, role, terseRole = role) {
  if (asNode(node, method, position).parentNode === parent) return node
  const why = 'is not a child of this node'
  throw exception('NotFoundError', method, 'Node', `${role} ${why}.`, `${terseRole} ${why}`)
}

/** @satisfies {ThisType<TreeNode>} */
const Node = {
  hasChildNodes() {
    return this.firstChild !== null
  },
  getRootNode() {
    return this.parentNode?.getRootNode() ?? this
  },
  compareDocumentPosition(other) {
    return require('node-order').position(this, asNode(other, 'compareDocumentPosition'))
  },
  isSameNode(other) {
    return this === other
  },
  cloneNode(deep = false) {
    return wrap(tree.clone(idOf(this), !!deep))
  },
  appendChild(node) {
    return insert(this, asNode(node, 'appendChild'), null, 'appendChild')
  },

  insertBefore(node, before) {
    expectArguments(arguments, 'node', 'child')
    if (before != null) {
      const role = 'The node before which the new node is to be inserted'
      expectChild(this, before, 'insertBefore', 2, role, 'Child to insert before')
    }
    return insert(this, asNode(node, 'insertBefore'), before ?? null, 'insertBefore')
  },

  removeChild(old) {
    remove(expectChild(this, old, 'removeChild', 1, 'The node to be removed'))
    return old
  },

  replaceChild(node, old) {
    expectChild(this, old, 'replaceChild', 2, 'The node to be replaced', 'Child to be replaced')
    replace(old, asNode(node, 'replaceChild'), 'replaceChild')
    return old
  },
}

// Makes one node of the nodes and strings that append and its kin take.
function asOneNode(values) {
  const nodes = values.map((value) => (idOf(value) ? value : new Text(`${value}`)))
  if (nodes.length === 1) return nodes[0]
  const fragment = new DocumentFragment()
  for (const node of nodes) fragment.appendChild(node)
  return fragment
}

function refuseSelector(selector, method, node) {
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
function liveQuery(root, selector, kind = 'HTMLCollection') {
  const { liveList, [kind]: Class } = require('collections')
  let found
  let version
  return liveList(Class, () => {
    if (version !== watchers.version) found = (tree.query(idOf(root), selector, true) ?? []).map(wrap)
    if (found.length === 0) host.foundNothing(['browser.query.search', selector])
    version = watchers.version
    return found
  })
}

const childElements = new WeakMap()

function nearestElement(node, direction) {
  while (node && node.nodeType !== ELEMENT) node = node[direction]
  return node
}

/** @satisfies {ThisType<ParentNodeInstance>} */
const Parent = {
  get children() {
    if (!childElements.has(this)) childElements.set(this, childList(this, 'HTMLCollection'))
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

  querySelectorAll(selector) {
    const ids = checked(tree.query(idOf(this), `${selector}`, true), selector, 'querySelectorAll', this)
    if (ids.length === 0) host.foundNothing(['browser.query.call', 'querySelectorAll', quoted(selector)])
    return require('collections').fixedList(ids.map(wrap))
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
const Child = {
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

module.exports = {
  Child,
  Node,
  Parent,
  asNode,
  childList,
  insert,
  liveQuery,
  parse,
  refill,
  refuseSelector,
  replace,
  splice,
}
