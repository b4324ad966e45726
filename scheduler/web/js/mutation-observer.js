const { defineInterface } = require('interface')
const { fixedList } = require('collections')
const { refusal, wrongType, expectFunction } = require('webidl')
const { watchers, idOf } = require('node')

const registrations = new Map() // node -> observer's state -> options
const pending = new Set() // the states that have records
let microtaskQueued = false
let created = 0

class MutationRecord {
  constructor(
    type,
    target,
    { addedNodes = [], removedNodes = [], previousSibling = null, nextSibling = null, attributeName = null },
    oldValue,
  ) {
    Object.assign(this, {
      type,
      target,
      addedNodes: fixedList(addedNodes),
      removedNodes: fixedList(removedNodes),
      previousSibling,
      nextSibling,
      attributeName,
      attributeNamespace: null,
      oldValue,
    })
  }
}

/**
 * @typedef {'attributes' | 'attributeOldValue' | 'characterData' | 'characterDataOldValue' | 'childList' | 'subtree'} Flag
 * @typedef {Partial<Record<Flag, boolean>> & { attributeFilter?: string[] }} ObserverOptions
 */

class MutationObserver {
  #state

  constructor(callback) {
    expectFunction(callback, '', 'MutationObserver')
    const label = host.label('MutationObserver', callback)
    this.#state = { observer: this, callback, label, order: created++, records: [], targets: new Set() }
  }

  observe(target, /** @type {ObserverOptions} */ init = {}) {
    const refuse = (why, tersely) => new TypeError(refusal('observe', 'MutationObserver', why, tersely))
    if (!idOf(target)) throw wrongType('observe', 'MutationObserver', 'Node', target)
    const options = { ...init }
    options.attributes ??= init.attributeOldValue !== undefined || init.attributeFilter !== undefined
    options.characterData ??= init.characterDataOldValue !== undefined
    if (!options.attributes && !options.characterData && !options.childList) {
      throw refuse(
        "The options object must set at least one of 'attributes', 'characterData', or 'childList' to true.",
        "One of 'childList', 'attributes', 'characterData' must not be false.",
      )
    }
    if (!options.attributes && (init.attributeOldValue || init.attributeFilter)) {
      throw refuse("The options object may only ask about attributes when 'attributes' is true or not present.")
    }
    if (!options.characterData && init.characterDataOldValue) {
      throw refuse(
        "The options object may only set 'characterDataOldValue' to true when 'characterData' is true or not present.",
      )
    }
    if (!registrations.has(target)) registrations.set(target, new Map())
    registrations.get(target).set(this.#state, options)
    this.#state.targets.add(target)
  }

  disconnect() {
    for (const target of this.#state.targets) registrations.get(target).delete(this.#state)
    this.#state.targets.clear()
    this.takeRecords()
  }

  takeRecords() {
    return this.#state.records.splice(0)
  }
}
defineInterface(MutationRecord)
defineInterface(MutationObserver)

// A node removed from an observed subtree stays observed until the observer is next called.
let transient = new Map()

function wants(options, type, details) {
  return options[type] && (type !== 'attributes' || (options.attributeFilter?.includes(details.attributeName) ?? true))
}

function wantsOldValue(options, type) {
  if (type === 'attributes') return options.attributeOldValue
  return type === 'characterData' && options.characterDataOldValue
}

function keepObserving(removedNodes, state, options) {
  for (const node of removedNodes) transient.set(node, [...(transient.get(node) ?? []), [state, options]])
}

const observersOf = (node) => [...(registrations.get(node) ?? []), ...(transient.get(node) ?? [])]

watchers.record = (type, target, details) => {
  const interested = new Map() // observer's state -> the old value to tell it
  for (let node = target; node; node = node.parentNode) {
    for (const [state, options] of observersOf(node)) {
      if (options.subtree) keepObserving(details.removedNodes ?? [], state, options)
      const covers = node === target || options.subtree
      if (!covers || state.targets.size === 0 || !wants(options, type, details)) continue
      interested.set(state, wantsOldValue(options, type) ? details.oldValue : (interested.get(state) ?? null))
    }
  }
  for (const [state, oldValue] of interested) {
    state.records.push(new MutationRecord(type, target, details, oldValue))
    pending.add(state)
    if (!microtaskQueued) host.queueMutationMicrotask(notify, state.label)
    microtaskQueued = true
  }
}

// One microtask calls every observer that still has records, oldest observer first.
function notify() {
  const states = [...pending].sort((a, b) => a.order - b.order)
  microtaskQueued = false
  pending.clear()
  transient = new Map()
  for (const { observer, callback, records } of states) {
    if (records.length > 0) host.invoke(() => callback.call(observer, records.splice(0), observer))
  }
}

module.exports = { MutationObserver, MutationRecord }
