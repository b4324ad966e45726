async function report(name, misuse) {
  try {
    console.log(name, await misuse())
  } catch (error) {
    console.log(name, error.name)
  }
}
const locked = () => {
  const stream = new ReadableStream()
  stream.getReader()
  return stream
}
const misuses = {
  'second reader': () => locked().getReader(),
  'cancel while locked': () => locked().cancel(),
  'pipe to nothing': () => new ReadableStream().pipeTo({}),
  'pull is no function': () => new ReadableStream({ pull: 1 }),
  'negative mark': () => new WritableStream({}, { highWaterMark: -1 }),
  'enqueue after close': () => new ReadableStream({ start: (controller) => (controller.close(), controller.enqueue(1)) }),
  'negative size': () => new ReadableStream({ start: (controller) => controller.enqueue(1) }, { size: () => -1 }),
  'buffer for chunks': () => new ReadableStream().getReader({ mode: 'byob' }),
  'text for bytes': () => new ReadableStream({ type: 'bytes', start: (controller) => controller.enqueue('a') }),
  'room by bytes': () => new WritableStream({}, new ByteLengthQueuingStrategy({ highWaterMark: 8 })).getWriter().desiredSize,
}
Object.entries(misuses).reduce((done, entry) => done.then(() => report(...entry)), Promise.resolve())
