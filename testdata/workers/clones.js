// A message is a deep copy, with its cycles, and a transferred buffer is moved.
const { Worker, isMainThread, parentPort } = require('worker_threads')
if (isMainThread) {
  const worker = new Worker(__filename)
  const moved = new Uint8Array([1, 2, 3]), shared = { n: -0 }
  class Point {
    x = 1
  }
  const data = {
    list: Object.assign([1, , 'a\ud800'], { extra: 2n ** 70n }),
    map: new Map([[shared, new Set([shared, [1]])]]),
    kinds: [new Date(0), /a+/gi, Object('boxed'), new Point(), Buffer.from([9]).subarray(0, 0).length, undefined, null, NaN],
    moved,
    view: new DataView(moved.buffer, 1),
    error: new RangeError('sent', { cause: shared }),
  }
  data.self = data
  worker.postMessage(data, [moved.buffer])
  console.log('left', moved.length)
  worker.on('message', ({ list, map, kinds, moved, view, error, self }) => {
    console.log(list.length, 1 in list, escape(list[2]), list.extra, map, kinds, moved)
    console.log(view.getUint8(0), view.buffer === moved.buffer, self.self === self)
    console.log(error instanceof RangeError, error.message, map.has(error.cause))
  })
} else {
  parentPort.once('message', (data) => parentPort.postMessage(data))
}
