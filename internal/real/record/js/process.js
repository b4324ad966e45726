// What the process prints, the listeners that Node calls outside any resource, and how it all ends.
'use strict'

const { inspect } = require('util')
const log = require('./log')
const { afterEachCall } = require('./patch')
const resources = require('./resources')
const sites = require('./sites')

const { Kind, now, write } = log
const PRINT = sites.typeOf('print')
const EXIT = sites.typeOf('exit')
const CALLED = [
  'beforeExit',
  'exit',
  'uncaughtException',
  'uncaughtExceptionMonitor',
  'unhandledRejection',
  'rejectionHandled',
]

/**
 * The stream is still made on its first use.
 * @param {'stdout' | 'stderr'} name
 * @param {number} number
 */
function watchStream(name, number) {
  const make = Object.getOwnPropertyDescriptor(process, name)?.get
  if (!make) return
  let watched = false
  Object.defineProperty(process, name, {
    get() {
      const stream = make.call(process)
      if (watched) return stream
      watched = true
      Object.defineProperty(stream, 'write', { value: stream.write, writable: true, configurable: true })
      afterEachCall(stream, 'write', (_, [chunk, encoding], method) => {
        const bytes =
          typeof chunk === 'string' ? Buffer.from(chunk, Buffer.isEncoding(encoding) ? encoding : 'utf8') : chunk
        if (bytes instanceof Uint8Array) log.print(number, sites.here(now(), PRINT, undefined, method), bytes)
      })
      return stream
    },
  })
}

function watchEvents() {
  const inherited = Object.getPrototypeOf(process)
  /** @this {NodeJS.Process} @param {any[]} args */
  function emit(...args) {
    const [event, detail] = args
    if (!CALLED.includes(event)) return Reflect.apply(inherited.emit, this, args)
    if (event === 'exit') {
      resources.tidy()
      log.beEager()
      write(Kind.exit, now(), 0, sites.here(now(), EXIT, undefined, emit), detail & 255)
    }
    const listener = process.listeners(event).at(0)
    if (listener) write(Kind.call, now(), 0, sites.here(now(), sites.typeOf(`${event} listener`), listener, emit), 0)
    log.offer(now(), true)
    const heard = Reflect.apply(inherited.emit, this, args)
    if (listener) resources.endCallback()
    if (event === 'exit') write(Kind.exit, now(), 0, 0, Number(process.exitCode ?? detail) & 255)
    if (event === 'uncaughtException' && !heard) {
      write(Kind.crash, now(), 0, 0, 0)
      log.print(1, 0, Buffer.from(`${inspect(detail, { customInspect: false })}\n`))
    }
    log.flush()
    return heard
  }
  Object.defineProperty(process, 'emit', { value: emit, writable: true, configurable: true })
}

function watch() {
  watchStream('stdout', 0)
  watchStream('stderr', 1)
  watchEvents()
}

module.exports = { watch }
