const { HTMLElement } = require('html-element')

class Anchor extends HTMLElement {}

for (const part of ['href', 'origin', 'protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash']) {
  Object.defineProperty(Anchor.prototype, part, {
    configurable: true,
    get() {
      const address = this.getAttribute('href')
      const url = address === null ? null : URL.parse(address, location.href)
      return url?.[part] ?? { href: address, protocol: ':' }[part] ?? ''
    },
    set(value) {
      const url = part === 'href' ? value : URL.parse(this.href)
      if (part === 'href' || url) this.setAttribute('href', url === value ? url : Object.assign(url, { [part]: value }))
    },
  })
}

module.exports = { classes: { Anchor } }
