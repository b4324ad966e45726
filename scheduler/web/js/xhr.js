const { defineInterface } = require('interface')
const { EventTarget, Event, defineEvent, dispatch } = require('event-target')
const { exception } = require('webidl')

const UNSENT = 0
const OPENED = 1
const HEADERS_RECEIVED = 2
const LOADING = 3
const DONE = 4
const ProgressEvent = defineEvent('ProgressEvent', { lengthComputable: false, loaded: 0, total: 0 })

class XMLHttpRequest extends EventTarget {
  responseType = ''
  timeout = 0
  withCredentials = false
  #state = UNSENT
  #url = ''
  #async = true
  #cancel = null // set while a request is on its way
  #reply = null

  get readyState() {
    return this.#state
  }
  get status() {
    return this.#reply ? 200 : 0
  }
  get statusText() {
    return this.#reply ? 'OK' : ''
  }
  get responseURL() {
    return this.#reply ? this.#url : ''
  }
  get responseText() {
    return this.#state >= LOADING ? (this.#reply?.body ?? '') : ''
  }

  get response() {
    if (this.responseType === '' || this.responseType === 'text') return this.responseText
    if (this.responseType !== 'json') host.notModelled(['browser.unmodelled.response-type', this.responseType])
    try {
      return this.#state === DONE ? (this.#reply.json ??= JSON.parse(this.responseText)) : null
    } catch {
      return null
    }
  }

  getResponseHeader(name) {
    return this.#reply?.headers[`${name}`.toLowerCase()] ?? null
  }
  getAllResponseHeaders() {
    return Object.entries(this.#reply?.headers ?? {})
      .map(([name, value]) => `${name}: ${value}\r\n`)
      .join('')
  }
  setRequestHeader() {
    this.#expectUnsent('setRequestHeader')
  }

  open(method, url, ...rest) {
    this.#stop()
    this.#url = new URL(url, host.origin()).href
    this.#async = rest.length === 0 || !!rest[0]
    if (this.#state !== OPENED) this.#enter(OPENED)
  }

  send() {
    this.#expectUnsent('send')
    if (!this.#async) return this.#receive(host.requestNow(this.#url), [DONE])
    const cancelRequest = host.request('XMLHttpRequest', this.#url, (reply) =>
      this.#receive(reply, [HEADERS_RECEIVED, LOADING, DONE]),
    )
    const cancelTimeout = this.timeout > 0 ? host.requestTimeout(() => this.#fail('timeout'), this.timeout) : null
    this.#cancel = () => {
      cancelRequest()
      cancelTimeout?.()
    }
    this.#progress('loadstart')
  }

  abort() {
    if (this.#cancel) this.#fail('abort')
    if (this.#state === DONE) {
      this.#stop()
      this.#state = UNSENT
    }
  }

  #expectUnsent(method) {
    if (this.#state !== OPENED || this.#cancel) {
      throw exception('InvalidStateError', method, 'XMLHttpRequest', "The object's state must be OPENED.")
    }
  }

  #stop() {
    this.#cancel?.()
    this.#cancel = this.#reply = null
  }

  #enter(state) {
    this.#state = state
    dispatch(this, new Event('readystatechange'))
  }

  #progress(type, loaded = 0) {
    dispatch(this, new ProgressEvent(type, { lengthComputable: loaded > 0, loaded, total: loaded }))
  }

  // Goes through the states, unless a listener aborts or reopens the request.
  #receive(reply, /** @type {number[]} */ [state, ...later]) {
    this.#reply = reply
    if (state === DONE) {
      this.#cancel?.()
      this.#cancel = null
      this.#enter(DONE)
      for (const type of ['load', 'loadend']) this.#progress(type, reply.body.length)
      return
    }
    this.#enter(state)
    if (state === LOADING && this.#reply === reply) this.#progress('progress', reply.body.length)
    host.nextPacket(() => this.#reply === reply && this.#receive(reply, later))
  }

  #fail(type) {
    this.#stop()
    this.#enter(DONE)
    this.#progress(type)
    this.#progress('loadend')
  }
}
defineInterface(XMLHttpRequest)

module.exports = { XMLHttpRequest, ProgressEvent }
