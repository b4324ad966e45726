// CSS transitions and animations: when a change of style starts or cancels one, and its events.

const { Timeline, hear, heard } = require('animation')
const { Style, boxes, eased, isTime, milliseconds } = require('css-timing')
const { defineEvent, dispatch } = require('event-target')
const { tree, wrap } = require('node')

const TransitionEvent = defineEvent('TransitionEvent', { propertyName: '', elapsedTime: 0, pseudoElement: '' })
const AnimationEvent = defineEvent('AnimationEvent', { animationName: '', elapsedTime: 0, pseudoElement: '' })

/** @typedef {InstanceType<typeof Style>} Declared */
/** @typedef {ReturnType<Declared['layers']>[0]} Layer */

class CSSTimeline extends Timeline {
  /** @param {Element} element @param {'transition' | 'animation'} kind @param {string} name @param {number} delay @param {number} length */
  constructor(element, kind, name, delay, length) {
    super(element, delay, length)
    this.kind = kind
    this.name = name
    const skipped = Math.min(Math.max(-delay, 0), length)
    if (kind === 'transition') this.announce('run', 0, skipped)
    this.announce('start', delay, skipped)
    this.announce('end', delay + length, length)
  }

  /** @type {(stage: string, offset: number, elapsed: number, then?: () => void) => void} */
  announce(stage, offset, elapsed, then) {
    const Class = this.kind === 'transition' ? TransitionEvent : AnimationEvent
    const init = { bubbles: true, propertyName: this.name, animationName: this.name, elapsedTime: elapsed / 1000 }
    this.cue(this.kind + stage, offset, () => {
      then?.()
      dispatch(this.element, new Class(this.kind + stage, init))
    })
  }

  cancel() {
    if (this.isOver) return
    const { elapsed } = this
    super.cancel()
    this.began = host.now()
    this.announce('cancel', 0, elapsed)
    this.schedule()
  }
}

class Transition extends CSSTimeline {
  /**
   * @param {Element} element
   * @param {string} name
   * @param {Layer} layer
   * @param {{ from: string, to: string, share: number }} way `share` is less than 1 for the way back from an unfinished one.
   */
  constructor(element, name, layer, way) {
    super(
      element,
      'transition',
      name,
      layer.delay < 0 ? layer.delay * way.share : layer.delay,
      layer.duration * way.share,
    )
    this.way = way
    this.easing = layer.read('timing-function')
  }

  get shareOfWayBack() {
    const { share } = this.way
    return Math.min(Math.abs(eased(this.easing, this.elapsed / this.length || 0) * share + 1 - share), 1)
  }
}

class KeyframeAnimation extends CSSTimeline {
  /** @param {Element} element @param {Layer} layer */
  constructor(element, { name, delay, duration, read }) {
    const count = Number(read('iteration-count').replace('infinite', 'Infinity'))
    super(element, 'animation', name, delay, duration * count || 0)
    this.duration = duration
  }

  schedule() {
    const hasNext = this.cues.some(({ type }) => type === 'animationiteration')
    if (!hasNext && this.state === 'running' && heard.has('animationiteration')) {
      const next = Math.max(this.repeated + 1 || 1, Math.ceil(this.elapsed / this.duration))
      const repeat = () => ((this.repeated = next), this.schedule())
      if (next * this.duration < this.length)
        this.announce('iteration', this.delay + next * this.duration, next * this.duration, repeat)
    }
    super.schedule()
  }
}

/** @type {WeakMap<Element, { style: Declared, transitions: Map<string, Transition>, animations: Map<string, KeyframeAnimation> }>} */
const motions = new WeakMap()

const blends =
  /^(opacity|visibility|transform|translate|rotate|scale|filter|fill|stroke|z-index|flex-(grow|shrink|basis)|font-(size|weight)|line-height|letter-spacing|(min-|max-)?(width|height)|top|right|bottom|left|(margin|padding)-(top|right|bottom|left)|(.*-)?color|.*-(shadow|radius|width|offset|dashoffset))$/
const jumps =
  /^(--|transition|animation|display|position|content|cursor|pointer-events|overflow|text-align|font-(family|style)|will-change|user-select|white-space|box-sizing|float|flex-(direction|wrap)|align-|justify-)/

/** @type {(kind: string, what: string) => void} Stops the run, unless nobody would notice. */
function refuse(kind, what) {
  if ([...heard].some((type) => type.startsWith(kind))) host.notModelled(['page.unmodelled.motion', kind, what])
}

/** @type {(element: Element, before: Declared, after: Declared) => void} */
function updateTransitions(element, before, after) {
  const { transitions } = motions.get(element)
  const layers = after.layers('transition').reverse()
  for (const name of [...new Set([...before.values.keys(), ...after.values.keys()])].sort()) {
    const [from, to] = [before.valueOf(name), after.valueOf(name)]
    const layer = layers.find(
      (it) => it.name === 'all' || it.name === name || boxes[it.name]?.includes(name) || name.startsWith(`${it.name}-`),
    )
    const old = transitions.get(name)
    if (from === to && layer) continue
    const share = old?.isOver === false && old.way.from === to ? old.shareOfWayBack : 1
    old?.cancel()
    if (!layer || layer.duration + layer.delay <= 0 || from === to) continue
    if (jumps.test(name) && layer.read('behavior') === 'normal') continue
    if (
      !blends.test(name) ||
      /var\(|inherit|initial|unset|currentcolor/i.test(from + to) ||
      Number.isNaN(layer.duration)
    ) {
      refuse('transition', name)
    } else if (
      ![from, to].some((it) => /^(|auto|normal|.*-content)$/.test(it) || (it === 'none' && name.startsWith('max-')))
    ) {
      transitions.set(name, new Transition(element, name, layer, { from, to, share }))
      transitions.get(name).schedule()
    }
  }
  if (layers.some((it) => it.name.includes('var('))) refuse('transition', 'var()')
}

/** @type {(element: Element, after: Declared) => void} */
function updateAnimations(element, after) {
  const { animations } = motions.get(element)
  const layers = after.layers('animation')
  for (const [name, animation] of animations) {
    if (layers.some((it) => it.name === name)) continue
    animation.cancel()
    animations.delete(name)
  }
  const declared = [
    ...tree
      .sheets()
      .join('')
      .matchAll(/@(?:-webkit-)?keyframes\s+([\w-]+)/g),
  ].map(([, name]) => name)
  for (const layer of layers) {
    if (layer.name.includes('var(') || Number.isNaN(layer.duration + layer.delay)) refuse('animation', 'var()')
    else if (layer.read('play-state') === 'paused') refuse('animation', 'animation-play-state')
    else if (declared.includes(layer.name) && !animations.has(layer.name)) {
      animations.set(layer.name, new KeyframeAnimation(element, layer))
      animations.get(layer.name).schedule()
    }
  }
}

/**
 * Hears of an element whose declarations have changed. They are null while it is not rendered.
 * @param {number} id
 * @param {string | null | undefined} before Undefined if they are not known.
 * @param {string | null} after
 */
function restyled(id, before, after) {
  const element = wrap(id)
  const style = new Style(after ?? '')
  motions.set(element, { transitions: new Map(), animations: new Map(), ...motions.get(element), style })
  if (after === null) for (const transition of motions.get(element).transitions.values()) transition.cancel()
  else if (typeof before === 'string') updateTransitions(element, new Style(before), style)
  else if (before === undefined && after.includes('transition') && tree.matches(id, ':restyled'))
    refuse('transition', 'style')
  updateAnimations(element, style)
}

/** @param {string} type An event of transitions or animations, for which the page has begun to listen. */
function watch(type) {
  hear(type)
  host.watchStyle()
}

/** Stops the run if the page listens for a kind of motion that it may declare where evtui does not look. */
function checkUnread() {
  const isRestyled = tree.query(1, ':restyled', false).length > 0
  for (const type of heard) {
    const kind = type.startsWith('animation') ? 'animation' : 'transition'
    if ((kind === 'animation' || isRestyled) && require('style').mayBeUnread(kind))
      host.notModelled(['browser.unmodelled.event', type])
  }
}

/** Gives what a computed style says of a longhand of `transition` or `animation`, unless that would be a guess. */
function computedTiming(/** @type {Element} */ element, /** @type {string} */ name) {
  const parts = (motions.get(element)?.style ?? new Style('')).list(name)
  if (parts.some((part) => part.includes('var('))) return undefined
  return parts.map((part) => (isTime(part) ? `${milliseconds(part) / 1000}s` : part)).join(', ')
}

/** Tells whether a property's value may be on its way from one to another. */
function isMoving(/** @type {Element} */ element, /** @type {string} */ name) {
  const { transitions, animations } = motions.get(element) ?? {}
  const holds = (/** @type {KeyframeAnimation} */ it) => it.state !== 'idle'
  return (
    transitions?.get(name)?.isOver === false || (blends.test(name) && [...(animations?.values() ?? [])].some(holds))
  )
}

module.exports = { AnimationEvent, TransitionEvent, checkUnread, computedTiming, isMoving, restyled, watch }
