// The operations that read and write files. Each yields the trips that Node makes to the thread pool.
const { bytesOf, call, descriptorOf, flagsOf, modeOf, optionsOf, pathOf, perform } = require('fs/calls')
const { runNow, trip, tripOfSteps } = require('trips')
const { appendsInSteps, callbackReadChunk, fileChunk, opensAtOnce, readsPastEnd, wholeFileJobs } = require('version')

/** @type {(form: string) => number} How many bytes readFile moves in one trip, by the form of the call. */
const readChunk = (form) => (form === 'sync' ? Infinity : form === 'promise' ? fileChunk : callbackReadChunk)

const here = -1
const positionOf = (position) =>
  typeof position === 'number' || typeof position === 'bigint' ? Number(position) : here

const errors = () => require('errors')
const stopIfAborted = (signal) => signal && errors().stopIfAborted(signal)

// Runs `body` with a descriptor, and closes it afterwards unless it was the caller's.
function* withFile(target, flags, body, mode = 0o666) {
  if (typeof target === 'number') return yield* body(target)
  const fd = yield call('open', target, flags, mode)
  try {
    return yield* body(fd)
  } finally {
    yield call('close', fd)
  }
}

function targetOf(file) {
  if (typeof file === 'number') return descriptorOf(file)
  return typeof file?.fd === 'number' ? file.fd : pathOf(file)
}

function* readPipe(fd, signal) {
  const chunks = []
  for (let count = 1; count > 0;) {
    stopIfAborted(signal)
    const chunk = new Uint8Array(65536)
    count = yield call('read', fd, chunk, here)
    chunks.push(chunk.subarray(0, count))
  }
  return new Uint8Array(require('buffer').Buffer.concat(chunks))
}

function* readAll(fd, size, form, signal) {
  if (fd === 0) return yield* readPipe(fd, signal)
  const bytes = new Uint8Array(size)
  const chunk = readChunk(form)
  const untilEmpty = readsPastEnd && form === 'promise'
  let length = 0
  for (let count = 1; count > 0 && (length < size || length === 0 || untilEmpty); length += count) {
    stopIfAborted(signal)
    count = yield call('read', fd, bytes.subarray(length, length + chunk), here)
  }
  return bytes.subarray(0, length)
}

// Does in one trip what `operation` does in several, unless the file is too large for that.
function* readInOneTrip(path, flags, form, signal) {
  try {
    if (opensAtOnce) perform('close', perform('open', path, flags, 0o666))
  } catch (error) {
    yield trip(
      'open',
      () => {
        throw error
      },
      -1,
    )
  }
  const { fd, size, bytes } = yield trip('open, read and close', () =>
    runNow(
      (function* () {
        const fd = yield call('open', path, flags, 0o666)
        const { size } = yield call('fstat', fd)
        if (size > readChunk(form)) return { fd, size }
        try {
          return { bytes: yield* readAll(fd, size, 'sync') }
        } finally {
          yield call('close', fd)
        }
      })(),
    ),
  )
  if (bytes) {
    stopIfAborted(signal)
    return bytes
  }
  try {
    return yield* readAll(fd, size, form, signal)
  } finally {
    yield call('close', fd)
  }
}

function* readOpen(fd, form, signal) {
  return yield* readAll(fd, (yield call('fstat', fd)).size, form, signal)
}

// Node's callback form forgets why the caller's descriptor failed, and its synchronous UTF-8 form starts with a read.
function* readCarelessly(fd, form, encoding, signal) {
  if (form === 'sync' && /^utf-?8$/.test(encoding) && fd !== 0) yield call('read', fd, new Uint8Array(0), here)
  try {
    return yield* readOpen(fd, form, signal)
  } catch (error) {
    if (form !== 'callback' || !error.syscall) throw error
    if (error.syscall === 'fstat') throw errors().badType('list', 'an instance of Array', null)
    return new Uint8Array(0)
  }
}

function* readFile(file, options) {
  const { encoding, flag, signal } = optionsOf(options)
  const target = targetOf(file)
  const flags = flagsOf(flag || 'r')
  const { form } = this
  if (form === 'promise') stopIfAborted(signal)
  this.endsByTick = typeof target === 'number' && !require('version').noTickForClose
  const bytes =
    wholeFileJobs && form !== 'sync' && typeof target === 'string'
      ? yield* readInOneTrip(target, flags, form, signal)
      : typeof target === 'number' && require('version').losesDescriptorErrors
        ? yield* readCarelessly(target, form, encoding, signal)
        : yield* withFile(target, flags, (fd) => readOpen(fd, form, signal))
  if (encoding === 'utf8') return host.decode(bytes, encoding)
  const buffer = require('buffer').Buffer.from(bytes.buffer, 0, bytes.length)
  return encoding ? buffer.toString(encoding) : buffer
}

function* writeFile(file, data, options, defaultFlag = 'w') {
  const { encoding, flag, mode, flush, signal } = optionsOf(options)
  const target = targetOf(file)
  const { form } = this
  const bytes = bytesOf(data, encoding)
  const chunk = form === 'promise' ? fileChunk : Infinity
  const steps = withFile(
    target,
    flagsOf(flag || defaultFlag),
    function* (fd) {
      // Only the promise form skips the write of nothing.
      for (let at = 0; at < bytes.length || (at === 0 && form !== 'promise'); at += chunk) {
        stopIfAborted(signal)
        yield call('write', fd, bytes.subarray(at, at + chunk), here)
      }
      if (flush) yield call('fsync', fd)
    },
    modeOf(mode, 0o666),
  )
  if (form === 'promise') stopIfAborted(signal)
  const inOneTrip =
    wholeFileJobs && !(appendsInSteps && defaultFlag === 'a') && form !== 'sync' && typeof target === 'string'
  if (!inOneTrip || flush || bytes.length > chunk) return yield* steps
  yield tripOfSteps('open, write and close', steps)
}

// Takes (buffer, offset, length, position), (buffer, options) or (options).
function* read(fd, ...args) {
  descriptorOf(fd)
  const isOptions = (it) => typeof it === 'object' && it !== null
  const isGiven =
    ArrayBuffer.isView(args[0]) || this.form === 'sync' || (args.length > 0 && typeof args[0] !== 'object')
  const given = isGiven ? args.shift() : undefined
  const options = isOptions(args[0]) ? args[0] : { offset: args[0], length: args[1], position: args[2] }
  const buffer = isGiven ? given : (options.buffer ?? require('buffer').Buffer.alloc(16384))
  if (!ArrayBuffer.isView(buffer))
    throw errors().badType('buffer', 'an instance of Buffer, TypedArray, or DataView', buffer)
  const length = options.length === undefined || options.length === null ? undefined : options.length | 0
  if (length === 0) return { __proto__: null, bytesRead: 0, buffer }
  if (buffer.byteLength === 0) throw errors().badValue('buffer', buffer, 'is empty and cannot be written')
  const range = rangeOf(buffer, { offset: options.offset, length })
  const position = options.position ?? here
  if (typeof position !== 'bigint') errors().checkInteger(position, 'position', here)
  return { __proto__: null, bytesRead: yield call('read', fd, range, Number(position)), buffer }
}

function rangeOf(buffer, options) {
  const { checkInteger } = require('errors')
  const bytes = bytesOf(buffer, 'utf8', 'buffer')
  const offset = checkInteger(options.offset ?? 0, 'offset', 0, bytes.length)
  return bytes.subarray(
    offset,
    offset + checkInteger(options.length ?? bytes.length - offset, 'length', 0, bytes.length - offset),
  )
}

// Takes (buffer, offset, length, position), (buffer, options) or (string, position, encoding).
function* write(fd, buffer, ...args) {
  const isText = !ArrayBuffer.isView(buffer)
  const range =
    args[0] instanceof Object
      ? args[0]
      : { offset: args[0], length: typeof args[1] === 'number' ? args[1] : undefined, position: args[2] }
  const options = isText ? { position: args[0] } : range
  const encoding = isText && args[1] && require('buffer').Buffer.isEncoding(args[1]) ? args[1] : 'utf8'
  if (encoding === 'hex' && buffer.length % 2 === 1) {
    throw errors().badValue('encoding', encoding, `is invalid for data of length ${buffer.length}`)
  }
  const bytes = isText ? bytesOf(buffer, encoding, 'buffer') : rangeOf(buffer, options)
  yield call('write', descriptorOf(fd), bytes, positionOf(options.position))
  return { __proto__: null, bytesWritten: bytes.length, buffer }
}

module.exports = {
  read,
  readFile,
  write,
  writeFile,
  *appendFile(file, data, options) {
    yield* writeFile.call(this, file, data, options, 'a')
  },
  *writev(fd, buffers, position) {
    if (!Array.isArray(buffers) || !buffers.every(ArrayBuffer.isView)) {
      throw errors().badType('buffers', 'an ArrayBufferView[]', buffers)
    }
    const joined = require('buffer').Buffer.concat(buffers.map((it) => bytesOf(it)))
    return { __proto__: null, bytesWritten: (yield* write(fd, joined, { position })).bytesWritten, buffers }
  },
  *open(path, flags, mode) {
    return yield call('open', pathOf(path), flagsOf(flags ?? 'r'), modeOf(mode, 0o666))
  },
  *close(fd) {
    yield call('close', descriptorOf(fd))
  },
  *fsync(fd) {
    yield call('fsync', descriptorOf(fd))
  },
  *fdatasync(fd) {
    yield call('fdatasync', descriptorOf(fd))
  },
  *ftruncate(fd, size = 0) {
    yield call('ftruncate', descriptorOf(fd), errors().checkInteger(size, 'len'))
  },
  *truncate(path, size = 0) {
    errors().checkInteger(size, 'len')
    yield* withFile(pathOf(path), flagsOf('r+'), (fd) => module.exports.ftruncate(fd, size))
  },
}
