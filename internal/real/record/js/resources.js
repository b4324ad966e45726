// Every callback that is no promise's belongs to a resource: a tick, a timer, a request or a handle.
'use strict'

const { AsyncResource, createHook, executionAsyncResource } = require('async_hooks')
const { nodeTiming } = require('perf_hooks').performance
const timers = require('timers')
const { inspect } = require('util')
const { promiseHooks } = require('v8')
const log = require('./log')
const { Stamp, afterEachCall } = require('./patch')
const sites = require('./sites')

const { Kind, now, write } = log

// The states of a resource.
const GONE = 0
const HOLDS = 1 // it keeps the process alive
const LOOSE = 2
const CLOSING = 3

/** @typedef {'micro' | 'timer' | 'immediate' | 'handle' | 'request'} Sort */
/** @typedef {{ id: number, site: number, sort: Sort, state: number, type: string }} Entry */

/** @typedef {{ asyncID: number, id: number, site: number, next: Tick | undefined }} Tick */

const TICK = sites.typeOf('TickObject')
const CHANGE = sites.typeOf('change')
const TIDY_AFTER = 53 // ms; no program is likely to share this delay's list
const MOST_RESTATED = 500
const STREAMS = ['TCPWRAP', 'PIPEWRAP', 'TTYWRAP']

class Known extends Stamp {
  /** @type {Entry | undefined} */
  #entry

  /** @param {unknown} resource */
  static entry(resource) {
    return typeof resource === 'object' && resource !== null && #entry in resource ? resource.#entry : undefined
  }

  /**
   * @param {object} resource
   * @param {Entry} entry
   */
  static set(resource, entry) {
    const known = #entry in resource ? resource : new Known(resource)
    known.#entry = entry
  }
}

/** @type {Map<Entry, { deref(): any }>} the timers and handles that are open */
const open = new Map()
/** @type {object[]} handles that were not ready to be asked when they were made */
const fresh = []
/** @type {WeakSet<object>} */
const prototypes = new WeakSet()
/** @type {Tick | undefined} ticks are most of all callbacks, and run in order, so they need no stamp */
let firstTick
/** @type {Tick | undefined} */
let lastTick
/** @type {object | undefined} the timer or the handle whose callback is running */
let running
let runningID = 0
let muted = false
let endedAt = 0
let idleTime = 0
/** @type {NodeJS.Timeout | undefined} */
let tidying

/**
 * @param {number} asyncID
 * @param {string} type
 * @param {number} _trigger
 * @param {any} resource
 */
function init(asyncID, type, _trigger, resource) {
  try {
    if (type === 'TickObject') addTick(asyncID, resource.callback)
    else if (!muted && type !== 'PROMISE') add(type, resource)
  } catch {
    // As for a promise, the program's stack is full.
  }
}

/**
 * @param {number} asyncID
 * @param {unknown} callback
 */
function addTick(asyncID, callback) {
  const site = sites.here(log.lastTime(), TICK, callback, init)
  const tick = { asyncID, id: write(Kind.resource, sites.isSeen(site) ? now() : 0, 0, site, 0), site, next: undefined }
  if (firstTick && lastTick) lastTick.next = tick
  else firstTick = tick
  lastTick = tick
}

/**
 * @param {string} type
 * @param {any} resource
 */
function add(type, resource) {
  /** @type {Sort} */
  let sort = 'micro'
  let callback
  let state = GONE
  let delay = 0
  if (type === 'Timeout') {
    const refreshed = Known.entry(resource)
    if (refreshed) return void open.set(refreshed, { deref: () => resource })
    sort = 'timer'
    callback = resource._onTimeout
    state = resource.hasRef() ? HOLDS : LOOSE
    delay = Math.trunc(resource._idleTimeout)
    if (resource._repeat) type = 'Interval'
  } else if (type === 'Immediate') {
    sort = 'immediate'
    callback = resource._onImmediate
    state = HOLDS
  } else if (type !== 'Microtask') {
    if (resource instanceof AsyncResource) return // its callbacks run inside another's
    const reused = Known.entry(resource.handle)
    if (reused && type.endsWith('WRAP') && resource.type) return Known.set(resource, reused)
    sort = typeof resource.hasRef === 'function' ? 'handle' : 'request'
  }
  const time = now()
  const site = sites.here(time, sites.typeOf(type), callback, init)
  const id = write(Kind.resource, time, 0, site, delay * 4 + state)
  const entry = { id, site, sort, state, type }
  Known.set(resource, entry)
  if (sort === 'micro' || sort === 'request') return
  watchMethods(Object.getPrototypeOf(resource))
  if (sort === 'timer') open.set(entry, { deref: () => resource })
  if (sort === 'handle') {
    open.set(entry, new WeakRef(resource))
    fresh[fresh.length] = resource
  }
}

/**
 * A destroy hook would tell of a resource's end, but late, and it gives the loop work of its own.
 * @param {object | null} prototype
 */
function watchMethods(prototype) {
  if (!prototype || prototypes.has(prototype) || prototype === Object.prototype) return
  prototypes.add(prototype)
  for (const name of ['ref', 'unref', 'readStart', 'readStop', Symbol.dispose]) {
    afterEachCall(prototype, name, (resource, _, method) => look(resource, method))
  }
  afterEachCall(prototype, 'refresh', (timer, _, method) => look(timer, method, true))
  afterEachCall(prototype, 'close', (resource, _, method) => {
    const entry = Known.entry(resource)
    if (entry?.sort !== 'handle') look(resource, method)
    else if (open.delete(entry)) tell(entry, CLOSING, 0, method)
  })
  watchMethods(Object.getPrototypeOf(prototype))
}

/**
 * Tells of a resource's state, if that has changed.
 * @param {any} resource
 * @param {Function} [method] the call that has changed it
 * @param {boolean} [rearmed]
 */
function look(resource, method, rearmed) {
  const entry = Known.entry(resource)
  if (!entry || !(open.has(entry) || entry.sort === 'immediate')) return
  const state = stateOf(resource, entry)
  if (state === GONE && entry.sort === 'timer') open.delete(entry)
  if (state !== entry.state || rearmed) {
    tell(entry, state, rearmed && state !== GONE ? Math.trunc(resource._idleTimeout) : 0, method)
  }
}

/**
 * @param {any} resource
 * @param {Entry} entry
 */
function stateOf(resource, { type }) {
  if (resource._destroyed || (STREAMS.includes(type) && !resource.reading)) return GONE
  const held = resource.hasRef()
  if (held) return HOLDS
  // Node closes a port itself once it is transferred or its other end has gone, and only the port's printed form tells.
  return held === undefined || (type === 'MESSAGEPORT' && resource[inspect.custom]().active === false) ? GONE : LOOSE
}

/**
 * @param {Entry} entry
 * @param {number} state
 * @param {number} delay
 * @param {Function} [method]
 */
function tell(entry, state, delay, method) {
  const time = now()
  entry.state = state
  write(Kind.state, time, entry.id, method ? sites.here(time, CHANGE, undefined, method) : 0, delay * 4 + state)
}

/** @param {number} asyncID */
function before(asyncID) {
  if (firstTick?.asyncID === asyncID) {
    start(asyncID, firstTick, log.drainTime(), false)
    firstTick = firstTick.next
    return
  }
  const resource = executionAsyncResource()
  const entry = Known.entry(resource)
  if (!entry || (runningID && (entry.sort === 'handle' || entry.sort === 'request'))) return
  start(asyncID, entry, now(), entry.sort !== 'micro')
  if (entry.sort === 'timer' || entry.sort === 'handle') running = resource
}

/**
 * @param {number} asyncID
 * @param {Entry | Tick} callback
 * @param {number} time
 * @param {boolean} isMacrotask
 */
function start(asyncID, { id, site }, time, isMacrotask) {
  runningID = asyncID
  running = undefined
  sites.enter(site)
  write(Kind.start, time, id, site, isMacrotask ? turns() * 2 + Number(hasSlept(time)) : 0)
  log.offer(time, isMacrotask)
}

/** Node has counted them since 20.18. */
function turns() {
  return nodeTiming.uvMetricsInfo?.loopCount ?? 0
}

/** @param {number} time */
function hasSlept(time) {
  if (time - endedAt < 0.5) return false
  const earlier = idleTime
  idleTime = nodeTiming.idleTime
  return idleTime - earlier > (time - endedAt) / 2
}

/** @param {number} asyncID */
function after(asyncID) {
  if (asyncID !== runningID) return
  if (running) look(running, undefined, Known.entry(running)?.sort === 'timer')
  runningID = 0
  running = undefined
  endCallback()
}

function endCallback() {
  while (fresh.length > 0) look(fresh.pop())
  write(Kind.end, (endedAt = now()), 0, 0, 0)
  log.offer(endedAt, false)
  if (!tidying && (log.isBehind() || open.size > 0)) tidying = unseen(() => setTimer(tidy, TIDY_AFTER).unref())
}

/** Catches up with what Node has changed by itself, and writes out what a sleep would hold back. */
function tidy() {
  tidying = undefined
  for (const [entry, held] of open) {
    const resource = held.deref()
    if (resource) look(resource)
    else if (open.delete(entry)) tell(entry, GONE, 0)
  }
  log.flush()
}

const setTimer = timers.setTimeout

/**
 * @template T
 * @param {() => T} schedule
 */
function unseen(schedule) {
  muted = true
  try {
    return schedule()
  } finally {
    muted = false
  }
}

function restate() {
  let count = 0
  for (const entry of open.keys()) {
    if (count++ === MOST_RESTATED) break
    write(Kind.restate, 0, entry.id, entry.site, entry.state)
  }
}

function watch() {
  for (const name of ['clearTimeout', 'clearInterval', 'clearImmediate']) {
    afterEachCall(timers, name, (_, args, method) =>
      typeof args[0] === 'object' ? look(args[0], method) : args[0] && tidy(),
    )
    Reflect.set(globalThis, name, Reflect.get(timers, name))
  }
  log.onSegment(restate)
  queueMicrotask(endCallback) // marks the end of the script, unless a tick has

  // Left to itself, this hook would follow promises too, slowly, and give them properties that console.log shows.
  const { createHook: followPromises } = promiseHooks
  promiseHooks.createHook = () => () => {}
  createHook({ init, before, after }).enable()
  promiseHooks.createHook = followPromises
}

module.exports = { watch, endCallback, tidy }
