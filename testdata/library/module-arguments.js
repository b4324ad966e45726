// What util, process, crypto, Buffer and the other modules check, and what they let pass.
const util = require('util'),
  events = require('events'),
  stream = require('stream'),
  fs = require('fs'),
  crypto = require('crypto'),
  path = require('path'),
  qs = require('querystring'),
  dns = require('dns'),
  assert = require('assert')
const { Readable, Writable, Transform, PassThrough, Duplex } = stream
const attempt = (f, i) =>
  show(i, () => {
    const v = f()
    return typeof v === 'function' ? 'fn' : v instanceof events ? 'emitter' : v
  })
;[
  () => util.inherits(function A() {}, {}),
  () => {
    function A() {}
    util.inherits(A, { prototype: {} })
    return 1
  },
  () => util.deprecate(() => {}, 'm', 1),
  () => util.deprecate(function a(x, y) {}, 'm').length,
  () => {
    class A {}
    return new (util.deprecate(A, 'm'))() instanceof A
  },
  () => {
    function A() {}
    return util.deprecate(A, 'm').prototype === A.prototype
  },
  () => util.callbackify(async function f() {})(),
  () => {
    const f = async () => {}
    f.x = 1
    return util.callbackify(f).x
  },
  () => util.promisify(fs.stat).name,
  () => util.promisify(setTimeout).name,
  () => util.promisify(fs.exists).name,
  () => util.formatWithOptions(1),
  () => util.stripVTControlCharacters(1),
  () => util.styleText('nope', 'x'),
  () => util.inspect(1, null, 0),
  () => process.emitWarning(),
  () => process.emitWarning('a', {}, 1),
  () => process.emitWarning('a', 'b', 1),
  () => process.emitWarning('a', []),
  () => (process.exitCode = 'x'),
  () => process.cpuUsage(1),
  () => {
    process.env.A = 1
    return process.env.A
  },
  () => {
    process.env.B = undefined
    return process.env.B
  },
  () => process.umask(),
  () => process instanceof events,
  () => crypto.randomBytes('x'),
  () => crypto.randomBytes(1, 1),
  () => crypto.randomInt(5, 1),
  () => crypto.randomInt(1.5),
  () => crypto.pbkdf2('a', 'b', 1, 1, 'sha1'),
  () => crypto.createHash(),
  () => crypto.createHash('md5').update(1),
  () => crypto.createHmac('x', 'k'),
  () => crypto.timingSafeEqual(Buffer.alloc(1), Buffer.alloc(2)),
  () => crypto.randomFillSync(Buffer.alloc(1), 2),
  () => crypto.randomUUID(1),
  () => {
    const h = crypto.createHmac('md5', 'k')
    h.digest()
    return h.digest('hex')
  },
  () => dns.lookup('localhost'),
  () => dns.lookup('localhost', 5, () => {}),
  () => dns.lookup(1, () => {}),
  () => Buffer.from([1]).fill('zz', 'hex'),
  () => Buffer.alloc(2).fill(1, -1),
  () => Buffer.alloc(2).fill('a', 0, 3),
  () => Buffer.alloc(2).copy(Buffer.alloc(2), -1),
  () => Buffer.alloc(2).copy(Buffer.alloc(2), 0, 3),
  () => Buffer.alloc(2).indexOf({}),
  () => Buffer.alloc(2).compare(Buffer.alloc(1), 0, 5),
  () => Buffer.from(new ArrayBuffer(1), 2),
  () => Buffer.concat([Buffer.alloc(1)], -1),
  () => Buffer.alloc(2).toString('utf8', NaN, 'x'),
  () => Buffer.alloc(2).write('a', 'utf8', 1),
  () => Buffer.from('abc').utf8Slice(1, 9),
  () => Buffer.from('abc').latin1Slice(1, 2),
  () => Buffer.alloc(2).utf8Write('abc', 0, 2),
  () => path.format(1),
  () => path.basename('a', 1),
  () => path.relative(1),
  () => qs.parse('a=1&a=2&b', null, null, { maxKeys: 1 }),
  () => qs.stringify({ a: [1, NaN], b: {} }),
  () => qs.unescape('%zz%20'),
  () => new Readable({ encoding: 'x' }),
  () => new Readable().setEncoding(null).readableEncoding,
  () => {
    const r = new Readable({ objectMode: true, read() {} })
    r.push('a')
    r.push('b')
    r.setEncoding('utf8')
    return r.readableLength
  },
  () => {
    const r = new Readable({ read() {} })
    r.push(Buffer.from('ab'))
    r.unshift('61', 'hex')
    return r.read(9)
  },
  () => new Transform({ readableHighWaterMark: 0 }).writableHighWaterMark,
  () => new Transform({ writableObjectMode: true }).readableObjectMode,
  () => new Duplex({ readable: false }).readable,
  () => {
    const r = new Readable()
    r.readable = false
    return r.readable
  },
  () => {
    const d = new Duplex()
    d.destroyed = true
    return d._writableState.destroyed
  },
  () => Readable.from('a', { objectMode: false }).readableObjectMode,
  () => Readable.from(null),
  () => Readable.from(Promise.resolve()),
  () => stream.finished({}, () => {}),
  () => stream.finished(new events(), () => {}),
  () => stream.pipeline([], () => {}),
  () => stream.pipeline(1, new PassThrough(), () => {}),
  () =>
    stream.pipeline(
      () => {},
      () => {},
      () => {},
    ),
  () => new Writable().write('a'),
  () => new Transform().write('a'),
  () => new Writable({ write() {} }).write(undefined),
  () => new Writable({ write() {} }).write([]),
  () => new Writable({ write() {} }).end().writableEnded,
  () => Object.create(Writable.prototype) instanceof Writable,
  () => null instanceof Writable,
  () => typeof Readable.ReadableState,
  () => new Readable()._readableState instanceof Readable.ReadableState,
  () => new Writable()._writableState instanceof Writable.WritableState,
  () => {
    const r = new Readable({ read() {} })
    r.push('a')
    return [r._readableState.buffer.length, r._readableState.buffer[0]]
  },
  () => new Readable().pause()._readableState.paused,
  () => stream.getDefaultHighWaterMark(),
  () => {
    const r = new Readable({ read() {} })
    const w = new Writable()
    r.pipe(w)
    r.pipe(w)
    r.unpipe(w)
    return [r._readableState.pipes.length, r.listenerCount('data')]
  },
  () => new events().emit('error', undefined),
  () => new events().listenerCount(),
  () => new events().listeners(),
  () => new events().on('a', () => {}).rawListeners('a').length,
  () => new events().removeListener('a', null),
  () => events.listenerCount(new events(), 'a'),
  () => {
    const e = new events()
    e.on('__proto__', () => {})
    return e.eventNames()
  },
  () => {
    const e = new events(),
      f = () => {}
    e.on('a', f).on('a', () => {})
    const l = e._events.a
    e.emit('a')
    return l.length
  },
  () => {
    const e = new events()
    const f = () => {}
    e.on('a', f).off('a', f)
    return [e._events, e._eventsCount]
  },
  () => events.prototype.constructor.name,
  () => {
    const e = new events()
    e.on(events.errorMonitor, () => console.log('mon'))
    e.emit('error', new RangeError())
  },
  () => fs.readFile('a', 1, () => {}),
  () => fs.exists('a'),
  () => fs.existsSync(),
  () => fs.close(1.5),
  () => fs.access('a', 'x', () => {}),
  () => fs.rm('a', { force: 1 }, () => {}),
  () => fs.mkdir('zz', 1.5, () => {}),
  () => fs.writeFile('q', 'x', { signal: 1 }, () => {}),
  () => fs.statSync(new URL('http://a/')),
  () => fs.createReadStream(),
  () => Object.keys(fs.statSync('.')).join(),
  () => fs.statSync('.').atime === fs.statSync('.').atime,
  () => {
    const s = fs.statSync('.')
    return s.mtime === s.mtime
  },
  () =>
    assert.throws(
      () => {
        throw 1
      },
      'a',
      'b',
    ),
  () => assert.fail('a', 'b'),
  () => new assert.AssertionError(),
  () => assert.ok(),
  () => assert.doesNotThrow(1),
].forEach(attempt)

function show(name, act) {
  try {
    console.log(name, act())
  } catch (error) {
    console.log(name, error.name, error.code)
  }
}
