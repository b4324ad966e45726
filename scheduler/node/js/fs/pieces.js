// Writes an iterable or a stream to a file, with a trip for each piece.
const { stopIfAborted } = require('errors')
const { optionsOf } = require('fs/calls')
const FileHandle = require('fs/handle')

/** @type {(write: Function, pieces: AsyncIterable<unknown>, options?: object | string) => Promise<void>} */
async function each(write, pieces, options) {
  const { encoding, signal } = optionsOf(options)
  stopIfAborted(signal)
  for await (const piece of pieces) {
    stopIfAborted(signal)
    await write(ArrayBuffer.isView(piece) ? piece : require('buffer').Buffer.from(piece, encoding))
    stopIfAborted(signal)
  }
}

/** @type {(file: any, pieces: AsyncIterable<unknown>, options: object, usualFlag: string) => Promise<void>} */
async function toFile(file, pieces, options, usualFlag) {
  if (file instanceof FileHandle)
    return /** @type {FileHandle & { writeFile: Function }} */ (file).writeFile(pieces, options)
  const { flag, mode, signal } = optionsOf(options)
  stopIfAborted(signal)
  const handle = await require('fs/promises').open(file, flag || usualFlag, mode)
  try {
    await handle.writeFile(pieces, options)
  } finally {
    await handle.close()
  }
}

module.exports = { each, toFile }
