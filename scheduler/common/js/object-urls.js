const { Blob, chunksOf, join } = require('blob')
const { badArgument } = require('interface')

/** @type {Map<string, object>} */
const blobs = new Map()
let count = 0

module.exports = {
  /** @param {any} blob */
  create(blob) {
    if (!(blob instanceof Blob)) throw badArgument('obj', 'an instance of Blob')
    const uuid = `00000000-0000-4000-8000-${`${++count}`.padStart(12, '0')}`
    const url = `blob:${host.origin ? `${host.origin()}/` : 'nodedata:'}${uuid}`
    blobs.set(url, blob)
    return url
  },
  revoke: (/** @type {unknown} */ url) => void blobs.delete(`${url}`),
  textAt: (/** @type {string} */ url) =>
    blobs.has(url) ? host.decode(join(chunksOf(blobs.get(url))), 'utf8') : undefined,
}
