const Queue = require('queue')
const { Side, streamError } = require('stream/base')
const { badType, outOfRange } = require('errors')
const { leanReads } = require('version')
const { nextTick } = host

const largestRead = 2 ** 30
const bytes = () => require('buffer').Buffer

// The ticks that a readable stream queues, named for the pane that shows them.
const emitReadable = (side) => side.announceNow()
const readAhead = (side) => side.fillNow()
const startFlowing = (side) => side.resumeNow()
const emitEnd = (side) => side.endNow()
const endWritable = (stream) => {
  if (stream.writable) stream.end()
}

// The buffer of a readable stream, and the rules for when it asks for more and when it hands data on.
class ReadableState extends Side {
  chunks = new Queue()
  pipes = []
  awaitingDrain = new Set()
  multiAwaitDrain = false // it has had several destinations at once
  flowing = null // null until something asks for data or pauses it
  paused = false
  ended = false // push(null) was called
  endEmitted = false
  reading = false // a _read call has not pushed yet
  needReadable = false
  emittedReadable = false
  readableListening = false
  dataListening = false // removeAllListeners leaves it set
  resumeScheduled = false
  readingMore = false
  dataEmitted = false
  decoder = null
  encoding = null

  get isOpen() {
    return !this.disabled && !this.destroyed && !this.errorEmitted && !this.endEmitted
  }

  // What Node's state shows of the same facts.
  get buffer() {
    return this.chunks.toArray()
  }
  get bufferIndex() {
    return 0
  }
  get pipesCount() {
    return this.pipes.length
  }
  get awaitDrainWriters() {
    return this.multiAwaitDrain ? this.awaitingDrain : ([...this.awaitingDrain][0] ?? null)
  }

  revive() {
    super.revive()
    this.reading = false
    this.ended = this.endEmitted = !!this.disabled
  }

  start() {
    if (this.needReadable) this.fill()
  }

  // Takes a chunk from push or unshift. Returns whether there is room for more.
  add(chunk, encoding, atFront) {
    if (chunk === null) {
      this.reading = false
      this.close()
      return false
    }
    if (!this.objectMode && chunk !== undefined) {
      if (typeof chunk !== 'string' && !ArrayBuffer.isView(chunk)) {
        this.fail(badType('chunk', 'of type string or an instance of Buffer, TypedArray, or DataView', chunk))
        return false
      }
      chunk = this.toStored(chunk, encoding || this.defaultEncoding, atFront)
    }
    if (this.objectMode || chunk?.length > 0) {
      if (!this.accepts(atFront)) return false
      if (!atFront) this.reading = false
      if (!atFront && this.decoder && typeof chunk !== 'string') chunk = this.decoder.write(chunk)
      if (this.objectMode || chunk.length > 0) this.store(chunk, atFront)
      this.fill()
    } else if (!atFront) {
      this.reading = false
      this.fill()
    }
    return !this.ended && (this.length < this.highWaterMark || this.length === 0)
  }

  toStored(chunk, encoding, atFront) {
    if (typeof chunk !== 'string') {
      return bytes().isBuffer(chunk) ? chunk : bytes().from(chunk.buffer, chunk.byteOffset, chunk.byteLength)
    }
    if (encoding === this.encoding) return chunk
    return atFront && this.encoding
      ? bytes().from(chunk, encoding).toString(this.encoding)
      : bytes().from(chunk, encoding)
  }

  accepts(atFront) {
    if (atFront ? this.endEmitted : this.ended) {
      this.fail(streamError(atFront ? 'ERR_STREAM_UNSHIFT_AFTER_END_EVENT' : 'ERR_STREAM_PUSH_AFTER_EOF'))
      return false
    }
    return !this.destroyed && !this.errored
  }

  get passesThrough() {
    return this.flowing && this.length === 0 && !this.sync && this.wantsData
  }

  store(chunk, atFront) {
    if (this.passesThrough) {
      this.awaitingDrain.clear()
      return this.deliver(chunk)
    }
    this.length += this.sizeOf(chunk)
    if (atFront) this.chunks.unshift(chunk)
    else this.chunks.push(chunk)
    if (this.needReadable) this.announce()
  }

  deliver(chunk) {
    if (this.errorEmitted || this.closeEmitted) return
    this.dataEmitted = true
    this.stream.emit('data', chunk)
  }

  // Notes the end of the source.
  close() {
    if (this.ended) return
    const rest = this.decoder?.end()
    if (rest) {
      this.chunks.push(rest)
      this.length += this.sizeOf(rest)
    }
    this.ended = true
    if (!this.sync) return this.announceEndNow()
    this.endUnannounced =
      leanReads && !this.flowing && !this.needReadable && this.stream.listenerCount('readable') === 0
    if (!this.endUnannounced) this.announce()
  }

  announceEndNow() {
    this.needReadable = false
    this.emittedReadable = true
    this.announceNow()
  }

  get wantsData() {
    return this.dataListening
  }
  get isExhausted() {
    return this.ended && this.length === 0
  }
  get isOverfull() {
    return this.length > this.highWaterMark
  }

  /** @param {number} asked NaN means "whatever there is". */
  read(asked) {
    if (asked > this.highWaterMark) this.makeRoomFor(asked)
    if (asked !== 0) this.emittedReadable = this.endUnannounced = false
    if (this.isExhausted) this.end()
    else if (asked <= 0) this.nudge()
    else return this.handOver(asked)
    return null
  }

  /** @param {number} size */
  makeRoomFor(size) {
    if (size > largestRead) throw outOfRange('size', '<= 1GiB', size)
    this.highWaterMark = 2 ** Math.ceil(Math.log2(size))
  }

  // A read of nothing wakes a reader that waits on a buffer that will grow no more, or else asks the source.
  nudge() {
    const willGrow = !this.ended && (this.length === 0 || this.length < this.highWaterMark)
    if (this.needReadable && !willGrow) return this.announce()
    if (this.ended) return
    this.restock(0)
    this.needReadable = !this.isOverfull
  }

  /**
   * The source is asked before the buffer is touched, so what it gives at once can be part of the answer.
   * @param {number} asked
   */
  handOver(asked) {
    const atHand = this.available(asked)
    const size = this.restock(atHand) ? this.available(asked) : atHand
    const chunk = size > 0 ? this.take(size) : null
    // Who asked for exactly the last bytes learns of the end only by asking again.
    if (this.isExhausted && size !== asked) this.end()
    if (chunk === null) this.needReadable = !this.isOverfull
    else {
      this.needReadable ||= this.length === 0 && !this.ended
      this.deliver(chunk)
    }
    return chunk
  }

  /**
   * Asks the source for more, unless enough will be left. Returns whether it answered at once.
   * @param {number} leaving How much is about to be taken.
   */
  restock(leaving) {
    const hasEnough = this.length > 0 && this.length - leaving >= this.highWaterMark
    if (!this.canPull || (hasEnough && !this.needReadable)) return false
    this.pull()
    return !this.reading
  }

  get canPull() {
    return !this.ended && !this.reading && !this.destroyed && !this.errored && this.constructed
  }

  pull() {
    this.reading = this.sync = true
    if (this.length === 0) this.needReadable = true
    this.callRead()
    this.sync = false
  }

  callRead() {
    try {
      this.stream._read(this.highWaterMark)
    } catch (error) {
      this.fail(error)
    }
  }

  // How much a read of `asked` (NaN for "whatever there is") can have now.
  available(asked) {
    if (asked <= 0 || (this.length === 0 && this.ended)) return 0
    if (this.objectMode) return 1
    if (Number.isNaN(asked)) {
      const oneChunk = this.flowing || (leanReads && !this.decoder)
      return oneChunk && this.length > 0 ? this.chunks.first.length : this.length
    }
    if (asked <= this.length) return asked
    return this.ended ? this.length : 0
  }

  take(size) {
    if (this.length === 0) return null
    this.length -= size
    this.awaitingDrain.clear()
    if (this.objectMode) return this.chunks.shift()
    const parts = []
    for (let left = size; left > 0; left -= parts.at(-1).length) {
      const part = this.chunks.shift()
      if (part.length > left) this.chunks.unshift(part.slice(left))
      parts.push(part.length > left ? part.slice(0, left) : part)
    }
    if (parts.length === 1) return parts[0]
    return this.decoder ? parts.join('') : bytes().concat(parts)
  }

  announce() {
    this.needReadable = false
    if (this.emittedReadable) return
    this.emittedReadable = true
    nextTick(emitReadable, this)
  }

  announceNow() {
    if (!this.destroyed && !this.errored && (this.length > 0 || this.ended)) {
      this.stream.emit('readable')
      this.emittedReadable = false
    }
    this.expectMore(!this.flowing && !this.ended && !this.isOverfull)
    this.flow()
  }

  /** @param {boolean} hasRoom */
  expectMore(hasRoom) {
    this.needReadable ||= hasRoom
  }

  get canFill() {
    return !this.readingMore && !this.reading && this.constructed
  }

  fill() {
    if (!this.canFill) return
    this.readingMore = true
    nextTick(readAhead, this)
  }

  fillNow() {
    for (let before = -1; before !== this.length;) {
      const hasRoom = this.length < this.highWaterMark || (this.flowing && this.length === 0)
      if (this.ended || this.reading || !hasRoom) break
      before = this.length
      this.stream.read(0)
    }
    this.readingMore = false
  }

  flow() {
    while (this.flowing && this.stream.read() !== null);
  }

  resume() {
    if (!this.flowing) {
      this.flowing = !this.readableListening
      if (!this.resumeScheduled) nextTick(startFlowing, this)
      this.resumeScheduled = true
    }
    this.paused = false
  }

  resumeNow() {
    if (!this.reading) this.stream.read(0)
    this.resumeScheduled = false
    this.stream.emit('resume')
    this.flow()
    if (this.flowing && !this.reading) this.stream.read(0)
  }

  // Goes on after every destination of a pipe has drained.
  drained() {
    this.stream.resume()
  }

  // A 'readable' listener takes the stream out of flowing mode.
  listenForReadable() {
    if (this.endEmitted || this.readableListening) return
    this.readableListening = this.needReadable = true
    this.flowing = this.emittedReadable = false
    if (this.length > 0 || this.endUnannounced) this.announce()
    if (this.length === 0 && !this.reading) {
      nextTick(function firstRead(stream) {
        stream.read(0)
      }, this.stream)
    }
    this.endUnannounced = false
  }

  recountListeners() {
    this.readableListening = this.stream.listenerCount('readable') > 0
    if (this.resumeScheduled && this.paused === false) this.flowing = true
    else if (this.wantsData) this.stream.resume()
    else this.unheard()
  }

  unheard() {
    if (!this.readableListening) this.flowing = null
  }

  end() {
    if (this.endEmitted || this.endScheduled) return
    this.endScheduled = leanReads
    nextTick(emitEnd, this)
  }

  endNow() {
    this.endScheduled = false
    if (this.errored || this.closeEmitted || this.endEmitted || this.length > 0) return
    const { stream } = this
    const write = stream._writableState
    this.endEmitted = true
    stream.emit('end')
    if (stream.writable && stream.allowHalfOpen === false) nextTick(endWritable, stream)
    else if (this.autoDestroy && (!write || write.finished || write.disabled)) stream.destroy()
  }
}

module.exports = ReadableState
