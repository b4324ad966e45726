// Images: when one has come, whether it is a picture, and its size.

const { Event, dispatch } = require('event-target')
const { attributeChanged } = require('element')
const { HTMLElement } = require('html-element')
const { domError } = require('interface')

/** @typedef {{ width: number, height: number }} Size A side is NaN if evtui cannot tell it. */

/** @type {WeakMap<Element, { complete: boolean, size: Size | null, decoders: (() => void)[] }>} Each image's latest request. */
const requests = new WeakMap()
/** @type {Map<string, Size>} */
const knownImages = new Map()

/** @param {string} bytes As Latin-1. @returns {Size | null} */
function sizeOf(bytes) {
  /** @type {(high: number, low: number) => number} */
  const word = (high, low) => bytes.charCodeAt(high) * 256 + bytes.charCodeAt(low)
  const svg = /<svg\b[^>]*>/.exec(bytes)?.[0]
  /** @param {string} name */
  const side = (name) => Number(new RegExp(`\\s${name}=["']([\\d.]+)(px)?["']`).exec(svg)?.[1])
  if (bytes.startsWith('\x89PNG')) return { width: word(18, 19), height: word(22, 23) }
  if (bytes.startsWith('GIF8')) return { width: word(7, 6), height: word(9, 8) }
  if (['\xff\xd8\xff', 'RIFF', 'BM', '\0\0\x01\0'].some((start) => bytes.startsWith(start)))
    return { width: NaN, height: NaN }
  return svg ? { width: side('width'), height: side('height') } : null
}

/** @param {string} src @returns {Size | null} */
function fetchPicture(src) {
  const [, kind, content] = /^data:([^,]*),([^]*)/.exec(src) ?? []
  if (kind?.endsWith(';base64')) return sizeOf(host.decode(host.encode(content, 'base64'), 'latin1'))
  if (kind !== undefined || src === '') return sizeOf(require('web-url').percentDecode(content ?? ''))
  if (src.includes('//')) {
    host.hint(['page.advice.image-assumed', src])
    return { width: NaN, height: NaN }
  }
  const file = host.readSiteFile(src.replace(/[?#].*/, ''))
  if (!file) host.hint(['browser.advice.missing-image', src])
  return file && sizeOf(host.decode(file, 'latin1'))
}

/** @param {Element} image */
function load(image) {
  const src = image.getAttribute('src')?.trim()
  const size = knownImages.get(src) ?? null
  const request = { complete: !src || size !== null, size, decoders: [] }
  const abandoned = requests.get(image)?.decoders.splice(0) ?? []
  requests.set(image, request)
  for (const settle of abandoned) settle()
  if (src === undefined) return
  const from = src === '' || src.startsWith('data:') ? 'url' : 'network'
  host.loadImage(size ? 'memory' : from, () => {
    if (requests.get(image) !== request) return
    Object.assign(request, { complete: true, size: size ?? fetchPicture(src) })
    if (request.size) knownImages.set(src, request.size)
    for (const settle of request.decoders.splice(0)) host.invoke(settle)
    dispatch(image, new Event(request.size ? 'load' : 'error'))
  })
}

/** @type {(image: Element, side: 'width' | 'height') => number} */
function natural(image, side) {
  const length = requests.get(image)?.size?.[side] ?? 0
  return Number.isNaN(length) ? host.notModelled(['page.unmodelled.image-size']) : length
}

class Image extends HTMLElement {
  get complete() {
    return requests.get(this)?.complete ?? true
  }
  get naturalWidth() {
    return natural(this, 'width')
  }
  get naturalHeight() {
    return natural(this, 'height')
  }

  decode() {
    const { promise, resolve, reject } = Promise.withResolvers()
    const request = requests.get(this)
    const settle = () => {
      if (request?.size && requests.get(this) === request) resolve(undefined)
      else reject(domError('The source image cannot be decoded.', 'EncodingError'))
    }
    if (this.complete) Promise.resolve().then(settle)
    else request.decoders.push(settle)
    return promise
  }

  /** @type {(...change: any[]) => any} */
  [attributeChanged](name, value) {
    super[attributeChanged](name, value)
    if (name === 'src') load(this)
  }
}

for (const [side, other] of /** @type {const} */ ([
  ['width', 'height'],
  ['height', 'width'],
])) {
  Object.defineProperty(Image.prototype, side, {
    configurable: true,
    get() {
      if (this.hasAttribute(side)) return parseInt(this.getAttribute(side)) || 0
      const scale = this.isConnected && this.hasAttribute(other) ? this[other] / natural(this, other) : 1
      return Math.round(natural(this, side) * scale) || 0
    },
    set(length) {
      this.setAttribute(side, length >>> 0)
    },
  })
}

module.exports = {
  classes: { Image },
  /** @param {Element} image One that came from markup. */
  startLoad: (image) => requests.has(image) || load(image),
}
