// A Worker, as the thread that starts it sees it, and what both sides do with messages. workers.go runs it.

const { defineInterface, expectArguments } = require('interface')
const { ownEvent } = require('event')
const { EventTarget, Event, ErrorEvent, MessageEvent, defineHandler, dispatch } = require('event-target')
const { revive, send } = require('links')
const { messageInit } = require('messaging')

/** @type {(url: unknown) => ScriptPlace} */
function locate(url) {
  const src = `${url}`
  const code = src.startsWith('blob:') ? require('object-urls').textAt(src) : undefined
  return code === undefined ? { src: src.replace(/^blob:.*\//, '') } : { code }
}

/** @type {(side: WorkerSide, target: object) => void} Has the other side's messages dispatched at a target. */
function listen(side, target) {
  host.attachLink(side.link, (items, sent) => {
    if (items) side.queue(() => dispatch(target, ownEvent(MessageEvent, 'message', revive(items))), sent)
  })
}

/** @type {(side: WorkerSide, given: unknown[]) => void} */
function post(side, given) {
  expectArguments(given, 'message')
  send(side.link, messageInit(given[0], given[1]))
}

class Worker extends EventTarget {
  #side

  /**
   * @param {unknown} url
   * @param {{ type?: string, name?: string }} [options]
   */
  constructor(url, options = undefined) {
    expectArguments(arguments, 'scriptURL')
    const { type = 'classic', name = '' } = options ?? {}
    if (type !== 'classic' && type !== 'module') {
      throw new TypeError(`Failed to construct 'Worker': '${type}' is not a valid enum value of type WorkerType.`)
    }
    super()
    this.#side = host.spawn(locate(url), type === 'module', `${name}`, (message, lineno, colno) => {
      const init = { cancelable: true, error: null, message, filename: `${url}`, lineno, colno }
      return dispatch(this, message === undefined ? new Event('error') : new ErrorEvent('error', init))
    })
    listen(this.#side, this)
  }

  /** @param {unknown[]} given */
  postMessage(...given) {
    post(this.#side, given)
  }

  terminate() {
    this.#side.terminate()
    host.closeLink(this.#side.link)
  }
}
defineInterface(Worker)
for (const type of ['message', 'messageerror', 'error']) defineHandler(Worker.prototype, type)

module.exports = { Worker, listen, locate, post }
