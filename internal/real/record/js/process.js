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
/** A child of `node --test` reports to it over stdout, in V8's binary form, which starts as no text does. */
const reportsTests = process.env.NODE_TEST_CONTEXT === 'child-v8'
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

/** Loggers write straight to the descriptors. Only a call's result says how much was written. */
function watchDescriptors() {
  afterEachCall(fs, 'writeSync', (_, args, method, count) => printWritten(args, count, method))
  fs.write = new Proxy(fs.write, {
    apply(write, self, args) {
      const done = args.at(-1)
      if (!isOutput(args[0]) || typeof done !== 'function') return Reflect.apply(write, self, args)
      /** @type {(error: unknown, count: number, data: unknown) => void} */
      const written = (error, count, data) => {
        if (!error) printWritten(args, count, written)
        done(error, count, data)
      }
      return Reflect.apply(write, self, args.with(-1, written))
    },
  })
}

/** @param {unknown} fd */
const isOutput = (fd) => fd === 1 || fd === 2

/**
 * @param {any[]} args of write or writeSync
 * @param {number} count
 * @param {Function} method
 */
function printWritten([fd, data, offset, encoding], count, method) {
  if (!isOutput(fd)) return
  const from = typeof data === 'string' ? 0 : (offset?.offset ?? offset) | 0
  print(fd - 1, bytesOf(data, encoding).subarray(from, from + count), method)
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
  if (reportsTests && bytes[0] === 0xff) return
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
