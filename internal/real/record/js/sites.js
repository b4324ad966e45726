// A site is a call stack, with the type of what was done there. To read the stack costs many times what a
// callback does, so past a budget the site is taken to be the one that came next the last time.
// An event gives a site as its number times 4, plus how it is known.
'use strict'

const { runInNewContext } = require('vm')
const { Budget } = require('./budget')
const log = require('./log')
const maps = require('./maps')
const { exact } = require('./settings')

const SEEN = 0
const GUESSED = 1
const DOUBTFUL = 2 // several sites have come next, so only the type is known

const DEEPEST = 24
const MOST_SITES = 60_000
const MOST_GUESSES = 200_000
const MOST_TYPES = 1000

/**
 * It has a context of its own, so that the program's Error is left alone.
 * @type {(below: Function) => NodeJS.CallSite[]}
 */
const readStack = runInNewContext(`
  Error.stackTraceLimit = ${DEEPEST}
  Error.prepareStackTrace = (_, frames) => frames
  const { captureStackTrace } = Error
  ;(below) => { const holder = {}; captureStackTrace(holder, below); return holder.stack }`)

const textOf = Function.prototype.call.bind(Function.prototype.toString)
const reads = new Budget(0.02, 1.5)

/** @type {Map<string, number>} */
const types = new Map()
/** @type {string[]} */
const typeNames = []
/** @type {Map<string | null, number>} */
const files = new Map()
/** @type {Map<string, number>} */
const numbers = new Map()
/** @type {Map<number, number>[]} for each site, the one that came next, by its type and the length of its callback */
const successors = [new Map()]
/** @type {WeakMap<Function, number>} of the callbacks whose stacks were read, as Node's own come again and again */
const lengths = new WeakMap()
let guesses = 0
let context = 0

/** @param {string} name */
function typeOf(name) {
  let type = types.get(name)
  if (type === undefined) {
    if (typeNames.length === MOST_TYPES) return 0
    typeNames[(type = typeNames.length)] = name
    types.set(name, type)
  }
  return type
}

/**
 * @param {number} time
 * @param {number} type
 * @param {unknown} callback
 * @param {Function} hook the outermost call that is the recorder's
 */
function here(time, type, callback, hook) {
  const length = typeof callback === 'function' ? (lengths.get(callback) ?? textOf(callback).length & 0xfffff) : 0
  const key = length * 1024 + type
  const known = successors[context >> 2]
  const guess = known.get(key)
  const lost = (context & 3) === DOUBTFUL
  if (guess !== undefined && !exact && !reads.allows(time, lost || (guess & 3) === DOUBTFUL)) {
    return (context = lost ? (guess & ~3) | DOUBTFUL : guess)
  }
  const began = log.now()
  const site = read(type, callback, hook) * 4
  if (typeof callback === 'function') lengths.set(callback, length)
  if (guess === undefined) {
    if (guesses++ < MOST_GUESSES) known.set(key, site | GUESSED)
  } else if (!lost && guess >> 2 !== site >> 2) {
    known.set(key, site | DOUBTFUL)
  }
  reads.spend(began, log.now())
  return (context = site | SEEN)
}

/**
 * @param {number} type
 * @param {unknown} callback
 * @param {Function} hook
 */
function read(type, callback, hook) {
  const hasRoom = successors.length < MOST_SITES
  const frames = (hasRoom && readStack(hook)) || []
  const own = hasRoom && typeof callback === 'function' && Object.getOwnPropertyDescriptor(callback, 'name')
  const name = own && typeof own.value === 'string' ? own.value : ''
  let key = `${type} ${name}`
  for (let i = 0; i < frames.length; i++) key += ` ${fileNumber(frames[i].getFileName())}:${frames[i].getPosition()}`
  let number = numbers.get(key)
  if (number === undefined) {
    log.note({ site: { type: typeNames[type], callback: name, frames: Array.from(frames, describe) } })
    successors[(number = successors.length)] = new Map()
    numbers.set(key, number)
  }
  return number
}

/** @param {string | null} name */
function fileNumber(name) {
  let number = files.get(name)
  if (number === undefined) {
    log.note({ file: { name: name ?? '', ...(name && maps.of(name)) } })
    files.set(name, (number = files.size))
  }
  return number
}

/** @param {NodeJS.CallSite} frame */
function describe(frame) {
  return {
    file: fileNumber(frame.getFileName()),
    line: frame.getLineNumber(),
    col: frame.getColumnNumber(),
    name: frame.getFunctionName(),
    async: frame.isAsync() || undefined,
  }
}

module.exports = {
  textOf,
  typeOf,
  here,
  isSeen: (/** @type {number} */ site) => (site & 3) === SEEN,
  /** @param {number} site where the callback that starts was scheduled */
  enter: (site) => void (context = site),
}
