const { streamError } = require('stream/base')

/** @type {(finisher: Finisher, isCertain: boolean) => void} A tick, named for the pane that shows it. */
function emitFinish(finisher, isCertain) {
  finisher.stepsUnderWay--
  if (isCertain || finisher.isDue) finisher.finish()
}

// Takes a writable stream that has been ended through _final, 'prefinish' and 'finish'.
class Finisher {
  /** @type {Listener[]} The callbacks that were given to end. */
  waiting = []
  stepsUnderWay = 0
  calledFinal = false
  emittedPrefinish = false

  /** @param {import('stream/write-side')} side */
  constructor(side) {
    this.side = side
  }

  /** Whether all is written, and nothing has broken the stream. */
  get isDue() {
    const { side } = this
    if (!side.ending || side.finished || !side.constructed || !side.isIdle) return false
    return !(side.destroyed || side.errored || side.errorEmitted || side.closeEmitted)
  }

  /** @param {boolean} inTick Whether 'finish' must wait for a tick. */
  advance(inTick) {
    if (!this.isDue) return
    this.begin()
    if (this.side.pendingcb !== 0) return
    if (inTick) this.#finishInTick(false)
    else if (this.isDue) this.finish()
  }

  /** Does what comes before 'finish', unless that has been done. */
  begin() {
    if (this.calledFinal || this.emittedPrefinish) return
    this.calledFinal = typeof this.side.stream._final === 'function' && !this.side.destroyed
    if (!this.calledFinal) return this.emitPrefinish()
    this.stepsUnderWay++
    this.runFinal()
  }

  runFinal() {
    const { side } = this
    let answers = 0
    const answer = (/** @type {unknown} */ error) =>
      answers++ === 0 ? this.#afterFinal(error) : side.fail(error ?? streamError('ERR_MULTIPLE_CALLBACK'))
    side.sync = true
    try {
      side.stream._final(answer)
    } catch (error) {
      answer(error)
    }
    side.sync = false
  }

  /** @param {unknown} error */
  #afterFinal(error) {
    this.stepsUnderWay--
    if (error) {
      this.tellWaiting(() => error)
      return this.side.fail(error, this.side.sync)
    }
    if (!this.isDue) return
    this.emitPrefinish()
    this.#finishInTick(true)
  }

  /** @param {boolean} isCertain Whether it finishes even if the stream breaks meanwhile. */
  #finishInTick(isCertain) {
    this.stepsUnderWay++
    host.nextTick(emitFinish, this, isCertain)
  }

  emitPrefinish() {
    this.emittedPrefinish = true
    this.side.stream.emit('prefinish')
  }

  finish() {
    const { side } = this
    const read = side.stream._readableState
    side.finished = true
    this.tellWaiting(() => null)
    side.stream.emit('finish')
    if (side.autoDestroy && (!read || read.endEmitted || read.disabled)) side.stream.destroy()
  }

  /** @param {() => unknown} outcome */
  tellWaiting(outcome) {
    for (const callback of this.waiting.splice(0)) callback(outcome())
  }
}

module.exports = Finisher
