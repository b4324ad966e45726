// How the library's errors turn into strings.
const fs = require('fs'),
  stream = require('stream'),
  util = require('util'),
  assert = require('assert'),
  EventEmitter = require('events')
for (const act of [
  () => setTimeout('x'),
  () => process.nextTick(1),
  () => setImmediate(),
  () => fs.readFileSync(),
  () => fs.readFile('a'),
  () => fs.readFileSync('missing'),
  () => fs.readFileSync('a', 'klingon'),
  () => fs.openSync('a', 'z'),
  () => fs.readFileSync('a\0'),
  () => fs.readFileSync('a', 1),
  () => Buffer.alloc(-1),
  () => Buffer.alloc('x'),
  () => Buffer.from(1),
  () => Buffer.from('', 'klingon'),
  () => Buffer.alloc(1).readInt32LE(0),
  () => Buffer.alloc(4).writeInt8(999),
  () => Buffer.concat(1),
  () => new stream.Readable({ highWaterMark: -1 }),
  () => new stream.Writable().write(null),
  () => new stream.Writable().write(1),
  () => stream.pipeline(1, 2),
  () => stream.pipeline(() => {}),
  () => new EventEmitter().on('a', 1),
  () => new EventEmitter().setMaxListeners(-1),
  () => new EventEmitter().setMaxListeners('x'),
  () => new EventEmitter().emit('error', 'x'),
  () => new EventEmitter().emit('error'),
  () => util.promisify(1),
  () => util.inherits(class {}, null),
  () => require('path').join(1),
  () => new URL('x'),
  () => require('net').connect(99999),
  () => require('crypto').createHash('x'),
  () => require('crypto').randomBytes(-1),
  () => require('zlib').gzipSync(1),
  () => require('zlib').gunzipSync('abc'),
  () => process.emitWarning(1),
  () => process.emitWarning('a', 1),
  () => process.hrtime(1),
  () => process.hrtime([1]),
  () => require('http').request('ftp://x'),
  () => assert(false),
  () => assert.equal(1, 2),
  () => assert.strictEqual(1, 2),
  () => assert.strictEqual(1, 2, 'mine'),
  () => assert.notStrictEqual(1, 1),
  () => assert.deepEqual({ a: 1 }, { a: 2 }),
  () => assert.deepStrictEqual({ a: 1 }, { a: 2 }),
  () => assert.notDeepStrictEqual({ a: 1 }, { a: 1 }),
  () => assert.notDeepEqual(1, 1),
  () => assert.strictEqual({}, {}),
  () => assert.strictEqual('a', 'b'),
  () => assert.equal(NaN, NaN),
  () => assert.deepEqual(NaN, NaN),
  () => assert.equal(),
  () => assert.fail(),
  () => assert.throws(() => {}),
  () =>
    assert.throws(() => {
      throw new Error('x')
    }, TypeError),
  () =>
    assert.throws(() => {
      throw new Error('x')
    }, /y/),
  () =>
    assert.throws(
      () => {
        throw new Error('x')
      },
      () => false,
    ),
  () => assert.ifError(1),
]) {
  try {
    act()
    console.log('accepted')
  } catch (error) {
    console.log(error.name, error.code, JSON.stringify(`${error}`), Object.keys(error).join())
  }
}
