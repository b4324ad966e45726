const Queue = require('queue')
const { Side, noteError, streamError } = require('stream/base')
const { badType, unknownEncoding } = require('errors')
const { nextTick } = host

const bytes = () => require('buffer').Buffer
const nop = () => {}

// The ticks that a writable stream queues, named for the pane that shows them.
const afterWrite = (side, batch) => side.acknowledge(batch)
const writeFailed = (side, error, callback) => side.reportFailure(error, callback)
const emitFinish = (side, recheck) => {
  if (recheck && !side.isDone()) side.pendingcb--
  else side.finish()
}

// The backlog of a writable stream, and the rules for when it writes, drains and finishes.
class WritableState extends Side {
  backlog = new Queue()
  endCallbacks = []
  current = null // the write that _write has not called back
  corked = 0
  pendingcb = 0
  needDrain = false
  ending = false
  ended = false
  finalCalled = false
  prefinished = false
  finished = false
  flushing = false
  batch = null // writes that completed synchronously and share one tick
  onwrite = (error) => this.written(error)

  get writing() {
    return this.current !== null
  }
  // What Node's state shows of the same facts.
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
    this.finalCalled = this.prefinished = false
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
    if (this.ending) this.tryFinish()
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
    this.pendingcb++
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
    this.pendingcb -= requests.length - 1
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
    this.pendingcb--
    if (this.ending) this.tryFinish(true)
  }

  acknowledge(batch) {
    if (this.batch === batch) this.batch = null
    if (this.needDrain && this.length === 0 && !this.ending && !this.destroyed) {
      this.needDrain = false
      this.stream.emit('drain')
    }
    for (let left = batch.count; left > 0; left--) {
      this.pendingcb--
      batch.callback(null)
    }
    if (this.destroyed) this.failBacklog()
    if (this.ending) this.tryFinish(true)
  }

  failed(error, callback, sync) {
    noteError(this.stream, error)
    if (sync) nextTick(writeFailed, this, error, callback)
    else this.reportFailure(error, callback)
  }

  reportFailure(error, callback) {
    this.pendingcb--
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
    for (const callback of this.endCallbacks.splice(0)) {
      callback(this.errored ?? streamError('ERR_STREAM_DESTROYED', 'end'))
    }
  }

  end(chunk, encoding, callback) {
    const written = chunk === null || chunk === undefined ? true : this.write(chunk, encoding)
    let error = written instanceof Error ? written : null
    this.uncorkAll()
    if (!error && !this.ending && !this.errored) {
      this.ending = true
      this.tryFinish(true)
      this.ended = true
    } else if (!error && (this.finished || this.destroyed)) {
      error = streamError(this.finished ? 'ERR_STREAM_ALREADY_FINISHED' : 'ERR_STREAM_DESTROYED', 'end')
    }
    if (callback === undefined) return
    if (error || this.errored || this.finished) nextTick(callback, error ?? this.errored)
    else this.endCallbacks.push(callback)
  }

  uncorkAll() {
    if (this.corked === 0) return
    this.corked = 1
    this.stream.uncork()
  }

  // Whether everything has been written and nothing stands in the way of 'finish'.
  isDone() {
    const broken = this.destroyed || this.errored || this.errorEmitted || this.closeEmitted
    return this.ending && this.constructed && !broken && !this.finished && this.isIdle
  }

  tryFinish(later) {
    if (!this.isDone()) return
    this.prefinish()
    if (this.pendingcb !== 0 || (!later && !this.isDone())) return
    this.pendingcb++
    if (later) nextTick(emitFinish, this, true)
    else this.finish()
  }

  prefinish() {
    if (this.prefinished || this.finalCalled) return
    if (typeof this.stream._final !== 'function' || this.destroyed) return this.emitPrefinish()
    this.finalCalled = true
    this.pendingcb++
    this.callFinal()
  }

  emitPrefinish() {
    this.prefinished = true
    this.stream.emit('prefinish')
  }

  callFinal() {
    let called = false
    const done = (error) => {
      if (called) return this.fail(error ?? streamError('ERR_MULTIPLE_CALLBACK'))
      called = true
      this.pendingcb--
      if (error) {
        for (const callback of this.endCallbacks.splice(0)) callback(error)
        this.fail(error, this.sync)
      } else if (this.isDone()) {
        this.emitPrefinish()
        this.pendingcb++
        nextTick(emitFinish, this, false)
      }
    }
    this.sync = true
    try {
      this.stream._final(done)
    } catch (error) {
      done(error)
    }
    this.sync = false
  }

  finish() {
    const read = this.stream._readableState
    this.pendingcb--
    this.finished = true
    for (const callback of this.endCallbacks.splice(0)) callback(null)
    this.stream.emit('finish')
    if (this.autoDestroy && (!read || read.endEmitted || read.disabled)) this.stream.destroy()
  }

  // Tells those who still wait for a write or for the end that the stream is being destroyed.
  cancel() {
    if (this.destroyed || this.backlog.length + this.endCallbacks.length === 0) return
    nextTick(function failWrites(side) {
      side.failBacklog()
    }, this)
  }
}

module.exports = WritableState
