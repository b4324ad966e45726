// What fs checks, and what it lets pass.
const fs = require('fs')
fs.writeFileSync('a', 'hello')
const fd = fs.openSync('a', 'r+'),
  four = () => Buffer.alloc(4),
  no = () => {}
for (const [name, ...args] of [
  ['readFileSync', 'a', { flag: null }],
  ['readFileSync', 'a', no],
  ['readFileSync', 'a', 1],
  ['readFileSync', 'a', { signal: 1 }],
  ['readFileSync', 'a', 'buffer'],
  ['writeFileSync', 'b', 'x', { flag: '' }],
  ['writeFileSync', 'b', 'x', { mode: 'x' }],
  ['writeFileSync', 'b', 'x', { flush: 1 }],
  ['writeFileSync', 'b', 5],
  ['appendFileSync', 'b', 'x', { encoding: null, mode: null }],
  ['openSync', 'a', 'r', 'x'],
  ['openSync', 'a', 'r', {}],
  ['openSync', 'a', 1.5],
  ['openSync', 'a', 'r', -1],
  ['accessSync', 'a', 'x'],
  ['accessSync', 'a', 8],
  ['accessSync', 'a', null],
  ['accessSync', 'a', 1],
  ['accessSync', '.', 1],
  ['chmodSync', 'a'],
  ['chmodSync', 'a', '9'],
  ['chmodSync', 'a', -1],
  ['mkdirSync', 'd', { recursive: 1 }],
  ['mkdirSync', 'd', 'x'],
  ['mkdirSync', 'a', { recursive: true }],
  ['mkdirSync', 'a/b', { recursive: true }],
  ['mkdirSync', 'p/q', { recursive: true }],
  ['rmSync', 'zz', { force: 1 }],
  ['rmSync', 'zz', null],
  ['rmSync', 'zz', { recursive: 'x' }],
  ['rmSync', 'zz', { maxRetries: -1 }],
  ['rmSync', 'p'],
  ['truncateSync', 'b', 'x'],
  ['truncateSync', 'b', 1.5],
  ['ftruncateSync', fd, null],
  ['truncateSync', 'b', -1],
  ['copyFileSync', 'a', 'c', 'x'],
  ['copyFileSync', 'a', 'c', 8],
  ['utimesSync', 'a', {}, 1],
  ['utimesSync', 'a', 1, NaN],
  ['utimesSync', 'a', '1', '2'],
  ['mkdtempSync', 'x', 5],
  ['realpathSync', 'a', 'klingon'],
  ['readdirSync', 'p', 'buffer'],
  ['readdirSync', 'p', 'hex'],
  ['readdirSync', 'p', { recursive: 1 }],
  ['statSync', 'a/b', { throwIfNoEntry: false }],
  ['readSync', fd, 'x', 0, 1, 0],
  ['readSync', fd, Buffer.alloc(0), 0, 1, 0],
  ['readSync', fd, four(), -1, 1, 0],
  ['readSync', fd, four(), 0, 5, 0],
  ['readSync', fd, four(), 0, 1, 'x'],
  ['readSync', fd, four(), 0, 1, -2],
  ['readSync', fd, four(), 0, 1, 0.5],
  ['readSync', fd, four(), 0, 1.5, 0],
  ['readSync', fd, four(), 'x'],
  ['readSync', fd, four(), null],
  ['readSync', fd, four(), 0, 0, 0],
  ['readSync', fd],
  ['readSync', fd, four(), 0, '2', 0],
  ['writeSync', fd, 'ab', 0, 3],
  ['writeSync', fd, 'ab', 0, 'klingon'],
  ['writeSync', fd, 'abc', 0, 'hex'],
  ['writeSync', fd, four(), 0, 'x'],
  ['writeSync', fd, four(), 5],
  ['writeSync', fd, four(), null, null],
  ['writeSync', fd, {}],
  ['writevSync', fd, 'x'],
  ['writevSync', fd, ['x']],
  ['writevSync', fd, []],
  ['writevSync', fd, [new Uint16Array(2)]],
  ['closeSync', 2 ** 31],
  ['closeSync', '1'],
  ['fstatSync', 999],
])
  show(
    `${name} ${require('util').inspect(
      args.map((it) => (it === fd ? 'fd' : it)),
      { breakLength: Infinity },
    )}`,
    () => {
      const got = fs[name](...args)
      return name === 'openSync' ? typeof got : typeof got === 'string' ? got.replace(process.cwd(), '.') : got
    },
  )
for (const options of [{ start: 'x' }, { start: -1 }, { end: 1.5 }, { fd: 'x' }, { start: 2, end: 1 }, 5])
  show('read stream', () => !!fs.createReadStream('a', options))
for (const options of [{ start: 'x' }, { start: -1 }, { flush: 1 }])
  show('write stream', () => !!fs.createWriteStream('w', options))
show('native', () => fs.realpathSync.native('a') === fs.realpathSync('a'))
const mode = (name) => (fs.statSync(name).mode & 0o777).toString(8)
show('modes', () => {
  fs.writeFileSync('m', '', { mode: 0o600 })
  fs.mkdirSync('n', 0o700)
  fs.mkdirSync('o/o', { mode: '750', recursive: true })
  fs.closeSync(fs.openSync('q', 'w', 0o777))
  fs.copyFileSync('m', 'r')
  return ['m', 'n', 'o/o', 'q', 'r', fs.mkdtempSync('t')].map(mode).join()
})
show('times', () => {
  fs.utimesSync('m', 1, new Date(2000))
  const { atimeMs, mtimeMs, ctimeMs } = fs.statSync('m')
  return [atimeMs, mtimeMs, ctimeMs > 2000]
})
async function main() {
  const say = (name, promise) =>
    promise.then(
      (value) => console.log(name, value),
      (error) => console.log(name, error.name, error.code),
    )
  const handle = await fs.promises.open('h', 'w+')
  await say('append pieces', handle.appendFile(['a', Buffer.from('b')]))
  await say('bad piece', handle.writeFile([1]))
  await say(
    'encoded pieces',
    handle.writeFile(
      (async function* () {
        yield '63'
      })(),
      'hex',
    ),
  )
  await say('aborted', fs.promises.writeFile('never', 'x', { signal: AbortSignal.abort() }))
  await say('aborted read', fs.promises.readFile('never', { signal: AbortSignal.abort() }))
  await say('aborted pieces', fs.promises.writeFile('never', ['x'], { signal: AbortSignal.abort() }))
  await say('pieces to a handle', fs.promises.writeFile(handle, ['d']))
  await say('read', handle.read(four(), 0, 4, 0))
  await say(
    'read null',
    handle.read(four(), null).then((it) => it.bytesRead),
  )
  await say('write', handle.write('e'))
  await say('descriptor', fs.promises.readFile(handle.fd))
  await say('close', Promise.all([handle.close(), handle.close()]))
  await say('closed', handle.stat())
  console.log(fs.existsSync('never'), fs.readFileSync('h', 'utf8'))
}
main()

function show(name, act) {
  try {
    console.log(name, act())
  } catch (error) {
    console.log(name, error.name, error.code)
  }
}
