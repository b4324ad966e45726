// The observers that the rendering step serves.

const { ErrorEvent, dispatch } = require('event-target')
const { expectFunction, record } = require('webidl')
const { isShown, rectOf } = require('layout')

// Each observer's callback, and what it last reported for each of its elements, in order of creation.
const resizeObservers = new Map()
const intersectionObservers = new Map()

function observerClass(name, registry) {
  return {
    [name]: class {
      constructor(callback) {
        expectFunction(callback, '', name)
        registry.set(this, { callback, label: host.label(name, callback), reported: new Map() })
      }

      observe(element) {
        if (element?.nodeType !== 1) {
          throw require('webidl').wrongType('observe', name, 'Element', element)
        }
        if (!registry.get(this).reported.has(element)) registry.get(this).reported.set(element, undefined)
        host.observeLayout()
      }

      unobserve(element) {
        registry.get(this).reported.delete(element)
      }
      disconnect() {
        registry.get(this).reported.clear()
      }
      takeRecords() {
        return []
      }
    },
  }[name]
}

// For each observer, the elements whose `read` value is not the one last reported.
function changes(registry, read) {
  return [...registry]
    .map(([observer, state]) => ({
      observer,
      ...state,
      elements: [...state.reported.keys()].filter((it) => read(it) !== state.reported.get(it)),
    }))
    .filter(({ elements }) => elements.length > 0)
}

const sizeOf = (element) => `${rectOf(element).width}x${rectOf(element).height}`
const depthOf = (node) => (node ? 1 + depthOf(node.parentNode) : 0)

function resizeEntry(target) {
  const contentRect = rectOf(target)
  const box = [{ inlineSize: contentRect.width, blockSize: contentRect.height }]
  return record('ResizeObserverEntry', { target, contentRect, contentBoxSize: box, borderBoxSize: box })
}

// Reports the new sizes of elements deeper than `floor`, and gives the least depth among them, or Infinity.
function deliverResizesBelow(floor) {
  let shallowest = Infinity
  for (const { observer, callback, label, reported, elements } of changes(resizeObservers, sizeOf)) {
    const due = elements.filter((it) => reported.has(it) && depthOf(it) > floor)
    for (const element of due) {
      reported.set(element, sizeOf(element))
      shallowest = Math.min(shallowest, depthOf(element))
    }
    if (due.length > 0) host.runResizeObserver(() => callback.call(observer, due.map(resizeEntry), observer), label)
  }
  return shallowest
}

// Reports new sizes. Sizes that the callbacks change are reported in the same frame only for deeper elements.
function deliverResizes() {
  let floor = 0
  while (floor < Infinity) floor = deliverResizesBelow(floor)
  if (changes(resizeObservers, sizeOf).length === 0) return
  host.observeLayout()
  const message = 'ResizeObserver loop completed with undelivered notifications.'
  host.reportResizeLoop(() => dispatch(globalThis, new ErrorEvent('error', { message, error: null })))
}

// Queues a task for each observer with an element that came or went. Every element that is shown counts as in view.
function queueIntersections() {
  for (const { observer, callback, label, reported, elements } of changes(intersectionObservers, isShown)) {
    const entries = elements.map((target) => {
      const isIntersecting = isShown(target)
      reported.set(target, isIntersecting)
      return record('IntersectionObserverEntry', {
        target,
        isIntersecting,
        intersectionRatio: isIntersecting ? 1 : 0,
        boundingClientRect: rectOf(target),
        time: host.now(),
      })
    })
    host.queueIntersection(() => callback.call(observer, entries, observer), label)
  }
}

module.exports = {
  ResizeObserver: observerClass('ResizeObserver', resizeObservers),
  IntersectionObserver: observerClass('IntersectionObserver', intersectionObservers),
  deliverResizes,
  queueIntersections,
}
