// System calls on the virtual file system, and the arguments that they take.
const { trip } = require('trips')
const errors = () => require('errors')

/** @type {{ tell?: (type: 'rename' | 'change', path: string) => void }} Set once a file is watched. */
const changes = {}

/** @type {Map<number, string>} */
const openPaths = new Map()

/** @type {(syscall: string, args: any[], existed: boolean) => void} */
function tellOfChange(syscall, [target, other], existed) {
  const tell = (type, path) => typeof path === 'string' && changes.tell(type, path)
  if (syscall === 'open' && !existed) tell('rename', target)
  else if (syscall === 'open' && other & constants.O_TRUNC) tell('change', target)
  else if (/^(write|ftruncate|chmod|utime)$/.test(syscall)) tell('change', openPaths.get(target) ?? target)
  else if (/^(mkdir|mkdtemp|unlink|rmdir|rename)$/.test(syscall))
    for (const path of [target, other]) tell('rename', path)
}

// Makes one call now. The host answers a failure with its code.
function perform(syscall, ...args) {
  const existed = changes.tell && syscall === 'open' && host.fileCall('access', args[0], 0) === undefined
  const result = host.fileCall(syscall, ...args)
  if (typeof result !== 'string') {
    if (syscall === 'open') openPaths.set(result, args[0])
    if (changes.tell) tellOfChange(syscall, args, existed)
    return result
  }
  const paths = args.filter((it) => typeof it === 'string')
  const named = syscall === 'stat' && require('version').usesStatx ? 'statx' : syscall
  throw require('system-error').fileError(result, named, ...paths)
}

const call = (syscall, ...args) => trip(syscall, () => perform(syscall, ...args))

/** @type {(codes: string[], step: object) => Generator} Gives nothing if the call fails with such a code. */
function* unless(codes, step) {
  try {
    return (yield step) ?? true
  } catch (error) {
    if (!codes.includes(error.code)) throw error
  }
}

function pathOf(path, name = 'path') {
  if (path instanceof Uint8Array) path = host.decode(path, 'utf8')
  else if (path?.href && path.protocol) path = require('url').fileURLToPath(path.href)
  if (typeof path !== 'string') throw errors().badType(name, 'of type string or an instance of Buffer or URL', path)
  if (path.includes('\0')) {
    throw errors().badValue(
      name,
      path,
      `must be a string${require('version').terseArgumentErrors ? ' or Uint8Array' : ', Uint8Array, or URL'} without null bytes`,
    )
  }
  return path
}

const descriptorOf = (fd) =>
  Number.isInteger(fd) && fd >= 0 && fd < 2 ** 31 ? fd : errors().checkInteger(fd, 'fd', 0, 2 ** 31 - 1)

function optionsOf(options) {
  if (typeof options === 'string') options = { encoding: options }
  if (options === undefined || options === null || typeof options === 'function') return {}
  if (typeof options !== 'object') throw errors().badType('options', 'one of type string or object', options)
  const { encoding } = options
  if (encoding && encoding !== 'utf8' && encoding !== 'buffer' && !require('buffer').Buffer.isEncoding(encoding)) {
    throw errors().badValue('encoding', encoding, 'is invalid encoding')
  }
  if (require('version').fewerFileOptions) return { ...options, signal: undefined, flush: false, recursive: false }
  if (options.signal !== undefined) errors().checkSignal(options.signal)
  if (options.flush) errors().checkType(options.flush, 'options.flush', 'boolean')
  return options
}

/** @type {(mode: unknown, usual?: number) => number} Reads permissions, given as a number or in octal. */
function modeOf(mode, usual) {
  mode ??= usual
  if (mode === usual && usual !== undefined) return usual
  if (typeof mode !== 'string') return errors().checkInteger(mode, 'mode', 0, 2 ** 32 - 1)
  if (/^[0-7]+$/.test(mode)) return parseInt(mode, 8)
  throw errors().badValue('mode', mode, 'must be a 32-bit unsigned integer or an octal string')
}

const constants = {
  __proto__: null,
  F_OK: 0,
  R_OK: 4,
  W_OK: 2,
  X_OK: 1,
  COPYFILE_EXCL: 1,
  O_RDONLY: 0,
  O_WRONLY: 1,
  O_RDWR: 2,
  O_CREAT: 0o100,
  O_EXCL: 0o200,
  O_TRUNC: 0o1000,
  O_APPEND: 0o2000,
  S_IFMT: 0o170000,
  S_IFREG: 0o100000,
  S_IFDIR: 0o40000,
  S_IFLNK: 0o120000,
}

function flagsOf(flags) {
  if (typeof flags === 'number') return errors().checkInteger(flags, 'flags', -(2 ** 31), 2 ** 31 - 1)
  if (!/^(rs?|sr|[wa]x?|x[wa]|as|sa)\+?$/.test(flags)) throw errors().badValue('flags', flags)
  const { O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, O_APPEND } = constants
  const bit = (letter, value) => (flags.includes(letter) ? value : 0)
  const access = bit('+', O_RDWR) || (flags.includes('r') ? 0 : O_WRONLY)
  return access | bit('w', O_CREAT | O_TRUNC) | bit('a', O_CREAT | O_APPEND) | bit('x', O_EXCL)
}

function bytesOf(data, encoding, name = 'data') {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
  if (typeof data !== 'string' && !require('version').stringifiesFileData) {
    throw errors().badType(name, 'of type string or an instance of Buffer, TypedArray, or DataView', data)
  }
  return new Uint8Array(
    host.encode(`${data}`, !encoding || encoding === 'utf8' ? 'utf8' : require('buffer').encodingOf(encoding)),
  )
}

/** @type {(data: unknown) => boolean} */
const comesInPieces = (data) =>
  typeof data === 'object' &&
  !ArrayBuffer.isView(data) &&
  !!(data?.[Symbol.asyncIterator] ?? data?.[Symbol.iterator]) &&
  !require('version').stringifiesFileData

// The functions of fs that file streams use, as they are before a program replaces any.
const unpatched = new Set()

/** The method by which a stream keeps a FileHandle open. */
const use = Symbol('use')

module.exports = {
  use,
  bytesOf,
  call,
  changes,
  comesInPieces,
  constants,
  descriptorOf,
  flagsOf,
  modeOf,
  openPaths,
  optionsOf,
  pathOf,
  perform,
  unless,
  unpatched,
}
