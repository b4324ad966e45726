// Animations as things that take time. What they would look like is not modelled.

const { EventTarget, defineEvent, defineHandler, dispatch } = require('event-target')
const { defineInterface, domError } = require('interface')

// An animation starts with the frame that first shows it, which is this many milliseconds away on average.
const START_LAG = 8

/** @type {Set<Timeline>} Those that have not ended. */
const running = new Set()
/** @type {Set<string>} The types of event that the page has listened for. */
const heard = new Set()

const AnimationPlaybackEvent = defineEvent('AnimationPlaybackEvent', { currentTime: null, timelineTime: null })

/** @typedef {{ type: string, at: number, fire(): void, cancel?: () => void }} Cue */

/** The times at which one animation tells the page something. Each becomes a task only if someone could notice it. */
class Timeline {
  began = host.now()
  /** @type {Cue[]} */
  cues = []
  /** @type {Animation | undefined} */
  face
  /** @type {'running' | 'finished' | 'idle'} */
  state = 'running'

  /** @param {Element} element @param {number} delay @param {number} length From the end of the delay. */
  constructor(element, delay, length) {
    this.element = element
    this.delay = delay
    this.length = length
    running.add(this)
    this.cue('finished', delay + length, () => this.#resolveFinished())
  }

  /** How long it has been under way, apart from its delay. */
  get elapsed() {
    return Math.min(Math.max(host.now() - this.began - START_LAG - this.delay, 0), this.length)
  }
  get isOver() {
    return this.state !== 'running' || host.now() > this.began + START_LAG + this.delay + this.length
  }

  /**
   * @param {string} type
   * @param {number} offset From the start. Up to 0 is the next frame.
   * @param {() => void} fire
   */
  cue(type, offset, fire) {
    if (offset < Infinity) this.cues.push({ type, at: this.began + (offset > 0 ? offset + START_LAG : 0), fire })
  }

  /** Queues the cues that have come to matter. */
  schedule() {
    const now = host.now()
    this.cues = this.cues.filter(({ at, cancel }) => cancel || at + 2 * START_LAG >= now)
    for (const cue of this.cues) {
      const isOwn = /^(ready|finished|finish)$/.test(cue.type)
      if (cue.cancel || !(isOwn ? this.face : heard.has(cue.type))) continue
      const fire = () => {
        this.cues = this.cues.filter((other) => other !== cue)
        cue.fire()
      }
      cue.cancel = host.queueForFrame(cue.type, cue.at - now, fire, isOwn ? this.face : this.element)
    }
  }

  /** @param {'finished' | 'idle'} state */
  #stop(state) {
    for (const cue of this.cues.splice(0)) cue.cancel?.()
    this.state = state
    running.delete(this)
  }

  #resolveFinished() {
    this.state = 'finished'
    running.delete(this)
    this.finished.resolve(this.face)
  }

  /** @param {string} type */
  #tellFace(type) {
    if (this.face) host.queueForFrame(type, 0, () => dispatch(this.face, new AnimationPlaybackEvent(type)), this.face)
  }

  finish() {
    if (this.length === Infinity)
      throw domError('Cannot finish Animation with an infinite target effect end.', 'InvalidStateError')
    if (this.state === 'finished') return
    this.#stop('finished')
    this.ready.resolve(this.face)
    this.finished.resolve(this.face)
    this.#tellFace('finish')
  }

  cancel() {
    if (this.state === 'idle') return
    this.#stop('idle')
    for (const { promise, reject } of this.face ? [this.ready, this.finished] : []) {
      host.markHandled(promise)
      reject(domError('The user aborted a request.', 'AbortError'))
    }
    this.#tellFace('cancel')
  }

  /** Gives the Animation object, which makes its promises and events matter. */
  show() {
    if (this.face) return this.face
    this.face = new Animation(this)
    this.ready = Promise.withResolvers()
    this.finished = Promise.withResolvers()
    this.cue('ready', Number.MIN_VALUE, () => this.ready.resolve(this.face))
    if (this.elapsed > 0) this.ready.resolve(this.face)
    this.cue('finish', this.delay + this.length, () => dispatch(this.face, new AnimationPlaybackEvent('finish')))
    if (host.finishesBeforeEnd) this.cues.splice(1, 0, ...this.cues.splice(-1))
    for (const cue of this.cues) cue.cancel = void cue.cancel?.() // to queue them again, in this order
    this.schedule()
    return this.face
  }
}

class Animation extends EventTarget {
  #timeline
  id = ''

  /** @param {Timeline} timeline */
  constructor(timeline) {
    if (!(timeline instanceof Timeline)) host.notModelled('new Animation')
    super()
    this.#timeline = timeline
  }

  get playState() {
    return this.#timeline.state
  }
  get ready() {
    return this.#timeline.ready.promise
  }
  get finished() {
    return this.#timeline.finished.promise
  }
  finish() {
    if (this.#timeline.constructor !== Timeline) host.notModelled('CSSAnimation.finish')
    this.#timeline.finish()
  }
  cancel() {
    this.#timeline.cancel()
  }
}
defineHandler(Animation.prototype, 'finish')
defineHandler(Animation.prototype, 'cancel')
defineInterface(Animation)

/** @param {Element} element @param {any} options */
function animate(element, options) {
  const {
    duration = 0,
    delay = 0,
    endDelay = 0,
    iterations = 1,
    id = '',
  } = Object(options) === options ? options : { duration: options }
  const length = (duration === 'auto' ? 0 : duration) * iterations || 0
  if (!(duration >= 0 || duration === 'auto') || !(iterations >= 0)) {
    throw new TypeError(
      require('webidl').refusal('animate', 'Element', 'duration and iterations must be non-negative.'),
    )
  }
  return Object.assign(new Timeline(element, +delay, length + +endDelay).show(), { id })
}

/** @param {(element: Element) => boolean} isWanted */
function animationsOf(isWanted) {
  host.flushStyle()
  return [...running].filter((it) => !it.isOver && isWanted(it.element)).map((it) => it.show())
}

/** @param {string} type An event of CSS transitions or animations, which now has a listener. */
function hear(type) {
  heard.add(type)
  for (const timeline of running) timeline.schedule()
}

module.exports = { Animation, AnimationPlaybackEvent, Timeline, animate, animationsOf, hear, heard }
