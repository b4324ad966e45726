// process.stdout, stderr and stdin, as they are when all three are pipes.
const { nativeConsole } = require('version')

function send(fd, chunk, encoding) {
  const isText = typeof chunk === 'string' && (typeof encoding !== 'string' || /^utf-?8$/i.test(encoding))
  host.writeOutput(fd, isText ? chunk : require('buffer').Buffer.from(chunk, encoding))
}

// By descriptor: whether a write to that stream would only print.
const isPlain = []

/**
 * Passes the console's text to a stream's write method, if that could make a difference, and says whether it did.
 * @type {(fd: number, text: string, groups: number) => boolean}
 */
function divert(fd, text, groups) {
  if (isPlain[fd]() || nativeConsole) return false
  /** @type {WritableStream} */
  const stream = /** @type {any} */ (module.exports)[fd === 1 ? 'stdout' : 'stderr']
  const ignore = () => {}
  try {
    stream.write(
      text.replace(/[^\n]*\n/g, `${'  '.repeat(groups)}$&`),
      (error) => error && stream.once('error', ignore),
    )
  } catch (error) {
    // The console swallows every failure but a stack that has overflowed.
    if (error instanceof RangeError && /call stack/.test(error.message)) throw error
  }
  return true
}

// Most programs only call write, so the object becomes a real stream when anything else is asked of it.
function output(fd) {
  const stream = {
    __proto__: new Proxy({}, { get: (_, key) => upgrade()[key], has: (_, key) => key in upgrade() }),
    fd,
    isTTY: undefined,
    _isStdio: true,
    write(chunk, ...rest) {
      if (typeof chunk !== 'string' || rest.length > 0 || upgraded) {
        return Object.getPrototypeOf(upgrade()).write.call(stream, chunk, ...rest)
      }
      send(fd, chunk)
      return true
    },
  }
  const { write } = stream
  let upgraded = false
  isPlain[fd] = () => stream.write === write && !(upgraded && (stream.writableCorked || !stream.writable))

  function upgrade() {
    if (upgraded) return stream
    upgraded = true
    const { Writable } = require('stream/writable')
    Writable.call(Object.setPrototypeOf(stream, Writable.prototype), {
      decodeStrings: false,
      write(chunk, encoding, callback) {
        send(fd, chunk, encoding)
        callback()
      },
    })
    return host.matchReal('node:process.stdout', stream)
  }
  return stream
}

module.exports = require('lazy')(
  { divert, stdout: output(1), stderr: output(2) },
  { stdin: () => require('stdin').newStream() },
)
