// Readable streams of bytes, whose reader may bring a buffer of its own to be filled.

const { badArgument, defineInterface } = require('interface')
const {
  ChunkQueue,
  attempt,
  badState,
  badValue,
  expose,
  follow,
  illegalConstructor,
  inside,
  insides,
} = require('web-streams/basics')
const { defineController, defineReader, streamOf, unlocked } = require('web-streams/readable')
const { Readable, Reader, promiseRead } = require('web-streams/source')
const manners = require('stream-manners')

/** @typedef {import('web-streams/source').ReadRequest} ReadRequest */

/** A buffer that waits to be filled. */
class Target {
  filled = 0
  /** Its reader has let go, so what is written to it goes to the queue. */
  isOrphan = false

  /** @param {any} view @param {number} least How many elements a read waits for. */
  constructor(view, least) {
    this.View = globalThis[view[Symbol.toStringTag]]
    this.unit = this.View.BYTES_PER_ELEMENT ?? 1
    this.least = least * this.unit
    this.bytes = takeOver(view)
  }

  get isReady() {
    return this.filled >= this.least
  }
  toView() {
    const { buffer, byteOffset } = takeOver(this.bytes)
    return new this.View(buffer, byteOffset, this.filled / this.unit)
  }
}

/** Takes a view's buffer away from whoever holds it. */
function takeOver(/** @type {any} */ { buffer, byteOffset, byteLength }) {
  return new Uint8Array(buffer.transfer(), byteOffset, byteLength)
}

/** @type {(view: any, name: string) => void} */
function expectBytes(view, name) {
  if (!ArrayBuffer.isView(view)) throw badArgument(name, 'an instance of Buffer, TypedArray, or DataView')
  if (view.byteLength === 0) throw badState(`${name} ArrayBuffer is zero-length or detached`)
}

class ByteReadable extends Readable {
  /** @type {Target[]} */
  targets = []
  /** @type {Offer | undefined} */
  #offer
  /** The size of the buffer that is made for a reader that brings none. */
  chunkSize = 0

  /** @param {QueuingStrategy} [strategy] */
  constructor(strategy) {
    super(new ChunkQueue(strategy, 0))
  }

  /** The controller's `byobRequest`. */
  get offer() {
    const [target] = this.targets
    if (target && !this.#offer) {
      this.#offer = Object.assign(new Offer(), { stream: this, view: target.bytes.subarray(target.filled) })
    }
    return this.#offer?.face ?? null
  }

  #withdrawOffer() {
    if (this.#offer) Object.assign(this.#offer, { stream: undefined, view: null })
    this.#offer = undefined
  }

  discard() {
    super.discard()
    this.#withdrawOffer()
    this.targets = []
  }

  unlock() {
    this.targets.splice(1)
    if (this.targets[0]) this.targets[0].isOrphan = true
    super.unlock()
  }

  /** @param {ReadRequest} request */
  wait(request) {
    if (this.chunkSize) this.targets.push(new Target(new Uint8Array(this.chunkSize), 1))
    super.wait(request)
  }

  close() {
    if (this.isOpen && this.queue.isEmpty && this.targets[0]?.filled % this.targets[0]?.unit) throw this.#failPartway()
    super.close()
  }

  #failPartway() {
    const error = badState('Partial read')
    this.fail(error)
    return error
  }

  /** @param {ArrayBufferView} view */
  enqueue(view) {
    expectBytes(view, 'chunk')
    if (!this.isOpen) return
    const chunk = takeOver(view)
    const [target] = this.targets
    if (target) {
      this.#withdrawOffer()
      target.bytes = takeOver(target.bytes)
      if (target.isOrphan) this.#requeue(this.targets.shift(), 0)
    }
    this.queue.push(chunk, chunk.length)
    this.#deliver([])
    if (!manners.bytesNeverPullAgain) this.pullIfNeeded()
  }

  /** Moves the bytes of a target, from an offset on, to the queue. */
  #requeue(/** @type {Target} */ target, /** @type {number} */ from) {
    if (target.filled > from) this.queue.push(target.bytes.slice(from, target.filled), target.filled - from)
    target.filled = from
  }

  /** Answers the reads of targets that are full, and then all that the queue can answer. */
  #deliver(/** @type {Target[]} */ full) {
    if (this.reader?.bringsBuffers) {
      while (this.targets.length > 0 && this.#fill(this.targets[0])) full.push(this.targets.shift())
    }
    for (const target of full) this.requests.shift().chunk(target.toView())
    while (!this.reader?.bringsBuffers && this.requests.length > 0 && !this.queue.isEmpty) {
      this.targets.shift()
      this.requests.shift().chunk(this.queue.shift())
    }
  }

  /** Copies from the queue, and tells whether that is enough. */
  #fill(/** @type {Target} */ target) {
    const most = Math.min(target.filled + this.queue.total, target.bytes.length)
    const whole = most - (most % target.unit)
    for (const end = whole >= target.least ? whole : most; target.filled < end;) {
      const piece = this.queue.first.subarray(0, end - target.filled)
      target.bytes.set(piece, target.filled)
      target.filled += piece.length
      this.queue.trimFirst(piece.length)
    }
    return target.isReady
  }

  /** @param {Target} target @param {ReadRequest} request */
  readInto(target, request) {
    this.isDisturbed = true
    if (this.state === 'errored') return request.error(this.error)
    if (this.targets.length > 0) {
      this.targets.push(target)
      this.requests.push(request)
    } else if (this.state === 'closed') {
      request.close(target.toView())
    } else if (this.#fill(target)) {
      this.afterTaking()
      request.chunk(target.toView())
    } else if (this.isClosing) {
      request.error(this.#failPartway())
    } else {
      this.targets.push(target)
      super.wait(request)
    }
  }

  /** @param {number} written @param {ArrayBufferView} view Any view of the first target's buffer. */
  respond(written, view) {
    const [target] = this.targets
    if ((this.state === 'closed') !== (written === 0)) throw badValue('bytesWritten', written)
    if (target.filled + written > target.bytes.length) throw badValue('bytesWritten', written, RangeError)
    const { byteOffset, length } = target.bytes
    target.bytes = takeOver({ buffer: view.buffer, byteOffset, byteLength: length })
    target.filled += written
    this.#withdrawOffer()
    if (this.state === 'closed') {
      if (target.isOrphan) this.targets.shift()
      for (const request of this.requests.splice(0)) request.close(this.targets.shift().toView())
    } else if (target.isOrphan || target.isReady) {
      this.#requeue(this.targets.shift(), target.isOrphan ? 0 : target.filled - (target.filled % target.unit))
      this.#deliver(target.isOrphan ? [] : [target])
    }
    if (!manners.bytesNeverPullAgain) this.pullIfNeeded()
  }
}

/** @type {(source: { autoAllocateChunkSize?: number }, strategy?: QueuingStrategy) => ByteReadable} */
function fromSource({ autoAllocateChunkSize: size }, strategy) {
  if (strategy?.size !== undefined) throw badValue('strategy.size', strategy.size, RangeError)
  if (size !== undefined && !(size >= 1)) throw badValue('source.autoAllocateChunkSize', size)
  return Object.assign(new ByteReadable(strategy), { chunkSize: Math.trunc(size ?? 0) })
}

class ReadableByteStreamController {
  constructor() {
    illegalConstructor()
  }
  get byobRequest() {
    return inside(this, ByteReadable).offer
  }
}

class Offer {
  /** @type {ByteReadable | undefined} */
  stream
  /** @type {Uint8Array | null} */
  view = null
  face = expose(ReadableStreamBYOBRequest, this)
}

/** @type {(request: unknown) => Offer} */
function stillOffered(request) {
  const offer = inside(request, Offer)
  if (!offer.stream) throw badState('This BYOB request has been invalidated')
  return offer
}

class ReadableStreamBYOBRequest {
  constructor() {
    illegalConstructor()
  }
  get view() {
    return inside(this, Offer).view
  }
  /** @param {number} bytesWritten */
  respond(bytesWritten) {
    const { stream, view } = stillOffered(this)
    if (!(bytesWritten >= 0)) throw badValue('bytesWritten', bytesWritten)
    stream.respond(Math.trunc(bytesWritten), view)
  }
  /** @param {ArrayBufferView} view */
  respondWithNewView(view) {
    const { stream } = stillOffered(this)
    if (!ArrayBuffer.isView(view)) throw badArgument('view', 'an instance of Buffer, TypedArray, or DataView')
    const [{ bytes, filled }] = stream.targets
    if (view.byteOffset !== bytes.byteOffset + filled) throw badValue('view', view, RangeError)
    stream.respond(view.byteLength, view)
  }
}

class ReadableStreamBYOBReader {
  /** @param {unknown} stream */
  constructor(stream) {
    const found = unlocked(stream, 'stream')
    if (!(found instanceof ByteReadable)) throw badValue('stream', stream)
    insides.set(this, new Reader(found, true))
  }
  /** @param {any} view @param {{ min?: number }} [options] */
  read(view, options = undefined) {
    return attempt(() => {
      expectBytes(view, 'view')
      const min = Math.trunc(options?.min ?? 1)
      if (!(min > 0)) throw badValue('options.min', min)
      if (min > (view.length ?? view.byteLength)) throw badValue('options.min', min, RangeError)
      const stream = /** @type {ByteReadable} */ (streamOf(this))
      return follow(
        'read into',
        promiseRead((request) => stream.readInto(new Target(view, min), request)),
      )
    })
  }
}

defineController(ReadableByteStreamController)
defineInterface(ReadableStreamBYOBRequest, ['view'])
defineReader(ReadableStreamBYOBReader)

module.exports = {
  ByteReadable,
  ReadableByteStreamController,
  ReadableStreamBYOBReader,
  ReadableStreamBYOBRequest,
  Target,
  fromSource,
}
