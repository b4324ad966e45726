// How classes of nodes get the members that they share, and those that are compiled only when one is used.

const { tree, wrap, idOf } = require('node')

function mixIn(Class, ...mixins) {
  for (const mixin of mixins) Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(mixin))
}

// Passes on an answer of the tree, which is null for a selector that is not valid.
const checked = (answer, selector, method, node) =>
  answer ?? require('node-changes').refuseSelector(selector, method, node)

const quoted = (text) => JSON.stringify(`${text}`)

/** @satisfies {ThisType<ParentNodeInstance>} */
const ParentNode = {
  querySelector(selector) {
    const [id] = checked(tree.query(idOf(this), `${selector}`, false), selector, 'querySelector', this)
    if (!id) host.foundNothing(['browser.query.call', 'querySelector', quoted(selector)])
    return wrap(id ?? 0)
  },
}

/**
 * Gives a class some members of an object that a file exports. The file is loaded when the first is used.
 * @type {(Class: Function, file: string, exported: string, names: string) => void}
 */
function defer({ prototype }, file, exported, names) {
  /** @param {string} name */
  const load = (name) =>
    Object.defineProperty(prototype, name, Object.getOwnPropertyDescriptor(require(file)[exported], name))
  for (const name of names.split(' ')) {
    Object.defineProperty(prototype, name, {
      configurable: true,
      get() {
        return Reflect.get(load(name), name, this)
      },
      set(value) {
        Reflect.set(load(name), name, value, this)
      },
    })
  }
}

/** @param {Function} Class */
function deferParent(Class) {
  defer(Class, 'node-changes', 'Parent', 'children childElementCount firstElementChild lastElementChild append prepend')
  defer(Class, 'node-changes', 'Parent', 'replaceChildren querySelectorAll getElementsByTagName getElementsByClassName')
}

/** @param {Function} Class */
const deferChild = (Class) =>
  defer(Class, 'node-changes', 'Child', 'nextElementSibling previousElementSibling remove before after replaceWith')

module.exports = { ParentNode, checked, defer, deferChild, deferParent, mixIn, quoted }
