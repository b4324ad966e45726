// What the process prints, the listeners that Node calls outside any resource, and how it all ends.
'use strict'

const fs = require('fs')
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
      if (stream._type !== 'fs') watchWrites(stream, number) // one to a file calls writeSync
      return stream
    },
  })
}

/**
 * @param {import('stream').Writable} stream
 * @param {number} number
 */
function watchWrites(stream, number) {
  /** @type {Uint8Array[]} */
  const corked = []
  // A program that has replaced write may put it back by deleting its own.
  const inherited = Object.create(Object.getPrototypeOf(stream))
  Object.setPrototypeOf(stream, inherited)
  for (const key of ['write', 'uncork']) {
    inherited[key] = Reflect.get(stream, key)
    afterEachCall(inherited, key, (_, [chunk, encoding], method) => {
      if (key === 'write') corked.push(bytesOf(chunk, encoding))
      if (!stream.writableCorked) for (const bytes of corked.splice(0)) print(number, bytes, method)
    })
  }
}

/** Loggers write straight to the descriptors. */
function watchDescriptors() {
  afterEachCall(fs, 'writeSync', (_, [fd, data, offset, encoding], method, written) => {
    if (fd !== 1 && fd !== 2) return
    const from = typeof data === 'string' ? 0 : (offset?.offset ?? offset) | 0
    print(fd - 1, bytesOf(data, encoding).subarray(from, from + written), method)
  })
}

/**
 * @param {string | ArrayBufferView} data
 * @param {any} encoding
 */
function bytesOf(data, encoding) {
  if (typeof data === 'string') return Buffer.from(data, Buffer.isEncoding(encoding) ? encoding : 'utf8')
  return new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
}

/**
 * @param {number} number 0 for stdout, and 1 for stderr
 * @param {Uint8Array} bytes
 * @param {Function} method the call that has written them
 */
function print(number, bytes, method) {
  log.print(number, sites.here(now(), PRINT, undefined, method), bytes)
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
  watchDescriptors()
  watchEvents()
}

module.exports = { watch }
