const Queue = require('queue')
const Finisher = require('stream/finisher')
const { Side, noteError, streamError } = require('stream/base')
const { badType, unknownEncoding } = require('errors')
const { nextTick } = host

const bytes = () => require('buffer').Buffer
/** @type {Listener} */
const nop = () => {}

// The ticks that a writable stream queues, named for the pane that shows them.
const afterWrite = (side, batch) => side.acknowledge(batch)
const writeFailed = (side, error, callback) => side.reportFailure(error, callback)

// The backlog of a writable stream, and the rules for when it writes and drains.
class WritableState extends Side {
  backlog = new Queue()
  finisher = new Finisher(this)
  current = null // the write that _write has not called back
  corked = 0
  unanswered = 0 // writes whose callbacks have not been called
  decodeStrings = true
  needDrain = false
  ending = false
  ended = false
  finished = false
  flushing = false
  batch = null // writes that completed synchronously and share one tick
  onwrite = (error) => this.written(error)

  get writing() {
    return this.current !== null
  }
  // What Node's state shows of the same facts.
  get pendingcb() {
    return this.unanswered + this.finisher.stepsUnderWay
  }
  get finalCalled() {
    return this.finisher.calledFinal
  }
  get prefinished() {
    return this.finisher.emittedPrefinish
  }
  get buffered() {
    return this.backlog.toArray()
  }
  get bufferedIndex() {
    return 0
  }
  get bufferedRequestCount() {
    return this.backlog.length
  }
  get bufferProcessing() {
    return this.flushing
  }
  get allBuffers() {
    return this.buffered.every((it) => it.encoding === 'buffer')
  }
  get allNoop() {
    return this.buffered.every((it) => it.callback === nop)
  }
  get afterWriteTickInfo() {
    return this.batch
  }
  get writecb() {
    return this.current?.callback ?? nop
  }
  get writelen() {
    return this.current?.size ?? 0
  }
  getBuffer() {
    return this.buffered
  }

  revive() {
    super.revive()
    this.finisher.calledFinal = this.finisher.emittedPrefinish = false
    this.ending = this.ended = this.finished = !!this.disabled
  }

  get isIdle() {
    return !this.writing && !this.flushing && this.length === 0 && this.backlog.length === 0
  }
  get isOpen() {
    return !this.disabled && !this.destroyed && !this.errored && !this.ending
  }

  start() {
    if (!this.writing) this.flush()
    if (this.ending) this.finisher.advance(false)
  }

  // Returns whether there is room for more, or the error that refused the chunk.
  write(chunk, encoding, callback = nop) {
    const request = this.toRequest(chunk, encoding, callback)
    if (!this.ending && !this.destroyed) return this.accept(request)
    const error = this.ending ? streamError('ERR_STREAM_WRITE_AFTER_END') : streamError('ERR_STREAM_DESTROYED', 'write')
    nextTick(callback, error)
    this.fail(error, true)
    return error
  }

  toRequest(chunk, encoding, callback) {
    if (chunk === null) throw streamError('ERR_STREAM_NULL_VALUES')
    if (this.objectMode) return { chunk, encoding: encoding ?? undefined, callback }
    encoding ||= this.defaultEncoding
    if (encoding !== 'buffer' && !bytes().isEncoding(encoding)) throw unknownEncoding(encoding)
    if (typeof chunk === 'string') {
      if (!this.decodeStrings) return { chunk, encoding, callback }
      chunk = bytes().from(chunk, encoding)
    } else if (!ArrayBuffer.isView(chunk)) {
      throw badType('chunk', 'of type string or an instance of Buffer, TypedArray, or DataView', chunk)
    } else if (!bytes().isBuffer(chunk)) {
      chunk = bytes().from(chunk.buffer, chunk.byteOffset, chunk.byteLength)
    }
    return { chunk, encoding: 'buffer', callback }
  }

  accept(request) {
    this.unanswered++
    this.length += this.sizeOf(request.chunk)
    this.submit(request)
    const hasRoom = this.length < this.highWaterMark || this.length === 0
    if (!hasRoom) this.needDrain = true
    return hasRoom && !this.errored && !this.destroyed
  }

  submit(request) {
    if (this.writing || this.corked || this.errored || !this.constructed) this.backlog.push(request)
    else this.perform([request])
  }

  // Hands one request to _write, or several to _writev.
  perform(requests) {
    const [first] = requests
    const several = requests.length > 1
    const callback = several
      ? (error) => {
          for (const it of requests) it.callback(error)
        }
      : first.callback
    this.unanswered -= requests.length - 1
    this.current = { size: several ? this.length : this.sizeOf(first.chunk), callback }
    this.sync = true
    if (this.destroyed) this.written(streamError('ERR_STREAM_DESTROYED', 'write'))
    else if (several) this.stream._writev(requests, this.onwrite)
    else this.stream._write(first.chunk, first.encoding, this.onwrite)
    this.sync = false
  }

  get canFlush() {
    return !this.corked && !this.flushing && !this.destroyed && this.constructed
  }

  flush() {
    if (!this.canFlush || this.backlog.length === 0) return
    this.flushing = true
    if (this.stream._writev) this.perform(this.backlog.takeAll())
    else {
      do this.perform([this.backlog.shift()])
      while (this.backlog.length > 0 && !this.writing)
    }
    this.flushing = false
  }

  written(error) {
    if (!this.writing) return this.fail(streamError('ERR_MULTIPLE_CALLBACK'))
    const { size, callback } = this.current
    const { sync } = this
    this.current = null
    this.length -= size
    if (error) return this.failed(error, callback, sync)
    this.flush()
    if (!sync) return this.acknowledge({ callback, count: 1 })
    // A write that nobody waits for needs no tick, except in object mode, where Node queues one regardless.
    const mustTell = callback !== nop || (!this.batch && (this.objectMode || (this.needDrain && this.length === 0)))
    if (callback !== nop && this.batch?.callback === callback) return void this.batch.count++
    if (mustTell) return nextTick(afterWrite, this, (this.batch = { callback, count: 1 }))
    this.unanswered--
    if (this.ending) this.finisher.advance(true)
  }

  acknowledge(batch) {
    if (this.batch === batch) this.batch = null
    if (this.needDrain && this.length === 0 && !this.ending && !this.destroyed) {
      this.needDrain = false
      this.stream.emit('drain')
    }
    for (let left = batch.count; left > 0; left--) {
      this.unanswered--
      batch.callback(null)
    }
    if (this.destroyed) this.failBacklog()
    if (this.ending) this.finisher.advance(true)
  }

  failed(error, callback, sync) {
    noteError(this.stream, error)
    if (sync) nextTick(writeFailed, this, error, callback)
    else this.reportFailure(error, callback)
  }

  reportFailure(error, callback) {
    this.unanswered--
    callback(error)
    this.failBacklog()
    this.fail(error)
  }

  failBacklog() {
    if (this.writing) return
    for (const { chunk, callback } of this.backlog.takeAll()) {
      this.length -= this.sizeOf(chunk)
      callback(this.errored ?? streamError('ERR_STREAM_DESTROYED', 'write'))
    }
    this.finisher.tellWaiting(() => this.errored ?? streamError('ERR_STREAM_DESTROYED', 'end'))
  }

  end(chunk, encoding, callback) {
    const written = chunk === null || chunk === undefined ? true : this.write(chunk, encoding)
    let error = written instanceof Error ? written : null
    this.uncorkAll()
    if (!error && !this.ending && !this.errored) {
      this.ending = true
      this.finisher.advance(true)
      this.ended = true
    } else if (!error && (this.finished || this.destroyed)) {
      error = streamError(this.finished ? 'ERR_STREAM_ALREADY_FINISHED' : 'ERR_STREAM_DESTROYED', 'end')
    }
    if (callback === undefined) return
    if (error || this.errored || this.finished) nextTick(callback, error ?? this.errored)
    else this.finisher.waiting.push(callback)
  }

  uncorkAll() {
    if (this.corked === 0) return
    this.corked = 1
    this.stream.uncork()
  }

  // Tells those who still wait for a write or for the end that the stream is being destroyed.
  cancel() {
    if (this.destroyed || this.backlog.length + this.finisher.waiting.length === 0) return
    nextTick(function failWrites(side) {
      side.failBacklog()
    }, this)
  }
}

module.exports = WritableState
