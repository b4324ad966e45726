// One thread's events, as docs/evtui-format.md describes them, and its notes, which are lines of JSON.
'use strict'

const { closeSync, openSync, unlinkSync, writeSync } = require('fs')
const { join } = require('path')
const { performance } = require('perf_hooks')
const { Budget } = require('./budget')
const { segmentSize, segmentsKept } = require('./settings')

const Kind = {
  segment: 0,
  promise: 1,
  resolve: 2,
  resource: 3,
  start: 4,
  end: 5,
  state: 6,
  print: 7,
  skip: 8,
  call: 9,
  exit: 10,
  crash: 11,
  restate: 12,
}

const LONGEST_EVENT = 48
const now = performance.now.bind(performance)
const { stringify } = JSON
const buffer = Buffer.allocUnsafeSlow(1 << 16)
const writes = new Budget(0.01, 0.5)

let stem = ''
let notesFile = -1
let eventsFile = -1
let broken = false
let segment = 0
let segmentFilled = 0
let filled = 0
let origin = 0
let micros = 0
let latestID = 0
let endedAt = 0
let eager = false
let onSegment = () => {}

/** Reports whether there is anywhere to write. */
function open() {
  const { threadId } = require('worker_threads')
  stem = join(__dirname, `${process.hrtime.bigint()}-${process.pid}-${threadId}`)
  try {
    notesFile = openSync(`${stem}.notes`, 'wx', 0o600)
    eventsFile = openSync(`${stem}.0`, 'wx', 0o600)
  } catch {
    return false
  }
  note({ thread: { node: process.versions.node, pid: process.pid, worker: threadId, main: process.argv[1] } })
  return true
}

function startScript() {
  origin = now()
  note({ began: Date.now() })
  write(Kind.segment, origin, 0, 0, 0)
  write(Kind.call, origin, 0, 0, 0)
  flush()
}

/** @param {object} value */
function note(value) {
  const line = Buffer.from(`${stringify(value)}\n`)
  send(notesFile, line, line.length)
}

/**
 * A full disk ends the recording, and not the program.
 * @param {number} file
 * @param {Uint8Array} bytes
 * @param {number} length
 */
function send(file, bytes, length) {
  try {
    broken ||= writeSync(file, bytes, 0, length) < length
  } catch (error) {
    if (error instanceof RangeError) throw error // the program's stack is full
    broken = true
  }
}

/** @param {number} n */
function put(n) {
  for (; n > 127; n = Math.floor(n / 128)) buffer[filled++] = (n & 127) | 128
  buffer[filled++] = n
}

/**
 * Gives the latest id, which is the event's own if it makes something.
 * @param {number} kind
 * @param {number} time
 * @param {number} id
 * @param {number} site
 * @param {number} value
 */
function write(kind, time, id, site, value) {
  if (filled > buffer.length - LONGEST_EVENT) flush()
  const passed = Math.max(0, Math.floor((time - origin) * 1000) - micros)
  micros += passed
  endedAt = kind === Kind.end ? time : 0
  buffer[filled++] = kind
  put(kind === Kind.segment ? micros : passed)
  put(id && latestID - id + 1)
  put(site)
  put(value)
  return kind === Kind.promise || kind === Kind.resource ? ++latestID : latestID
}

/**
 * @param {number} stream 0 for stdout, and 1 for stderr
 * @param {number} site
 * @param {Uint8Array} bytes
 */
function print(stream, site, bytes) {
  const PIECE = 1 << 14
  const time = now()
  for (let from = 0; from < bytes.length; from += PIECE) {
    const piece = bytes.subarray(from, from + PIECE)
    while (filled > buffer.length - LONGEST_EVENT - PIECE) flush()
    write(Kind.print, time, 0, site, piece.length * 2 + stream)
    buffer.set(piece, filled)
    filled += piece.length
  }
  offer(time, true)
}

function flush() {
  if (filled === 0) return
  send(eventsFile, buffer, filled)
  segmentFilled += filled
  filled = 0
  if (segmentFilled >= segmentSize && !broken) nextSegment()
}

function nextSegment() {
  segmentFilled = 0
  try {
    closeSync(eventsFile)
    eventsFile = openSync(`${stem}.${++segment}`, 'wx', 0o600)
    if (segment >= segmentsKept) unlinkSync(`${stem}.${segment - segmentsKept}`)
  } catch {
    broken = true
  }
  write(Kind.segment, origin, 0, 0, latestID)
  onSegment()
}

/**
 * Writes the events out if that can be afforded, as a process may be killed at any moment.
 * @param {number} time
 * @param {boolean} urgent
 */
function offer(time, urgent) {
  if (filled === 0 || !(eager || writes.allows(time, urgent))) return
  flush()
  writes.spend(time, now())
}

module.exports = {
  Kind,
  now,
  open,
  startScript,
  note,
  write,
  print,
  flush,
  offer,
  /** The time at which a tick or a microtask starts. One follows another with no wait, and the clock is dear. */
  drainTime: () => endedAt || now(),
  /** The time of the latest event, where that is near enough. */
  lastTime: () => origin + micros / 1000,
  isBehind: () => filled > 0,
  beEager: () => void (eager = true),
  /** @param {() => void} restate writes what a reader who starts at a new segment needs to know */
  onSegment: (restate) => void (onSegment = restate),
}
