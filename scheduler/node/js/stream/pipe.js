const { manualStreams, unpipeReleases } = require('version')

// Adds listeners, given as [emitter, type, listener, method], and returns a function that removes them all.
function subscribe(entries) {
  for (const [emitter, type, listener, method = 'on'] of entries) emitter[method](type, listener)
  return () => {
    for (const [emitter, type, listener] of entries) emitter.removeListener(type, listener)
  }
}

const endsWithSource = (destination, options) => options?.end !== false && !destination._isStdio

function pipe(source, destination, options) {
  const side = source._readableState
  let connected = true
  let watchingDrain = false
  const leave = () => {
    source.unpipe(destination)
  }
  const sourceEnded = endsWithSource(destination, options)
    ? () => {
        destination.end()
      }
    : leave

  function drained() {
    side.awaitingDrain.delete(destination)
    if (side.awaitingDrain.size === 0 && source.listenerCount('data') > 0) side.drained()
  }

  function holdBack() {
    if (connected && side.pipes.includes(destination)) side.awaitingDrain.add(destination)
    if (connected || manualStreams) source.pause()
    watchDrain()
  }

  function watchDrain() {
    if (!watchingDrain) destination.on('drain', drained)
    watchingDrain = true
  }

  function forward(chunk) {
    if (manualStreams) return destination.write(chunk) === false && holdBack()
    try {
      if (destination.write(chunk) === false) holdBack()
    } catch (error) {
      destination.destroy(error)
    }
  }

  function failed(error) {
    leave()
    destination.removeListener('error', failed)
    if (destination.listenerCount('error') > 0) return
    const state = destination._writableState ?? destination._readableState
    if (state && !state.errorEmitted) state.fail(error)
    else destination.emit('error', error)
  }

  function unpiped(from, claim) {
    if (from !== source || claim?.hasUnpiped !== false) return
    claim.hasUnpiped = true
    connected = false
    unsubscribe()
    source.removeListener('end', sourceEnded)
    destination.removeListener('drain', drained)
    const releases = unpipeReleases || (destination._writableState?.needDrain ?? true)
    if (releases && side.awaitingDrain.has(destination)) drained()
  }

  side.multiAwaitDrain ||= side.pipes.length > 0
  side.pipes.push(destination)
  if (side.endEmitted) host.nextTick(sourceEnded)
  else source.once('end', sourceEnded)
  if (manualStreams) watchDrain()
  const unsubscribe = subscribe([
    [destination, 'unpipe', unpiped],
    [source, 'data', forward],
    [destination, 'error', failed, 'prependListener'],
    [destination, 'close', leave],
    [destination, 'finish', leave],
  ])
  destination.emit('pipe', source)
  if (destination.writableNeedDrain === true && !manualStreams) holdBack()
  else if (!side.flowing) source.resume()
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
