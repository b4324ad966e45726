// Seeded scripts of calls on readable, writable and piped streams, each with all the events that it causes.
const { Readable, Writable, PassThrough, Transform, finished, pipeline } = require('stream')
const N = 120
function one(seed, done) {
  let s = seed * 7919 + 13
  const r = (n) => (s = (s * 48271) % 2147483647) % n
  r(2)
  r(2)
  const log = [],
    L = (x) => log.length < 150 && log.push(x)
  const later = (k, f) => (k === 0 ? f() : k === 1 ? process.nextTick(f) : Promise.resolve().then(f))
  const hwm = () => [1, 1, 2, 16][r(4)],
    objectMode = !!r(2)
  let n = 0
  const total = r(5),
    rk = r(3),
    wk = r(3),
    tk = r(3),
    failAt = r(12)
  let wn = 0
  const src = new Readable({
    objectMode,
    highWaterMark: hwm(),
    read() {
      L('_read')
      later(rk, () => this.push(n < total ? 'c' + n++ : null))
    },
  })
  const mid = new Transform({
    objectMode,
    highWaterMark: hwm(),
    transform(c, e, cb) {
      L('_t')
      later(tk, () => cb(null, c))
    },
  })
  const dst = new Writable({
    objectMode,
    highWaterMark: hwm(),
    write(c, e, cb) {
      L('_w' + c)
      later(wk, () => cb(wn++ === failAt ? new Error('x') : null))
    },
  })
  const fk = r(3)
  if (!r(3))
    dst._final = (cb) => {
      L('_final')
      later(fk, cb)
    }
  if (!r(3))
    dst._writev = (c, cb) => {
      L('_wv' + c.length)
      later(wk, cb)
    }
  if (!r(3))
    mid._flush = (cb) => {
      L('_flush')
      later(fk, () => cb(null, 'f'))
    }
  if (!r(4))
    dst._destroy = src._destroy = (e, cb) => {
      L('_destroy')
      later(fk, () => cb(e))
    }
  const ec = (n) => (e) => L(n + (e ? e.code || e.message : ''))
  for (const [k, it] of Object.entries({ src, mid, dst }))
    for (const t of ['end', 'finish', 'close', 'drain', 'error', 'pause', 'resume'])
      it.on(t, (e) => L(k + '.' + t + (e && e.code ? e.code : '')))
  const kind = r(5)
  L(
    'K' +
      kind +
      ' ' +
      [objectMode, rk, tk, wk, src.readableHighWaterMark, mid.readableHighWaterMark, dst.writableHighWaterMark] +
      ':',
  )
  const w = (it) => () => L('write=' + it.write('w', (e) => L('cb' + (e ? e.code : ''))))
  const rd = (it) => [
    () => L('read=' + it.read()),
    () => L('read1=' + it.read(1)),
    () => it.read(0),
    () => it.pause(),
    () => it.resume(),
    () => it.on('data', (d) => L('d' + d)),
    () => it.on('readable', () => L('readable')),
    () => it.destroy(),
    () => it.unshift('u'),
    () => it.push('p'),
    () => it.push(null),
    () => it.push(''),
    () => it.removeAllListeners('readable'),
    () => it.removeAllListeners('data'),
    () => finished(it, ec('fin')),
    () => it.once('readable', () => L('r' + it.read())),
    () =>
      (async () => {
        for await (const c of it) L('it' + c)
        L('itend')
      })().catch(ec('iterr')),
  ]
  const wr = (it) => [
    w(it),
    w(it),
    w(it),
    () => it.end(),
    () => it.end('e', ec('endcb')),
    () => it.end(ec('endcb')),
    () => L('bare=' + it.write('b')),
    () => finished(it, ec('fin')),
    () => it.cork(),
    () => it.uncork(),
    () => it.destroy(),
    () => it.destroy(new Error('d')),
  ]
  if (kind === 0) src.pipe(dst)
  if (kind === 1) r(2) ? src.pipe(mid).pipe(dst) : pipeline(src, mid, dst, ec('pipeline'))
  const ops =
    kind < 2
      ? [
          () => {},
          () => {},
          () => {},
          () => src.pause(),
          () => src.resume(),
          () => dst.destroy(),
          () => src.unpipe(),
          () => src.destroy(new Error('s')),
          () => dst.end(),
          () => src.pipe(new PassThrough({ objectMode, highWaterMark: 1 })).resume(),
        ]
      : kind === 2
        ? wr(dst)
        : kind === 3
          ? rd(src)
          : [...wr(mid), ...rd(mid)]
  const plan = Array.from({ length: 2 + r(5) }, () => [r(3), r(ops.length)])
  for (const [k, i] of plan)
    later(k, () => {
      L('op' + i)
      try {
        ops[i]()
      } catch (e) {
        L('threw' + e.code)
      }
    })
  setImmediate(() => {
    console.log(seed + ' ' + log.join(' '))
    done()
  })
}
process.on('uncaughtException', (e) => console.log('uncaught', e.code))
process.on('unhandledRejection', (e) => console.log('unh', e.message))
let i = 0
;(function next() {
  if (i < N) setImmediate(() => one(i++, next))
})()
