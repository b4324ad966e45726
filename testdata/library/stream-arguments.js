// What streams check, and the fields of their state.
const stream = require('stream')
const { Readable, Writable, Duplex, Transform, PassThrough, Stream } = stream
const from = () => Readable.from([1, 2, 3]),
  quiet = (o) => new Readable({ read() {}, ...o }),
  sink = (o) => new Writable({ write() {}, ...o })
for (const name of ['map', 'filter', 'flatMap'])
  for (const args of [
    [1],
    [String, 1],
    [String, { signal: 1 }],
    [String, { concurrency: 'x' }],
    [String, { concurrency: -1 }],
    [String, { highWaterMark: -1 }],
  ])
    show(name, () => !!from()[name](...args))
for (const name of ['take', 'drop'])
  for (const args of [[-1], [-Infinity], [1, 1], [1, { signal: 1 }], [], [Infinity]])
    show(name, () => !!from()[name](...args))
show('new map', () => new (from().map)(String))
show('iterator options', () => from().iterator(1))
show('mark', () => stream.setDefaultHighWaterMark(false, -1))
show('mark text', () => stream.setDefaultHighWaterMark(true, 'x'))
show('own mark', () => {
  try {
    new Duplex({ readableHighWaterMark: -1 })
  } catch (error) {
    return error.message
  }
})
show('abort signal', () => stream.addAbortSignal(undefined, quiet()))
show('abort stream', () => stream.addAbortSignal(new AbortController().signal, {}))
show('signal option', () => quiet({ signal: 1 }))
show('finished options', () => stream.finished(quiet(), 'x', () => {}))
show('finished null', () => typeof stream.finished(quiet(), null, () => {}))
show('pipeline', () => stream.pipeline())
show('pipeline one', () => stream.pipeline(quiet(), () => {}))
show('huge read', () => quiet().read(2 ** 31))
show('default encoding', () => sink().setDefaultEncoding({}))
show('null encoding', () => sink({ defaultEncoding: null })._writableState.defaultEncoding)
show('buffer encoding', () => sink().write('a', 'buffer'))
show('object encoding', () => sink({ objectMode: true }).write('a', 'klingon'))
show('end number', () => sink().end(1))
show('half open', () => [new Duplex().allowHalfOpen, new Duplex({ allowHalfOpen: false }).allowHalfOpen])
for (const name of ['isReadable', 'isWritable', 'isErrored', 'isDisturbed', 'isDestroyed'])
  show(name, () => [null, {}, quiet(), sink(), quiet().destroy()].map(stream[name]))
for (const Kind of [Readable, Writable, Duplex, Transform])
  show(Kind.name, () => {
    const it = new Kind()
    for (const name of ['x', 'drain', 'finish', 'readable', 'end', 'data', 'error', 'close', 'prefinish'])
      it.on(name, () => {})
    it.removeAllListeners('close').on('close', () => {})
    return [it.eventNames().join(), Object.keys(it).join()]
  })
const fields = (state, names) =>
  names
    .split(' ')
    .map((name) => `${name}=${require('util').inspect(state[name], { depth: 0 })}`)
    .join(' ')
const reads =
  'objectMode ended endEmitted reading constructed sync needReadable emittedReadable readableListening resumeScheduled errorEmitted emitClose autoDestroy destroyed closed closeEmitted multiAwaitDrain readingMore dataEmitted errored defaultEncoding decoder encoding flowing pipesCount paused length awaitDrainWriters'
const writes =
  'objectMode finalCalled needDrain ending ended finished destroyed decodeStrings writing sync bufferProcessing constructed prefinished errorEmitted emitClose autoDestroy closed closeEmitted allBuffers allNoop errored defaultEncoding writecb afterWriteTickInfo buffered bufferedRequestCount length corked writelen bufferedIndex pendingcb'
for (const name of reads.split(' ')) show('new', () => fields(quiet()._readableState, name))
const busy = sink()
busy.write('ab', function told() {})
busy.write('c')
for (const name of writes.split(' '))
  show('new, busy', () => [sink(), busy].map((it) => fields(it._writableState, name)).join(' '))
show('buffer', () => {
  const it = quiet()
  it.push('ab')
  it.push('c')
  return [it._readableState.buffer, it.readableBuffer, it._readableState.bufferIndex]
})
show('getBuffer', () => busy._writableState.getBuffer().map((it) => [it.chunk, it.encoding, typeof it.callback]))
show('two pipes', () => {
  const it = quiet()
  it.pipe(sink())
  it.pipe(sink())
  return [it._readableState.awaitDrainWriters.size, it._readableState.multiAwaitDrain, it._readableState.pipesCount]
})
show('pipe listeners', () => {
  const a = quiet(),
    b = sink()
  a.pipe(b)
  return [a, b].map((it) =>
    it
      .eventNames()
      .map((name) => name + it.listenerCount(name))
      .join(),
  )
})
show('legacy listeners', () => {
  const a = new Stream(),
    b = new Stream()
  a.pipe(b)
  return [a, b].map((it) =>
    it
      .eventNames()
      .map((name) => name + it.listenerCount(name))
      .join(),
  )
})
show('legacy without end', () => {
  const a = new Stream(),
    b = new Stream()
  a.pipe(b, { end: false })
  a.emit('end')
  return [a.eventNames(), b.eventNames()]
})
show('legacy error', () => {
  const a = new Stream(),
    b = new Stream()
  a.pipe(b)
  b.emit('error', new RangeError())
})
show('legacy heard error', () => {
  const a = new Stream(),
    b = new Stream()
  a.on('error', () => {}).pipe(b)
  a.emit('error', new RangeError())
  return [a.eventNames(), b.eventNames()]
})
show('undestroy', () => {
  const it = new Duplex().destroy()
  it._undestroy()
  return [it.destroyed, it.readable, it.writable]
})
show('prototype getters', () => [
  Readable.prototype.destroyed,
  Writable.prototype.destroyed,
  Writable.prototype.writableLength,
  Writable.prototype.writableFinished,
  Readable.prototype.readableEnded,
  Readable.prototype.readableObjectMode,
])
async function main() {
  const alive = setInterval(() => {}, 1000)
  const say = (name, promise) =>
    promise.then(
      (value) => console.log(name, value),
      (error) => console.log(name, error.name, error.code),
    )
  for (const name of ['forEach', 'some', 'every', 'find', 'reduce']) await say(name, from()[name](1))
  for (const options of [1, { signal: 1 }, { signal: AbortSignal.abort() }]) {
    await say('toArray', from().toArray(options))
    await say(
      'reduce',
      from().reduce((a, b) => a + b, 0, options),
    )
    await say('forEach', from().forEach(String, options))
  }
  for (const count of ['2', 1.5, true, null])
    await say('take, drop', Promise.all([from().take(count).toArray(), from().drop(count).toArray()]))
  await say('aborted take', Readable.from([]).take(1, { signal: AbortSignal.abort() }).toArray())
  await say(
    'reducer signal',
    from().reduce((a, b, { signal }) => signal.aborted),
  )
  show('cleanup', () => stream.promises.finished(quiet(), { cleanup: 1 }))
  for (const it of [quiet(), sink(), new PassThrough(), quiet().destroy()])
    await say(
      'dispose',
      it
        .on('error', (error) => console.log(error.name))
        [Symbol.asyncDispose]()
        .then(() => it.errored?.name),
    )
  const done = from()
  await done.toArray()
  await say(
    'dispose of ended',
    done[Symbol.asyncDispose]().then(() => done.errored?.name),
  )
  clearInterval(alive)
}
main()

function show(name, act) {
  try {
    console.log(name, act())
  } catch (error) {
    console.log(name, error.name, error.code)
  }
}
