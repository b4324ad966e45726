const { defineInterface } = require('interface')
const { Node, Text, ROOT, tree, wrap } = require('node')
const { ParentNode, defer, deferParent, mixIn, quoted } = require('node-mixins')

/** @type {(selector: string) => any} */
const first = (selector) => wrap(tree.query(ROOT, selector, false)[0] ?? 0)
let body = null

class Document extends /** @type {With<typeof Node, ParentMembers & DocumentMembers>} */ (Node) {
  get documentElement() {
    return first('*')
  }
  get head() {
    return first(':root > head')
  }
  get body() {
    return body?.isConnected ? body : (body = first(':root > body'))
  }
  get readyState() {
    return host.readyState()
  }
  get currentScript() {
    return wrap(host.currentScript())
  }
  get activeElement() {
    return require('activation').focused() ?? this.body
  }
  get defaultView() {
    return globalThis
  }
  createTextNode(text) {
    return new Text(`${text}`)
  }
  createElement(tag) {
    if (/^[a-z][^\s/>]*$/i.test(tag)) return require('tags').createElement(`${tag}`.toLowerCase())
    throw require('webidl').exception(
      'InvalidCharacterError',
      'createElement',
      'Document',
      `The tag name provided ('${tag}') is not a valid name.`,
      'Invalid element name',
    )
  }

  getElementById(name) {
    const id = tree.byId(`${name}`)
    if (!id) host.foundNothing(['browser.query.call', 'getElementById', quoted(name)])
    return wrap(id)
  }
}
defineInterface(Document)
mixIn(Document, ParentNode)
deferParent(Document)
defer(Document, 'document-members', 'OfDocument', 'doctype compatMode forms scripts location URL implementation')
defer(Document, 'document-members', 'OfDocument', 'referrer characterSet hidden visibilityState title cookie')
defer(Document, 'document-members', 'OfDocument', 'getAnimations hasFocus createComment')
defer(Document, 'document-members', 'OfDocument', 'createProcessingInstruction createDocumentFragment importNode')
defer(Document, 'document-members', 'OfDocument', 'getElementsByName createElementNS createEvent write writeln')

module.exports = {
  Document,
  HTMLDocument: Document,
  first,
  get document() {
    return wrap(ROOT)
  },
}
