// CSS transitions and animations are not modelled. This stops a run in which one may have started and is listened for.

const { listenersOf } = require('event-target')
const { isShown } = require('layout')
const { mayMove } = require('style')

/** @type {Map<object, Set<string>>} */
const listening = new Map()

/**
 * @param {object} target
 * @param {string} type An event of transitions or of animations.
 */
function watch(target, type) {
  listening.set(target, (listening.get(target) ?? new Set()).add(type))
  host.pageChanged()
}

// Each frame calls this.
function stopAtFirstMotion() {
  for (const [target, types] of listening) {
    const root = /** @type {Element | typeof document} */ (target === globalThis ? document : target)
    for (const type of types) {
      if (listenersOf(target, type).length === 0) continue
      const kind = /animation/i.test(type) ? 'animation' : 'transition'
      const elements = [...(root === document ? [] : [root]), ...root.querySelectorAll('*')]
      if (elements.some((it) => mayMove(it, kind) && isShown(it))) host.notModelled(['browser.unmodelled.event', type])
    }
  }
}

module.exports = { watch, stopAtFirstMotion }
