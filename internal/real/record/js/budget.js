'use strict'

/** Holds a kind of work to a share of the time, in milliseconds. A small program never meets it. */
class Budget {
  #free = 300
  #paidUntil = 0
  #share
  #credit

  /**
   * @param {number} share
   * @param {number} burst how much work can be done at once, after a rest
   */
  constructor(share, burst) {
    this.#share = share
    this.#credit = burst / share
  }

  /**
   * Urgent work has the first claim on the share.
   * @param {number} now
   * @param {boolean} urgent
   */
  allows(now, urgent) {
    return this.#paidUntil - now < (urgent ? 1.25 : 1) * this.#credit
  }

  /**
   * However much is spent, work is allowed again after a rest as long as the credit.
   * @param {number} from
   * @param {number} until
   */
  spend(from, until) {
    if (this.#free > 0) this.#free--
    else
      this.#paidUntil = Math.min(
        Math.max(this.#paidUntil, from) + (until - from) / this.#share,
        until + 2 * this.#credit,
      )
  }
}

module.exports = { Budget }
