// A Worker, as the thread that starts it sees it. workers.go runs it.

const EventEmitter = require('events')
const { EventTarget } = require('event-target')
const { badType, badValue, checkType, codedError } = require('errors')
const { flatten, portOn, revive } = require('links')
const { transferListOf } = require('message-port')
const { endOf, serialize } = require('ports')

/** @type {Map<unknown, unknown>} */
let environment

/** @type {(file: unknown, isCode: unknown) => { path?: string, code?: string, url?: string }} */
function scriptOf(file, isCode) {
  if (isCode) {
    if (typeof file === 'string') return { code: file }
    throw badValue('options.eval', isCode, "must be false when 'filename' is not a string")
  }
  if (file instanceof URL)
    return file.protocol === 'data:' ? { url: file.href } : { path: require('url').fileURLToPath(file) }
  if (typeof file !== 'string') throw badType('filename', 'of type string or an instance of URL', file)
  if (/^(\/|\.\.?[/\\])/.test(file)) return { path: require('path').resolve(file) }
  const wrap = /^(file:\/\/|data:text\/javascript)/.exec(file)
  throw codedError(
    TypeError,
    'ERR_WORKER_PATH',
    "The worker script or module filename must be an absolute path or a relative path starting with './' or '../'." +
      `${wrap ? ` Wrap ${wrap[0].startsWith('file') ? 'file://' : 'data:'} URLs with \`new URL\`.` : ''} Received "${file}"`,
  )
}

/** @type {(thrown: any) => unknown} Undoes `describe` in inside.js. */
function errorOf({ error, fields, hidden, value }) {
  if (!error) return value
  for (const key in hidden)
    Object.defineProperty(error, key, { value: hidden[key], writable: true, configurable: true })
  return Object.assign(error, fields)
}

class Worker extends EventEmitter {
  /** @type {WorkerThread | null} Null once it has exited. */
  #thread
  #port
  #name
  #referenced = true
  /** @type {any[]} By descriptor, once the program has asked for one. */
  #streams = []
  /** @type {unknown[]} By descriptor: whether the program takes that output for itself. */
  #keeps

  /**
   * @param {unknown} file
   * @param {Record<string, any>} [options]
   */
  constructor(file, options = {}) {
    super()
    checkType(options, 'options', 'object')
    if (options.argv !== undefined && !Array.isArray(options.argv)) {
      throw badType('options.argv', 'an instance of Array', options.argv)
    }
    const script = scriptOf(file, options.eval)
    if (options.stdin) host.notModelled(['thread.unmodelled.option', 'stdin'])
    if (options.execArgv?.length) host.notModelled(['thread.unmodelled.option', 'execArgv'])
    if (options.resourceLimits?.maxOldGenerationSizeMb) host.hint(['thread.advice.resource-limits'])
    this.#name = options.name ? checkType(options.name, 'options.name', 'string').trim() : 'WorkerThread'
    this.#keeps = [false, options.stdout, options.stderr]
    const start = {
      workerData: options.workerData,
      threadName: this.#name,
      environment,
      env: Object.entries(options.env ?? process.env).map(([name, value]) => [name, `${value}`]),
      argv: [script.path ?? '[worker eval]', ...(options.argv ?? []).map(String)],
    }
    this.#thread = host.threads.spawn(this, script, flatten(serialize(start, transferListOf(options.transferList))), {
      online: () => this.emit('online'),
      output: (fd, text) => this.#output(fd, text),
      error: (items) => this.emit('error', errorOf(revive(items).data)),
      exit: (code) => this.#exit(code),
    })
    this.#port = portOn(this.#thread.link, false)
    this.#thread.adopt(endOf(this.#port).id)
    EventTarget.prototype.addEventListener.call(this.#port, 'message', ({ data }) => this.emit('message', data))
    // Messages wait while nothing listens. A listener keeps the process alive, even after unref.
    this.on('newListener', (event) => {
      if (event === 'online') this.#thread?.expectOnline()
      if (event !== 'message' || this.listenerCount(event) > 0) return
      this.#port.start()
      this.#thread?.hold(true)
    })
    this.on('removeListener', (event) => {
      if (event !== 'message' || this.listenerCount(event) > 0) return
      host.stopPort(endOf(this.#port).id)
      this.#thread?.hold(this.#referenced)
    })
    if (process.listenerCount('worker') > 0) {
      host.nextTick(() => process.emit('worker', this))
    }
  }

  /** @type {(fd: number, text: string) => void} */
  #output(fd, text) {
    if (this.#keeps[fd] || this.#streams[fd]) this.#stream(fd).push(text)
    if (!this.#keeps[fd]) process[fd === 1 ? 'stdout' : 'stderr'].write(text)
  }

  /** @type {(fd: number) => any} */
  #stream(fd) {
    return (this.#streams[fd] ??= new (require('stream/readable').Readable)({ read() {} }))
  }

  /** @type {(code: number) => void} */
  #exit(code) {
    this.#thread = null
    for (const stream of this.#streams) stream?.push(null)
    this.emit('exit', code)
    this.removeAllListeners()
  }

  /** @param {unknown[]} given */
  postMessage(...given) {
    if (this.#thread) this.#port.postMessage(...given)
  }

  terminate() {
    if (!this.#thread) return Promise.resolve()
    this.ref()
    this.#thread.terminate()
    return new Promise((resolve) => this.once('exit', resolve))
  }

  async [Symbol.asyncDispose]() {
    await this.terminate()
  }

  ref() {
    this.#thread?.hold((this.#referenced = true))
  }
  unref() {
    this.#thread?.hold((this.#referenced = false))
  }

  get threadId() {
    return this.#thread?.id ?? -1
  }
  get threadName() {
    return this.#thread ? this.#name : null
  }
  get stdin() {
    return null
  }
  get stdout() {
    return this.#stream(1)
  }
  get stderr() {
    return this.#stream(2)
  }
}
require('opaque')(Worker)

/** @type {(shared: Map<unknown, unknown>) => typeof Worker} Takes what setEnvironmentData sets. */
exports.defineWorker = (shared) => ((environment = shared), Worker)
