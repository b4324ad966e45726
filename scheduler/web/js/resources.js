// Elements that set work going by being there: scripts, images and open details.

const { Event, dispatch, listenersOf } = require('event-target')
const { tree, watchers, wrap, idOf } = require('node')

/** @type {WeakMap<Element, boolean>} Whether a script is async without the attribute, once anything has said. */
const forcedAsync = new WeakMap()

/** @param {Element} script */
function startScript(script) {
  if (!tree.matches(idOf(script), ':unstarted')) return
  host.startScript(idOf(script), forcedAsync.get(script) === false && !script.hasAttribute('async'))
}

/** @type {WeakMap<Element, { complete: boolean }>} Each image's latest request. */
const requests = new WeakMap()
const knownImages = new Set()
// oxlint-disable-next-line no-control-regex -- these are the first bytes of binary formats
const pictureStart = /^(GIF8|\x89PNG|\xff\xd8\xff|RIFF|BM|\0\0\x01\0)/

function isPicture(url) {
  const [, kind, content] = /^data:([^,]*),([^]*)/.exec(url) ?? []
  if (kind?.startsWith('image/svg+xml')) return true
  return (
    !!kind?.endsWith(';base64') &&
    pictureStart.test(host.decode(new Uint8Array(host.encode(content, 'base64')), 'latin1'))
  )
}

// The event of an image that has come. evtui can tell it for a data: URL, and for a file that the site lacks.
function outcomeOf(image, src) {
  if (src === '' || src.startsWith('data:')) return isPicture(src) ? 'load' : 'error'
  const heard = listenersOf(image, 'load').length + listenersOf(image, 'error').length > 0
  if (src.includes('//') || host.siteHas(src.replace(/[?#].*/, ''))) {
    return heard ? host.notModelled(['browser.unmodelled.image-files']) : 'load'
  }
  if (heard) host.hint(['browser.advice.missing-image', src])
  return 'error'
}

/** @param {Element} image */
function loadImage(image) {
  const src = image.getAttribute('src')?.trim()
  const known = knownImages.has(src)
  const request = { complete: !src || known }
  requests.set(image, request)
  if (src === undefined) return
  const from = src === '' || src.startsWith('data:') ? 'url' : 'network'
  host.loadImage(known ? 'memory' : from, () => {
    if (requests.get(image) !== request) return
    const type = outcomeOf(image, src)
    request.complete = true
    if (type === 'load') knownImages.add(src)
    dispatch(image, new Event(type))
  })
}

/** @type {WeakMap<Element, { oldState: string } | null>} The toggle event that each details element has on its way. */
const toggles = new WeakMap()

/** @param {Element} details One that has just opened or closed. */
function queueToggle(details) {
  const [was, newState] = details.hasAttribute('open') ? ['closed', 'open'] : ['open', 'closed']
  const init = { oldState: toggles.get(details)?.oldState ?? was, newState }
  toggles.set(details, init)
  host.queueToggle(() => {
    if (toggles.get(details) !== init) return
    toggles.set(details, null)
    dispatch(details, new (require('ui-events').ToggleEvent)('toggle', init))
  })
}

const starters = 'script:unstarted, img[src], details[open]'
const startersIn = (id) => [...(tree.matches(id, starters) ? [id] : []), ...tree.query(id, starters, true)]

function start(element) {
  if (element.localName === 'img') {
    if (!requests.has(element)) loadImage(element)
  } else if (element.localName === 'details') {
    if (!toggles.has(element)) queueToggle(element)
  } else if (element.isConnected || host.runsRemovedScripts) startScript(element)
}

watchers.connected = (parent, nodes) => {
  const found = nodes.flatMap((node) => startersIn(idOf(node)))
  if (parent.localName === 'script') startScript(parent)
  found.map(wrap).forEach(start)
}

module.exports = {
  forcedAsync,
  startScript,
  loadImage,
  queueToggle,
  isComplete: (image) => requests.get(image)?.complete ?? true,
  /** @param {number} id A node whose content has just come from markup. */
  startWithin: (id) => startersIn(id).map(wrap).forEach(start),
}
