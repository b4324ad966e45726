// One compression or expansion, and the trips to the thread pool that its pieces take.
const { Buffer } = require('buffer')
const { checkType, outOfRange } = require('errors')
const { trip } = require('trips')

const millisecondsPerByte = 1e-5
const usualLevel = 6

const constants = {
  Z_NO_FLUSH: 0,
  Z_PARTIAL_FLUSH: 1,
  Z_SYNC_FLUSH: 2,
  Z_FULL_FLUSH: 3,
  Z_FINISH: 4,
  Z_BLOCK: 5,
  Z_OK: 0,
  Z_STREAM_END: 1,
  Z_DATA_ERROR: -3,
  Z_BUF_ERROR: -5,
  Z_NO_COMPRESSION: 0,
  Z_BEST_SPEED: 1,
  Z_BEST_COMPRESSION: 9,
  Z_DEFAULT_COMPRESSION: -1,
  Z_DEFAULT_STRATEGY: 0,
  Z_DEFAULT_WINDOWBITS: 15,
  Z_DEFAULT_CHUNK: 16384,
  Z_DEFAULT_MEMLEVEL: 8,
  Z_DEFAULT_LEVEL: -1,
}

// The lowest, the highest and the usual value of each option.
const ranges = {
  chunkSize: [64, Infinity, 16384],
  flush: [0, 5, constants.Z_NO_FLUSH],
  finishFlush: [0, 5, constants.Z_FINISH],
  windowBits: [8, 15, 15],
  level: [-1, 9, -1],
  memLevel: [1, 9, 8],
  strategy: [0, 4, 0],
}

/** @type {(options: object | undefined, name: string) => number} */
function setting(options, name) {
  const [low, high, usual] = ranges[name]
  const value = options?.[name]
  if (value === undefined || Number.isNaN(value)) return usual
  if (checkType(value, `options.${name}`, 'number') >= low && value <= high) return value
  throw outOfRange(`options.${name}`, high === Infinity ? `>= ${low}` : `>= ${low} and <= ${high}`, value)
}

const failures = {
  short: ['Z_BUF_ERROR', 'unexpected end of file'],
  header: ['Z_DATA_ERROR', 'incorrect header check'],
  checksum: ['Z_DATA_ERROR', 'incorrect data check'],
  corrupt: ['Z_DATA_ERROR'],
}

/** @type {(name: string) => Error} */
function failure(name) {
  const [code, message] = failures[name]
  const error = Object.assign(new Error(message), { errno: constants[code], code })
  if (message) return error
  return Object.defineProperty(error, 'message', { get: () => host.notModelled(['unmodelled.zlib-corrupt']) })
}

class Codec {
  #name
  #convert
  #compresses
  #chunkSize
  #room // what is left of the chunk that output is written to

  /**
   * @param {string} name
   * @param {object} [options]
   */
  constructor(name, options) {
    const level = setting(options, 'level')
    this.#name = name
    this.#compresses = /^(gzip|deflate)/.test(name)
    this.#room = this.#chunkSize = setting(options, 'chunkSize')
    this.usualFlush = setting(options, 'flush')
    this.lastFlush = setting(options, 'finishFlush')
    const tuned = ['windowBits', 'memLevel', 'strategy'].find((it) => setting(options, it) !== ranges[it][2])
    const refused = ['dictionary', 'info'].find((it) => options?.[it]) ?? (this.#compresses && tuned)
    if (refused) host.notModelled(['unmodelled.option', refused, 'zlib'])
    if (level === 0 && this.#compresses) host.notModelled(['unmodelled.zlib-level'])
    this.#convert = host.compress(name, level < 1 ? usualLevel : level)
  }

  /**
   * Takes a trip, and one more whenever the output fills a chunk.
   * @param {Uint8Array} input
   * @param {number} flush
   * @param {(piece: Uint8Array) => void} give
   */
  *feed(input, flush, give) {
    if (this.#compresses && (flush === constants.Z_PARTIAL_FLUSH || flush === constants.Z_BLOCK)) {
      host.notModelled(['unmodelled.zlib-flush'])
    }
    const result = yield trip(this.#name, () => this.#convert(input, flush), input.length * millisecondsPerByte)
    if (typeof result === 'string') throw failure(result)
    for (let output = Buffer.from(result); ;) {
      const piece = output.subarray(0, this.#room)
      output = output.subarray(piece.length)
      this.#room -= piece.length
      if (piece.length > 0) give(piece)
      if (this.#room > 0) return
      this.#room = this.#chunkSize
      yield trip(this.#name, () => {})
    }
  }
}

module.exports = { Codec, constants }
