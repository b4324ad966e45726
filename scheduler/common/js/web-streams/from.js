const { apiError } = require('interface')
const { ChunkQueue, attempt, badState, delayed, resolved, upon } = require('web-streams/basics')
const { Readable } = require('web-streams/source')
const { from: manners } = require('stream-manners')

/** @param {any} result */
function checked(result) {
  if (Object(result) !== result) throw badState('The iterator must give an object')
  return result
}

/** Makes the inside of a stream that pulls from an iterable. */
function from(/** @type {any} */ iterable) {
  const isAsync = iterable?.[Symbol.asyncIterator] != null
  const open = iterable?.[isAsync ? Symbol.asyncIterator : Symbol.iterator]
  if (open == null) throw apiError(TypeError, 'ERR_ARG_NOT_ITERABLE', `${iterable} must be iterable`)
  const iterator = open.call(iterable)
  const stream = new Readable(new ChunkQueue({}, 0))
  let isAsking = false

  /** @param {unknown} value */
  function enqueue(value) {
    isAsking = false
    stream.enqueue(value)
  }
  async function pullAndAwait() {
    const { done, value } = checked(
      await delayed(resolved(iterator.next()), isAsync ? manners.asyncLag : manners.syncLag),
    )
    if (done) stream.close()
    else enqueue(await value)
  }
  function pull() {
    isAsking = true
    return upon(
      delayed(
        attempt(() => iterator.next()),
        isAsync ? manners.asyncLag : manners.syncLag,
      ),
      (result) => {
        const { done, value } = checked(result)
        if (done) stream.close()
        else if (isAsync || typeof value?.then !== 'function') enqueue(value)
        else return upon(resolved(value), enqueue)
      },
    )
  }
  function pullUnwatched() {
    if (!isAsking) upon(pull(), undefined, (error) => stream.fail(error))
    return resolved()
  }
  /** @param {unknown} reason */
  function cancel(reason) {
    if (iterator.return == null) return resolved()
    if (manners.leavesSyncOpen && !isAsync) return delayed(resolved(), 1)
    return upon(
      delayed(
        attempt(() => iterator.return(reason)),
        isAsync ? manners.asyncReturnLag : manners.syncLag,
      ),
      checked,
    )
  }

  if (manners.awaitsValues) return stream.start({ pull: pullAndAwait, cancel })
  return stream.start({ pull: manners.pullsAgainAtOnce ? pullUnwatched : pull, cancel })
}

module.exports = { from }
