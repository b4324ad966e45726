// Nodes are wrappers around the Go tree. node-changes.js moves them.

const { defineInterface } = require('interface')
const { EventTarget, parentOf } = require('event-target')
const { stateOf } = require('event')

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

function childrenOf(parent) {
  const nodes = []
  for (let child = tree.first(idOf(parent)); child; child = tree.next(child)) nodes.push(wrap(child))
  return nodes
}

function changed(type, target, details) {
  watchers.version++
  watchers.record?.(type, target, details)
}

function attach(node, parent, before) {
  tree.insert(idOf(parent), idOf(node), before ? idOf(before) : 0)
  views[idOf(parent)]?.forEach((view) => view.changed(node, 1))
}

/** @type {(parent: number, child: number) => void} The parser appends a node. */
function parsed(parent, child) {
  if (watchers.record || watchers.connected) return require('node-changes').splice(wrap(parent), [wrap(child)], null)
  attach(wrap(child), wrap(parent), null)
  watchers.version++
}

function setData(node, data) {
  const oldValue = node.data
  tree.setData(idOf(node), `${data ?? ''}`)
  changed('characterData', node, { oldValue })
}

class Node extends /** @type {With<typeof EventTarget, NodeMembers>} */ (EventTarget) {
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
    return (this.#childNodes ??= require('node-changes').childList(this, 'NodeList'))
  }
  get textContent() {
    return this.#id === ROOT ? null : tree.text(this.#id)
  }
  set textContent(text) {
    if (this.#id !== ROOT) require('node-changes').refill(this, `${text ?? ''}`, false)
  }

  contains(other) {
    return other != null && tree.contains(this.#id, idOf(other) || require('node-changes').asNode(other, 'contains'))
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
  views,
  attach,
  changed,
  parsed,
}

const { ParentNode, defer, deferChild, deferParent, mixIn } = require('node-mixins')
defer(Node, 'node-changes', 'Node', 'hasChildNodes getRootNode compareDocumentPosition isSameNode cloneNode')
defer(Node, 'node-changes', 'Node', 'appendChild insertBefore removeChild replaceChild')
mixIn(DocumentFragment, ParentNode)
deferParent(DocumentFragment)
deferChild(CharacterData)
