const { ChunkQueue, Deferred, after, resolved, upon } = require('web-streams/basics')
const { Readable, Reader } = require('web-streams/source')
const manners = require('stream-manners')

/** @typedef {InstanceType<typeof Readable>} Inside */

/**
 * Splits a stream in two. It is read as fast as the faster branch, and cancelled when both are.
 * @param {Inside} stream
 * @returns {Inside[]}
 */
function tee(stream) {
  const reader = new Reader(stream)
  const isBytes = 'readInto' in stream
  const lag = manners.teesSlowly ? 1 : 0
  if (isBytes && manners.teesSlowly) host.notModelled(['streams.bytes-tee'])
  const cancelled = new Deferred()
  /** @type {Map<Inside, unknown>} */
  const reasons = new Map()
  const live = () => branches.filter((branch) => !reasons.has(branch))
  let [isReading, readsAgain] = [false, false]

  /** @type {import('web-streams/source').ReadRequest} */
  const request = {
    chunk: (chunk) =>
      after(1, () => {
        readsAgain = false
        const copies = live().map((branch, i) => [branch, isBytes && i > 0 ? chunk.slice() : chunk])
        for (const [branch, copy] of copies) branch.enqueue(copy)
        isReading = false
        if (readsAgain) after(lag, pull)
      }),
    close() {
      const close = () => {
        isReading = false
        for (const branch of live()) branch.close()
        for (const branch of /** @type {any[]} */ (live())) branch.offer?.respond(0)
        if (reasons.size < 2) cancelled.resolve()
      }
      if (manners.teeClosesInTick && !isBytes) /** @type {any} */ (process).nextTick(close)
      else after(lag, close)
    },
    error: () => void (isReading = false),
  }

  function pull() {
    readsAgain = isReading
    if (!isReading) {
      isReading = true
      stream.read(request)
    }
    return resolved()
  }

  const branches = [0, 1].map(() => {
    const branch = isBytes ? new (require('web-streams/bytes').ByteReadable)() : new Readable(new ChunkQueue({}, 1))
    /** @param {unknown} reason */
    const cancel = (reason) => {
      reasons.set(branch, reason)
      if (reasons.size < 2) return cancelled.promise
      const both = stream.cancel(branches.map((each) => reasons.get(each)))
      if (manners.teesSlowly)
        upon(
          both,
          () => cancelled.resolve(),
          (error) => cancelled.reject(error),
        )
      else cancelled.resolve(both)
      return cancelled.promise
    }
    return branch.start({ pull, cancel })
  })
  upon(reader.closed.promise, undefined, (error) => {
    for (const branch of branches) branch.fail(error)
    if (reasons.size < 2) cancelled.resolve()
  })
  return branches
}

module.exports = { tee }
