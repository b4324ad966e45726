const { manualStreams, unpipeReleases } = require('version')

// Adds listeners, given as [emitter, type, listener, method], and returns a function that removes them all.
function subscribe(entries) {
  for (const [emitter, type, listener, method = 'on'] of entries) emitter[method](type, listener)
  return () => {
    for (const [emitter, type, listener] of entries) emitter.removeListener(type, listener)
  }
}

const endsWithSource = (destination, options) => options?.end !== false && !destination._isStdio

// The tie between a source and one destination. Its listeners are fields, so that they can be removed again.
class Link {
  #source
  #side
  #destination
  #cut = false
  #hearsDrain = false
  #stopListening

  /**
   * @param {ReadableStream} source
   * @param {WritableStream & Partial<ReadableStream>} destination
   * @param {boolean} passesEnd
   */
  constructor(source, destination, passesEnd) {
    this.#source = source
    this.#side = source._readableState
    this.#destination = destination
    this.sourceEnded = passesEnd ? this.endDestination : this.leave
  }

  open() {
    const [source, side, destination] = [this.#source, this.#side, this.#destination]
    side.multiAwaitDrain ||= side.pipes.length > 0
    side.pipes.push(destination)
    if (side.endEmitted) host.nextTick(this.sourceEnded)
    else source.once('end', this.sourceEnded)
    if (manualStreams) this.#hearDrain()
    this.#stopListening = subscribe([
      [destination, 'unpipe', this.unpiped],
      [source, 'data', this.forward],
      [destination, 'error', this.failed, 'prependListener'],
      [destination, 'close', this.leave],
      [destination, 'finish', this.leave],
    ])
    destination.emit('pipe', source)
    if (destination.writableNeedDrain === true && !manualStreams) this.#holdBack()
    else if (!side.flowing) source.resume()
  }

  endDestination = () => void this.#destination.end()
  leave = () => void this.#source.unpipe(this.#destination)

  forward = (chunk) => {
    try {
      if (this.#destination.write(chunk) === false) this.#holdBack()
    } catch (error) {
      if (manualStreams) throw error
      this.#destination.destroy(error)
    }
  }

  // The source waits until every destination that is full has drained.
  #holdBack() {
    const { pipes, awaitingDrain } = this.#side
    if (!this.#cut && pipes.includes(this.#destination)) awaitingDrain.add(this.#destination)
    if (!this.#cut || manualStreams) this.#source.pause()
    this.#hearDrain()
  }

  #hearDrain() {
    if (!this.#hearsDrain) this.#destination.on('drain', this.release)
    this.#hearsDrain = true
  }

  release = () => {
    const { awaitingDrain } = this.#side
    awaitingDrain.delete(this.#destination)
    if (awaitingDrain.size === 0 && this.#source.listenerCount('data') > 0) this.#side.drained()
  }

  // This listener does not count as handling the error: with no other, the error is raised again.
  failed = (error) => {
    const destination = this.#destination
    this.leave()
    destination.removeListener('error', this.failed)
    if (destination.listenerCount('error') > 0) return
    const state = destination._writableState ?? destination._readableState
    if (state && !state.errorEmitted) state.fail(error)
    else destination.emit('error', error)
  }

  // Two streams can be tied twice, and one 'unpipe' cuts one tie.
  unpiped = (from, claim) => {
    if (from !== this.#source || claim?.hasUnpiped !== false) return
    claim.hasUnpiped = this.#cut = true
    const destination = this.#destination
    this.#stopListening()
    from.removeListener('end', this.sourceEnded)
    destination.removeListener('drain', this.release)
    const releases = unpipeReleases || (destination._writableState?.needDrain ?? true)
    if (releases && this.#side.awaitingDrain.has(destination)) this.release()
  }
}

function pipe(source, destination, options) {
  new Link(source, destination, endsWithSource(destination, options)).open()
  return destination
}

function unpipe(source, destination) {
  const side = source._readableState
  const at = side.pipes.indexOf(destination)
  if (side.pipes.length === 0 || (destination && at < 0)) return
  const leaving = destination ? side.pipes.splice(at, 1) : side.pipes.splice(0)
  if (side.pipes.length === 0 && manualStreams) side.flowing = false
  else if (side.pipes.length === 0) source.pause()
  for (const it of leaving) it.emit('unpipe', source, { hasUnpiped: false })
}

module.exports = { endsWithSource, pipe, subscribe, unpipe }
