// Streams as Node 10 has them: nothing is destroyed by itself, and most events come without a tick's delay.
const { mark, sidesOf, streamError } = require('stream/base')
const { nextTick } = host

class ReadableState extends require('stream/read-side') {
  paused = true

  get isOpen() {
    return !this.disabled && !this.endEmitted
  }
  get passesThrough() {
    return this.flowing && this.length === 0 && !this.sync
  }
  // A linked list, really, whose own members are not modelled.
  get buffer() {
    return host.matchReal('node:process.stdin.readableBuffer', super.buffer)
  }
  get wantsData() {
    return this.stream.listenerCount('data') > 0
  }
  get canPull() {
    return !this.ended && !this.reading
  }
  get canFill() {
    return !this.readingMore
  }

  toStored(chunk, encoding, atFront) {
    return atFront && typeof chunk === 'string' ? chunk : super.toStored(chunk, encoding, atFront)
  }
  accepts(atFront) {
    return (atFront && !this.endEmitted) || super.accepts(atFront)
  }
  deliver(chunk) {
    this.stream.emit('data', chunk)
  }
  unheard() {}
  expectMore(hasRoom) {
    this.needReadable = hasRoom
  }

  callRead() {
    if (this.stream._read === require('stream/readable').Readable.prototype._read) {
      this.fail(streamError('ERR_METHOD_NOT_IMPLEMENTED', '_read()'))
    } else this.stream._read(this.highWaterMark)
  }

  announceEndNow() {
    this.needReadable = false
    if (!this.emittedReadable) super.announceEndNow()
  }

  drained() {
    this.flowing = true
    this.flow()
  }

  endNow() {
    if (this.endEmitted || this.length > 0) return
    const { stream } = this
    const write = stream._writableState
    this.endEmitted = true
    if (stream.allowHalfOpen === false && !write.ended) {
      nextTick(function endWritable() {
        stream.end()
      })
    }
    stream.emit('end')
    if (this.autoDestroy && (!write || write.finished)) stream.destroy()
  }
}

// 'finish' never waits for a tick, but _final does, and a failure stops neither.
class Finisher extends require('stream/finisher') {
  get isDue() {
    return this.side.ending && !this.side.finished && this.side.isIdle
  }

  advance() {
    if (!this.isDue) return
    this.begin()
    if (this.side.pendingcb === 0) this.finish()
  }

  runFinal() {
    const final = () =>
      this.side.stream._final((error) => {
        this.stepsUnderWay--
        if (error) this.side.fail(error)
        this.emitPrefinish()
        this.advance()
      })
    nextTick(final)
  }
}

class WritableState extends require('stream/write-side') {
  finisher = new Finisher(this)

  get isOpen() {
    return !this.disabled && !this.ended
  }
  get canFlush() {
    return !this.corked && !this.flushing
  }

  write(chunk, encoding, /** @type {Listener} */ callback = () => {}) {
    let request
    try {
      if (this.ending) throw streamError('ERR_STREAM_WRITE_AFTER_END')
      request = this.toRequest(chunk, encoding || this.defaultEncoding, callback)
    } catch (error) {
      this.fail(error)
      nextTick(callback, error)
      return false
    }
    this.unanswered++
    this.length += this.sizeOf(request.chunk)
    const hasRoom = this.length < this.highWaterMark
    if (!hasRoom) this.needDrain = true
    this.submit(request)
    return hasRoom
  }

  written(error) {
    if (!this.writing) throw streamError('ERR_MULTIPLE_CALLBACK')
    const { size, callback } = this.current
    const { sync } = this
    this.current = null
    this.length -= size
    if (error) return this.failed(error, callback, sync)
    const isOver = this.finisher.isDue || this.destroyed
    const afterWrite = () => {
      if (!isOver && this.length === 0 && this.needDrain) {
        this.needDrain = false
        this.stream.emit('drain')
      }
      this.unanswered--
      callback()
      this.finisher.advance()
    }
    if (!isOver) this.flush()
    if (sync) nextTick(afterWrite)
    else afterWrite()
  }

  failed(error, callback, sync) {
    const finishAnyway = () => this.finisher.advance()
    this.unanswered--
    if (sync) {
      nextTick(callback, error)
      nextTick(finishAnyway)
    } else {
      callback(error)
    }
    this.errorEmitted = true
    this.fail(error)
    if (!sync) finishAnyway()
  }

  end(chunk, encoding, callback) {
    if (chunk !== null && chunk !== undefined) this.stream.write(chunk, encoding)
    this.uncorkAll()
    if (this.ending) return
    this.ending = true
    this.finisher.advance()
    if (callback && this.finished) nextTick(callback)
    else if (callback) this.stream.once('finish', callback)
    this.ended = true
  }

  cancel() {}
}

function destroy(stream, error, callback) {
  const write = stream._writableState
  // A writable stream emits at most one error on its way out.
  const claim = (failure) =>
    !callback && failure && !write?.errorEmitted && (write ? (write.errorEmitted = true) : true)
  if (stream.destroyed) {
    callback?.(error)
    if (claim(error)) {
      nextTick(function emitError() {
        stream.emit('error', error)
      })
    }
    return stream
  }
  mark(stream, 'destroyed')
  stream._destroy(error || null, (failure) => {
    const tells = claim(failure)
    nextTick(function emitClose() {
      if (tells) stream.emit('error', failure)
      if (sidesOf(stream).every((side) => side.emitClose)) stream.emit('close')
    })
    callback?.(failure)
  })
  return stream
}

// A Transform keeps one written chunk, and transforms it only when its output is wanted.
function setUpTransform(stream) {
  stream._transformState = { waiting: null, busy: false, wanted: false }
  stream._readableState.needReadable = true
  const done = (error, last) => {
    if (error) return stream.emit('error', error)
    if (last !== null && last !== undefined) stream.push(last)
    stream.push(null)
  }
  stream.on('prefinish', () =>
    typeof stream._flush === 'function' && !stream.destroyed ? stream._flush(done) : done(),
  )
}

const hasRoom = (output) => output.needReadable || output.length < output.highWaterMark

/** @satisfies {ThisType<TransformStream>} */
const transformMembers = {
  push(chunk, encoding) {
    this._transformState.wanted = false
    return this._readableState.add(chunk, encoding, false)
  },

  _write(chunk, encoding, callback) {
    const state = this._transformState
    state.waiting = { chunk, encoding, callback }
    if (!state.busy && (state.wanted || hasRoom(this._readableState))) this._read()
  },

  _read() {
    const state = this._transformState
    const request = state.waiting
    if (request === null || state.busy) return void (state.wanted = true)
    state.busy = true
    this._transform(request.chunk, request.encoding, (error, result) => {
      if (state.waiting === null) return this.emit('error', streamError('ERR_MULTIPLE_CALLBACK'))
      Object.assign(state, { busy: false, waiting: null })
      if (result !== null && result !== undefined) this.push(result)
      request.callback(error)
      this._readableState.reading = false
      if (hasRoom(this._readableState)) this._read()
    })
  },
}

module.exports = { ReadableState, WritableState, destroy, setUpTransform, transformMembers }
