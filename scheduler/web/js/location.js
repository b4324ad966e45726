// The page's address, and navigation: to a hash, to code, or away.

const { defineInterface } = require('interface')

/** @typedef {{ url: Address, state: unknown }} Entry */

/** The tab's history, which begins with this page. */
const session = {
  /** @type {Entry[]} */
  entries: [{ url: new URL('/', host.origin()), state: null }],
  index: 0,
  get current() {
    return this.entries[this.index]
  },
  push(/** @type {Entry} */ entry) {
    this.entries.splice(++this.index, Infinity, entry)
  },
  replace(/** @type {Entry} */ entry) {
    this.entries[this.index] = entry
  },
}
const withoutHash = ({ href }) => href.split('#')[0]

function fire(name, type, init) {
  require('event-target').dispatch(globalThis, new (require('ui-events')[name])(type, init))
}

/** @param {Address} from Tells the page that it has come from there to the current entry. */
function arrive(from) {
  const { url, state } = session.current
  if (from.href !== url.href && withoutHash(from) === withoutHash(url)) {
    host.hashChanged(() => fire('HashChangeEvent', 'hashchange', { oldURL: from.href, newURL: url.href }))
  }
  require('pseudo-classes').setState('target', [document.getElementById(url.hash.slice(1))])
  fire('PopStateEvent', 'popstate', { state })
}

/** @param {number} delta */
function traverse(delta) {
  const { url } = session.current
  if (!session.entries[session.index + delta]) return
  session.index += delta
  arrive(url)
}

/**
 * @param {string} address
 * @param {Fact} advice What to say if it leaves the page.
 */
function navigate(address, advice = ['browser.advice.location-leaves'], replaces = false) {
  const { url } = session.current
  const next = new URL(address, url)
  if (next.protocol === 'javascript:') {
    const code = require('web-url').percentDecode(next.href.slice(next.protocol.length))
    host.followLink(() => host.runLinkCode(code))
  } else if (next.href.includes('#') && withoutHash(next) === withoutHash(url)) {
    session[replaces || next.href === url.href ? 'replace' : 'push']({ url: next, state: null })
    arrive(url)
  } else if (next.protocol.startsWith('http')) host.leavePage(advice)
}

/** @param {Element & { target?: string }} link One that has been clicked. */
function follow(link) {
  const address = link.getAttribute('href')
  if (link.hasAttribute('download') || link.target === '_blank' || !URL.canParse(address, location.href)) return
  const go = () => navigate(address, ['browser.advice.link-leaves'])
  if (!host.followsHashLinksLater || !address.startsWith('#')) go()
  else host.followLink(() => new URL(address, location.href).href !== location.href && go())
}

class Location {
  assign(address) {
    navigate(`${address}`)
  }
  replace(address) {
    navigate(`${address}`, undefined, true)
  }
  reload() {
    navigate(withoutHash(location))
  }
  toString() {
    return location.href
  }
}

/** @type {(part: string, value: unknown) => void} */
function setPart(part, value) {
  if (part === 'href') return navigate(`${value}`)
  const next = Object.assign(new URL(location.href), { [part]: part === 'hash' ? `${value}` || '#' : value })
  if (part !== 'hash' || next.hash !== location.hash) navigate(next.href)
}

const location = /** @type {Location & Address} */ (new Location())
for (const part of ['href', 'origin', 'protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash']) {
  Object.defineProperty(location, part, {
    enumerable: true,
    get: () => session.current.url[part],
    set(value) {
      setPart(part, value)
    },
  })
}
defineInterface(Location)
host.matchReal('location', location)

module.exports = { Location, location, follow, session, traverse }
