// The members of the document that a page can do without.

const { first } = require('document')
const { Comment, DocumentFragment, DocumentType, createInstruction, tree, wrap } = require('node')
const { liveQuery, parse } = require('node-changes')
const { quoted } = require('node-mixins')
const { exception } = require('webidl')

const creatableEvents = `Event BeforeUnloadEvent CompositionEvent CustomEvent DeviceMotionEvent DeviceOrientationEvent
  DragEvent FocusEvent HashChangeEvent KeyboardEvent MessageEvent MouseEvent StorageEvent TextEvent UIEvent`.split(
  /\s+/,
)
const cookies = new Map()

/** @satisfies {ThisType<any>} */
const OfDocument = {
  get doctype() {
    return [...this.childNodes].find((it) => it instanceof DocumentType) ?? null
  },
  get compatMode() {
    return this.doctype ? 'CSS1Compat' : 'BackCompat'
  },
  get forms() {
    return liveQuery(this, 'form')
  },
  get scripts() {
    return liveQuery(this, 'script')
  },
  get location() {
    return require('location').location
  },
  get URL() {
    return require('location').location.href
  },
  get implementation() {
    return require('implementation')
  },
  get referrer() {
    return ''
  },
  get characterSet() {
    return 'UTF-8'
  },
  get hidden() {
    return false
  },
  get visibilityState() {
    return 'visible'
  },
  get title() {
    return first('title')?.textContent.trim() ?? ''
  },
  set title(text) {
    const title = first('title') ?? this.head.appendChild(this.createElement('title'))
    title.textContent = text
  },
  get cookie() {
    return [...cookies.values()].join('; ')
  },
  set cookie(text) {
    cookies.set(`${text}`.split('=')[0].trim(), `${text}`.split(';')[0].trim())
  },

  getAnimations() {
    return require('animation').animationsOf((it) => it.isConnected)
  },
  hasFocus() {
    return true
  },
  createComment(text) {
    return new Comment(`${text}`)
  },
  createProcessingInstruction(target, data) {
    return createInstruction(`${target}`, `${data}`)
  },
  createDocumentFragment() {
    return new DocumentFragment()
  },
  importNode(node, deep) {
    return node.cloneNode(deep)
  },
  getElementsByName(name) {
    return liveQuery(this, `[name=${quoted(name)}]`, 'NodeList')
  },

  createElementNS(namespace, tag) {
    if (namespace === 'http://www.w3.org/2000/svg') return wrap(tree.createSVG(`${tag}`))
    if (namespace !== 'http://www.w3.org/1999/xhtml') host.notModelled(['page.unmodelled.namespace'])
    return require('document').Document.prototype.createElement.call(this, tag)
  },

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
  },

  // Whole elements and text can be written. The page's body takes them at the parser's place.
  write(...parts) {
    const markup = parts.join('')
    const holder = this.body ?? this.documentElement
    if (/<script/i.test(markup)) host.notModelled(['browser.unmodelled.written-script'])
    if (this.readyState !== 'loading') host.notModelled(['browser.unmodelled.late-write'])
    const parent = this.currentScript?.parentNode ?? holder
    parent.append(parse(holder, markup))
  },

  writeln(...parts) {
    this.write(...parts, '\n')
  },
}

module.exports = { OfDocument }
