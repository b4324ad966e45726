// The page's address, and navigation: to a hash, to code, or away.

const { defineInterface } = require('interface')

let url = new URL('/', host.origin())
const withoutHash = ({ href }) => href.split('#')[0]

function fire(name, type, init) {
  require('event-target').dispatch(globalThis, new (require('ui-events')[name])(type, init))
}

function moveToHash(next) {
  const urls = { oldURL: url.href, newURL: next.href }
  url = next
  if (urls.oldURL !== urls.newURL) host.hashChanged(() => fire('HashChangeEvent', 'hashchange', urls))
  require('pseudo-classes').setState('target', [document.getElementById(url.hash.slice(1))])
  fire('PopStateEvent', 'popstate')
}

/**
 * @param {string} address
 * @param {Fact} advice What to say if it leaves the page.
 */
function navigate(address, advice = ['browser.advice.location-leaves']) {
  const next = new URL(address, url)
  if (next.protocol === 'javascript:') {
    const code = require('web-url').percentDecode(next.href.slice(next.protocol.length))
    host.followLink(() => host.runLinkCode(code))
  } else if (next.href.includes('#') && withoutHash(next) === withoutHash(url)) moveToHash(next)
  else if (next.protocol.startsWith('http')) host.leavePage(advice)
}

/** @param {Element & { target?: string }} link One that has been clicked. */
function follow(link) {
  const address = link.getAttribute('href')
  if (link.hasAttribute('download') || link.target === '_blank' || !URL.canParse(address, url)) return
  const go = () => navigate(address, ['browser.advice.link-leaves'])
  if (!host.followsHashLinksLater || !address.startsWith('#')) go()
  else host.followLink(() => new URL(address, url).href !== url.href && go())
}

class Location {
  assign(address) {
    navigate(`${address}`)
  }
  replace(address) {
    navigate(`${address}`)
  }
  reload() {
    navigate(withoutHash(url))
  }
  toString() {
    return url.href
  }
}

/** @type {(part: string, value: unknown) => void} */
function setPart(part, value) {
  if (part === 'href') return navigate(`${value}`)
  const next = Object.assign(new URL(url), { [part]: part === 'hash' ? `${value}` || '#' : value })
  if (part !== 'hash' || next.hash !== url.hash) navigate(next.href)
}

const location = new Location()
for (const part of ['href', 'origin', 'protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash']) {
  Object.defineProperty(location, part, {
    enumerable: true,
    get: () => url[part],
    set(value) {
      setPart(part, value)
    },
  })
}
defineInterface(Location)
host.matchReal('location', location)

module.exports = { Location, location, follow }
