// The standard input, as a pipe whose writer has finished.
const { stdinByPromises, stdinEndsWithData, stdinStaysOpen } = require('version')

const pipeSize = 65536

/** Gives no bytes at the end. */
function readChunk() {
  const chunk = require('buffer').Buffer.alloc(pipeSize)
  return chunk.subarray(0, host.fileCall('read', 0, chunk, -1))
}

/** @type {(then: () => void, owner?: object) => void} Waits for the next poll, and keeps the loop alive until then. */
function whenPolled(then, owner) {
  pipe ??= host.openSocket('stdin', ['launch.stdin-waits'])
  host.holdSocket(pipe, true)
  const polled = () => {
    host.holdSocket(pipe, false)
    if (stdinByPromises) Promise.resolve().then(then)
    else then()
  }
  host.socketEvent(pipe, 'data', 'poll', polled, undefined, owner)
}

/** @type {SocketID} */
let pipe

exports.newStream = () => {
  let polling = false
  let wanted = false
  const stream = new (require('stream/readable').Readable)({
    autoDestroy: !stdinStaysOpen,
    read() {
      wanted = true
      if (!polling) whenPolled(pour, stream)
      polling = true
    },
    destroy(error, done) {
      if (pipe && !stdinByPromises) {
        stream._readableState.emitClose = false
        host.closeSocket(pipe, () => stream.emit('close', !!error), stream)
      }
      done(error)
    },
  })
  // One visit of poll reads on for as long as the chunks are full and welcome.
  function pour() {
    polling = false
    if (stream.destroyed || !wanted) return
    for (let more = true; more;) {
      const chunk = readChunk()
      wanted = false
      if (chunk.length === 0) return finish()
      more = stream.push(chunk) && chunk.length === pipeSize && !stdinByPromises
      if (stdinEndsWithData && chunk.length < pipeSize) host.nextTick(() => Promise.resolve().then(finish))
    }
  }
  function finish() {
    if (stdinByPromises && stdinEndsWithData && stream.readableFlowing && stream.readableLength === 0) {
      stream.emit('end')
      stream.destroy()
    } else stream.push(null)
  }
  return Object.assign(stream, { fd: 0, isTTY: undefined })
}

exports.newWebStream = () =>
  new globalThis.ReadableStream(
    {
      async pull(controller) {
        await new Promise((resolve) => whenPolled(() => resolve(undefined)))
        const chunk = readChunk()
        if (chunk.length > 0) controller.enqueue(new Uint8Array(chunk))
        else controller.close()
      },
    },
    { highWaterMark: 0 },
  )

/** Bun's console is an async iterable of these. What follows the last line break is a line, even if it is empty. */
exports.lines = async function* () {
  await new Promise((resolve) => whenPolled(() => resolve(undefined)))
  yield* require('fs').readFileSync(0, 'utf8').split('\n')
}

/** Bun's, which takes only a whole line. */
exports.prompt = (message = 'Prompt', fallback = null) => {
  host.writeOutput(1, fallback === null ? `${message} ` : `${message} [${fallback}] `)
  const line = []
  for (const byte = new Uint8Array(1); byte[0] !== 0x0a; line.push(byte[0])) {
    if (host.fileCall('read', 0, byte, -1) === 0) return null
  }
  return host.decode(new Uint8Array(line), 'utf8').replace(/\r?\n$/, '') || fallback
}
