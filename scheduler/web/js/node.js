// Nodes are wrappers around the Go tree. Every change goes through splice, remove, refill or setData.

const { defineInterface, expectArguments } = require('interface')
const { EventTarget, parentOf } = require('event-target')
const { stateOf } = require('event')
const { NodeList, ChildView, liveList } = require('collections')
const { exception, wrongType } = require('webidl')

const tree = host.tree()
const ELEMENT = 1
const TEXT = 3
const INSTRUCTION = 7
const COMMENT = 8
const DOCUMENT = 9
const DOCTYPE = 10
const FRAGMENT = 11
const ROOT = 1
const nodeNames = { [TEXT]: '#text', [COMMENT]: '#comment', [DOCUMENT]: '#document', [FRAGMENT]: '#document-fragment' }

// Other files watch the tree by filling these in. `version` goes up at every change.
const watchers = { version: 0, record: null, connected: null, leaving: null }

const wrappers = [null]
const views = [] // by parent: the ChildViews of it
let adopting = 0
let idOf

// Gives the one wrapper of a tree node, or null for none.
function wrap(id) {
  if (wrappers[id] !== undefined) return wrappers[id]
  const type = tree.type(id)
  if (type === ELEMENT) return require('tags').wrapElement(id)
  if (type === DOCUMENT) return construct(require('document').Document, id)
  const Class = {
    [TEXT]: Text,
    [INSTRUCTION]: ProcessingInstruction,
    [COMMENT]: Comment,
    [DOCTYPE]: DocumentType,
    [FRAGMENT]: DocumentFragment,
  }[type]
  return construct(Class, id)
}

function construct(Class, id) {
  adopting = id
  return new Class()
}

// Lets a constructor that programs may call make its own tree node.
function createIfNew(type, data) {
  adopting ||= tree.create(type, `${data}`)
}

function asNode(value, method, position = 1) {
  if (idOf(value)) return value
  throw wrongType(method, 'Node', 'Node', value, position)
}

function childrenOf(parent) {
  const nodes = []
  for (let child = tree.first(idOf(parent)); child; child = tree.next(child)) nodes.push(wrap(child))
  return nodes
}

function changed(type, target, details) {
  watchers.version++
  watchers.record?.(type, target, details)
}

function detach(node, parent) {
  tree.remove(idOf(node))
  views[idOf(parent)]?.forEach((view) => view.changed(node, -1))
}

function attach(node, parent, before) {
  tree.insert(idOf(parent), idOf(node), before ? idOf(before) : 0)
  views[idOf(parent)]?.forEach((view) => view.changed(node, 1))
}

// A live list of a node's children, or of only its elements.
function childList(parent, Class, elementsOnly) {
  const view = new ChildView(parent, (node) => !elementsOnly || node.nodeType === ELEMENT)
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

function setData(node, data) {
  const oldValue = node.data
  tree.setData(idOf(node), `${data ?? ''}`)
  changed('characterData', node, { oldValue })
}

class Node extends EventTarget {
  #id
  #type
  #childNodes

  constructor() {
    if (!adopting) throw new TypeError('Illegal constructor')
    super()
    this.#id = adopting
    this.#type = tree.type(adopting)
    wrappers[adopting] = this
    adopting = 0
  }

  static {
    idOf = (value) => (typeof value === 'object' && value !== null && #id in value ? value.#id : 0)
  }

  get nodeType() {
    return this.#type
  }
  get nodeName() {
    return nodeNames[this.#type] ?? 'html'
  }
  get nodeValue() {
    return null
  }
  set nodeValue(ignored) {}
  get ownerDocument() {
    return this.#id === ROOT ? null : wrap(ROOT)
  }
  get isConnected() {
    return tree.contains(ROOT, this.#id)
  }
  get parentNode() {
    return wrap(tree.parent(this.#id))
  }
  get parentElement() {
    return this.parentNode?.nodeType === ELEMENT ? this.parentNode : null
  }
  get firstChild() {
    return wrap(tree.first(this.#id))
  }
  get lastChild() {
    return wrap(tree.last(this.#id))
  }
  get nextSibling() {
    return wrap(tree.next(this.#id))
  }
  get previousSibling() {
    return wrap(tree.previous(this.#id))
  }
  get childNodes() {
    return (this.#childNodes ??= childList(this, NodeList, false))
  }
  get textContent() {
    return this.#id === ROOT ? null : tree.text(this.#id)
  }
  set textContent(text) {
    if (this.#id !== ROOT) refill(this, `${text ?? ''}`, false)
  }

  hasChildNodes() {
    return this.firstChild !== null
  }
  getRootNode() {
    return this.parentNode?.getRootNode() ?? this
  }
  contains(other) {
    return other != null && tree.contains(this.#id, asNode(other, 'contains').#id)
  }
  compareDocumentPosition(other) {
    return require('node-order').position(this, asNode(other, 'compareDocumentPosition'))
  }
  isSameNode(other) {
    return this === other
  }
  cloneNode(deep = false) {
    return wrap(tree.clone(this.#id, !!deep))
  }
  appendChild(node) {
    return insert(this, asNode(node, 'appendChild'), null, 'appendChild')
  }

  insertBefore(node, before) {
    expectArguments(arguments, 'node', 'child')
    if (before != null) {
      const role = 'The node before which the new node is to be inserted'
      this.#expectChild(before, 'insertBefore', 2, role, 'Child to insert before')
    }
    return insert(this, asNode(node, 'insertBefore'), before ?? null, 'insertBefore')
  }

  removeChild(old) {
    remove(this.#expectChild(old, 'removeChild', 1, 'The node to be removed'))
    return old
  }

  replaceChild(node, old) {
    this.#expectChild(old, 'replaceChild', 2, 'The node to be replaced', 'Child to be replaced')
    replace(old, asNode(node, 'replaceChild'), 'replaceChild')
    return old
  }

  #expectChild(node, method, position, role, terseRole = role) {
    if (asNode(node, method, position).parentNode === this) return node
    const why = 'is not a child of this node'
    throw exception('NotFoundError', method, 'Node', `${role} ${why}.`, `${terseRole} ${why}`)
  }

  [parentOf](event) {
    if (this.#id !== ROOT) return this.parentNode
    return stateOf(event).type === 'load' ? null : globalThis
  }
  [Symbol.for('nodejs.util.inspect.custom')]() {
    const { outerHTML, data } = /** @type {{ outerHTML?: string, data?: string }} */ (this)
    return outerHTML ?? (data === undefined ? this.nodeName : `${this.nodeName} "${data}"`)
  }
}

class CharacterData extends Node {
  get data() {
    return tree.data(idOf(this))
  }
  set data(text) {
    setData(this, text)
  }
  get nodeValue() {
    return this.data
  }
  set nodeValue(text) {
    setData(this, text)
  }
  get textContent() {
    return this.data
  }
  set textContent(text) {
    setData(this, text)
  }
  get length() {
    return this.data.length
  }
  appendData(text) {
    setData(this, this.data + text)
  }
}

class Text extends CharacterData {
  constructor(data = '') {
    createIfNew(TEXT, data)
    super()
  }
}

class Comment extends CharacterData {
  constructor(data = '') {
    createIfNew(COMMENT, data)
    super()
  }
}

class ProcessingInstruction extends CharacterData {
  get target() {
    return tree.attribute(idOf(this), 'target')
  }
  get nodeName() {
    return this.target
  }
}

function createInstruction(target, data) {
  const id = tree.create(INSTRUCTION, data)
  tree.setAttribute(id, 'target', target)
  return wrap(id)
}

class DocumentFragment extends Node {
  constructor() {
    createIfNew(FRAGMENT, '')
    super()
  }
}

class DocumentType extends Node {}

/** @typedef {Node} AnyNode */

const classes = { Node, CharacterData, Text, Comment, ProcessingInstruction, DocumentFragment, DocumentType }
for (const Class of Object.values(classes)) defineInterface(Class)

module.exports = {
  ...classes,
  ELEMENT,
  ROOT,
  tree,
  watchers,
  wrap,
  construct,
  createInstruction,
  idOf,
  childrenOf,
  childList,
  changed,
  insert,
  remove,
  replace,
  replaceAll,
  refill,
  parse,
  // The parser appends a node.
  parsed: (parent, child) => splice(wrap(parent), [wrap(child)], null),
}

const { ParentNode, ChildNode, mixIn } = require('node-mixins')
mixIn(DocumentFragment, ParentNode)
mixIn(CharacterData, ChildNode)
