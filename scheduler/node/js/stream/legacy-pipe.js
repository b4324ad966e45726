const { endsWithSource, subscribe } = require('stream/pipe')

/**
 * Pipes a bare Stream, which has events and no buffer.
 * @type {<T extends WritableStream>(source: AnyStream & { readable?: boolean; pause?(): void; resume?(): void }, destination: T, options?: { end?: boolean }) => T}
 */
module.exports = function pipeEvents(source, destination, options) {
  const part = () => unsubscribe()
  function forward(chunk) {
    if (destination.writable && destination.write(chunk) === false) source.pause?.()
  }
  function goOn() {
    if (source.readable) source.resume?.()
  }
  function failed(error) {
    part()
    if (this.listenerCount('error') === 0) this.emit('error', error)
  }

  // The destination follows whichever of 'end' and 'close' comes first.
  let followed = false
  const follow = (method) => () => {
    if (followed) return
    followed = true
    destination[method]?.()
  }
  const endings = [
    [source, 'end', follow('end')],
    [source, 'close', follow('destroy')],
  ]

  const unsubscribe = subscribe([
    [source, 'data', forward],
    [destination, 'drain', goOn],
    ...(endsWithSource(destination, options) ? endings : []),
    [source, 'error', failed, 'prependListener'],
    [destination, 'error', failed, 'prependListener'],
    [source, 'end', part],
    [source, 'close', part],
    [destination, 'close', part],
  ])
  destination.emit('pipe', source)
  return destination
}
