const { defineInterface } = require('interface')
const { exception } = require('webidl')
const {
  Node,
  Text,
  Comment,
  DocumentFragment,
  DocumentType,
  ROOT,
  tree,
  wrap,
  parse,
  createInstruction,
} = require('node')
const { ParentNode, mixIn, liveQuery, byName, quoted } = require('node-mixins')

const first = (selector) => wrap(tree.query(ROOT, selector, false)[0] ?? 0)
const section = (document, tag) =>
  [...(document.documentElement?.children ?? [])].find((it) => it.localName === tag) ?? null
const creatableEvents = `Event BeforeUnloadEvent CompositionEvent CustomEvent DeviceMotionEvent DeviceOrientationEvent
  DragEvent FocusEvent HashChangeEvent KeyboardEvent MessageEvent MouseEvent StorageEvent TextEvent UIEvent`.split(
  /\s+/,
)
const cookies = new Map()
let body = null

class Document extends /** @type {With<typeof Node, ParentMembers>} */ (Node) {
  get documentElement() {
    return this.firstElementChild
  }
  get doctype() {
    return [...this.childNodes].find((it) => it instanceof DocumentType) ?? null
  }
  get compatMode() {
    return this.doctype ? 'CSS1Compat' : 'BackCompat'
  }
  get head() {
    return section(this, 'head')
  }
  get body() {
    return body?.isConnected ? body : (body = section(this, 'body'))
  }
  get forms() {
    return liveQuery(this, 'form')
  }
  get scripts() {
    return liveQuery(this, 'script')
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
  get location() {
    return globalThis.location
  }
  get URL() {
    return globalThis.location.href
  }
  get implementation() {
    return require('implementation')
  }
  get referrer() {
    return ''
  }
  get characterSet() {
    return 'UTF-8'
  }
  get hidden() {
    return false
  }
  get visibilityState() {
    return 'visible'
  }
  get title() {
    return first('title')?.textContent.trim() ?? ''
  }
  set title(text) {
    const title = first('title') ?? this.head.appendChild(this.createElement('title'))
    title.textContent = text
  }
  get cookie() {
    return [...cookies.values()].join('; ')
  }
  set cookie(text) {
    cookies.set(`${text}`.split('=')[0].trim(), `${text}`.split(';')[0].trim())
  }

  getAnimations() {
    return require('animation').animationsOf((it) => it.isConnected)
  }
  hasFocus() {
    return true
  }
  createTextNode(text) {
    return new Text(`${text}`)
  }
  createComment(text) {
    return new Comment(`${text}`)
  }
  createProcessingInstruction(target, data) {
    return createInstruction(`${target}`, `${data}`)
  }
  createDocumentFragment() {
    return new DocumentFragment()
  }
  importNode(node, deep) {
    return node.cloneNode(deep)
  }
  getElementsByName(name) {
    return byName(this, name)
  }

  createElement(tag) {
    if (/^[a-z][^\s/>]*$/i.test(tag)) return require('tags').createElement(`${tag}`.toLowerCase())
    throw exception(
      'InvalidCharacterError',
      'createElement',
      'Document',
      `The tag name provided ('${tag}') is not a valid name.`,
      'Invalid element name',
    )
  }

  createElementNS(namespace, tag) {
    if (namespace === 'http://www.w3.org/2000/svg') return wrap(tree.createSVG(`${tag}`))
    if (namespace !== 'http://www.w3.org/1999/xhtml') host.notModelled(['page.unmodelled.namespace'])
    return Document.prototype.createElement.call(this, tag)
  }

  createEvent(kind) {
    const word = `${kind}`
      .toLowerCase()
      .replace(/^(html|svg)events$/, 'event')
      .replace(/^(|mouse|ui)events$/, '$1event')
    const name = creatableEvents.find((it) => it.toLowerCase() === word)
    if (!name) {
      throw exception('NotSupportedError', 'createEvent', 'Document', `The provided event type ('${kind}') is invalid.`)
    }
    const event = new globalThis[name]('')
    require('event').stateOf(event).blank = true
    return event
  }

  getElementById(name) {
    const id = tree.byId(`${name}`)
    if (!id) host.foundNothing(['browser.query.call', 'getElementById', quoted(name)])
    return wrap(id)
  }

  // Whole elements and text can be written. The page's body takes them at the parser's place.
  write(...parts) {
    const markup = parts.join('')
    const holder = this.body ?? this.documentElement
    if (/<script/i.test(markup)) host.notModelled(['browser.unmodelled.written-script'])
    if (this.readyState !== 'loading') host.notModelled(['browser.unmodelled.late-write'])
    const parent = this.currentScript?.parentNode ?? holder
    parent.append(parse(holder, markup))
  }

  writeln(...parts) {
    this.write(...parts, '\n')
  }
}
defineInterface(Document)
mixIn(Document, ParentNode)

module.exports = {
  Document,
  HTMLDocument: Document,
  get document() {
    return wrap(ROOT)
  },
}
