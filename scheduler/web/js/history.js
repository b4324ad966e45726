const { defineInterface, domError } = require('interface')
const { session, traverse } = require('location')

/** @type {number[]} How far each traversal on its way will go. */
const traversals = []

/** @type {(method: string, state: unknown, address: unknown) => import('location').Entry} */
function newEntry(method, state, address) {
  if (traversals.length > 0) host.notModelled(['page.unmodelled.crossed-traversal'])
  const { url } = session.current
  const entry = {
    state: structuredClone(state),
    url: address == null ? url : /** @type {Address} */ (URL.parse(`${address}`, url)),
  }
  if (entry.url?.origin === url.origin) return entry
  const why = `A history state object with URL '${entry.url ?? address}' cannot be created in a document with origin '${url.origin}'.`
  throw domError(require('webidl').refusal(method, 'History', why), 'SecurityError')
}

class History {
  scrollRestoration = 'auto'

  get length() {
    return session.entries.length
  }
  get state() {
    return session.current.state
  }
  /** @param {unknown} state @param {unknown} title @param {unknown} [address] */
  pushState(state, title, address = undefined) {
    session.push(newEntry('pushState', state, address))
  }
  /** @param {unknown} state @param {unknown} title @param {unknown} [address] */
  replaceState(state, title, address = undefined) {
    session.replace(newEntry('replaceState', state, address))
  }
  back() {
    this.go(-1)
  }
  forward() {
    this.go(1)
  }
  go(delta = 0) {
    delta = Math.trunc(delta) || 0
    if (delta === 0) return location.reload()
    if (traversals.some((other) => other * delta < 0)) host.notModelled(['page.unmodelled.crossed-traversal'])
    traversals.push(delta)
    host.traverseHistory(() => traverse(traversals.shift()))
  }
}
defineInterface(History)

module.exports = { History, history: new History() }
