const { TextDecoder, TextEncoder, asBytes } = require('encoding')
const { badArgument, defineInterface, expectArguments } = require('interface')
const { after } = require('web-streams/basics')
const { blob: manners, body } = require('stream-manners')

/** @type {WeakMap<object, Uint8Array[]>} */
const contents = new WeakMap()

/** Copies chunks into one new array. */
function join(/** @type {Uint8Array[]} */ chunks) {
  const all = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0))
  let at = 0
  for (const chunk of chunks) all.set(chunk, (at += chunk.length) - chunk.length)
  return all
}

/** Gives the bytes of a blob, a buffer or a text, as chunks that nobody else can change. */
function chunksOf(/** @type {any} */ part) {
  if (ArrayBuffer.isView(part) || part instanceof ArrayBuffer) return [asBytes(part).slice()]
  return contents.get(part) ?? [new TextEncoder().encode(`${part}`)]
}

/** @type {<T>(blob: Blob, method: string, convert: (bytes: Uint8Array<ArrayBuffer>) => T) => Promise<T>} */
function read(blob, method, convert) {
  const chunks = contents.get(blob)
  return new Promise((resolve) => {
    const finish = () => resolve(convert(join(chunks)))
    if (body.readsInTasks) return host.readBody(`blob.${method}`, Infinity, finish)
    const lag = Math.max(0, manners.lag + manners.lagPerPart * chunks.length)
    after(method === 'arrayBuffer' ? lag : lag + manners.convertLag, finish)
  })
}

class Blob {
  #type

  /** @param {Iterable<unknown>} [parts] @param {BlobPropertyBag} [options] */
  constructor(parts = [], options = undefined) {
    if (typeof parts !== 'object' || !parts?.[Symbol.iterator]) throw badArgument('sources', 'a sequence')
    contents.set(this, [...parts].flatMap(chunksOf))
    const type = `${options?.type ?? ''}`
    this.#type = /[^ -~]/.test(type) ? '' : type.toLowerCase()
  }

  get size() {
    return contents.get(this).reduce((size, chunk) => size + chunk.length, 0)
  }
  get type() {
    return this.#type
  }
  slice(start = 0, end = Infinity, type = '') {
    return new Blob([join(contents.get(this)).subarray(start, end)], { type })
  }
  text() {
    return read(this, 'text', (bytes) => new TextDecoder().decode(bytes))
  }
  bytes() {
    return read(this, 'bytes', (bytes) => bytes)
  }
  arrayBuffer() {
    return read(this, 'arrayBuffer', (bytes) => bytes.buffer)
  }
  stream() {
    const chunks = manners.streamsParts ? contents.get(this) : [join(contents.get(this))]
    return require('web-streams/bodies').pour(chunks, manners.pace, (step) =>
      host.readBody('blob.stream', undefined, step),
    )
  }
}

class File extends Blob {
  #name
  #lastModified

  /** @param {Iterable<unknown>} parts @param {string} name @param {BlobPropertyBag} [options] */
  constructor(parts, name, options = undefined) {
    expectArguments(arguments, 'fileBits', 'fileName')
    super(parts, options)
    this.#name = `${name}`
    this.#lastModified = +(options?.lastModified ?? Date.now()) || 0
  }

  get name() {
    return this.#name
  }
  get lastModified() {
    return this.#lastModified
  }
}

defineInterface(Blob, ['size', 'type'])
defineInterface(File, ['size', 'type', 'name', 'lastModified'])

module.exports = { Blob, File, chunksOf, join }
