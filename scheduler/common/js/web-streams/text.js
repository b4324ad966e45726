const { TextDecoder, TextEncoder } = require('encoding')
const { defineInterface } = require('interface')
const { Transform } = require('web-streams/transform')
const manners = require('stream-manners')

/** @param {{ transform(chunk: unknown): void, flush(): void }} steps @param {() => Promise<void>} [cancel] */
function textTransform(steps, cancel = undefined) {
  if (!manners.textStepsAreAsync) return new Transform(steps)
  return new Transform({
    start: () => {},
    transform: async (/** @type {unknown} */ chunk) => steps.transform(chunk),
    flush: async () => steps.flush(),
    cancel,
  })
}

class TextEncoderStream {
  #sides

  constructor() {
    const encoder = new TextEncoder()
    let half = '' // of a surrogate pair, from the end of the last chunk
    /** @type {(text: string) => void} */
    const send = (text) => void (text && this.#sides.enqueue(encoder.encode(text)))
    this.#sides = textTransform({
      transform(/** @type {unknown} */ chunk) {
        const text = `${half}${chunk}`
        half = /[\ud800-\udbff]$/.test(text) ? text.at(-1) : ''
        send(half ? text.slice(0, -1) : text)
      },
      flush: () => send(half),
    })
  }

  get encoding() {
    return 'utf-8'
  }
  get readable() {
    return this.#sides.readable
  }
  get writable() {
    return this.#sides.writable
  }
}

class TextDecoderStream {
  #decoder
  #sides

  /** @param {string} [label] @param {object} [options] */
  constructor(label = undefined, options = undefined) {
    const decoder = (this.#decoder = new TextDecoder(label, options))
    /** @type {(text: string) => void} */
    const send = (text) => void (text && this.#sides.enqueue(text))
    this.#sides = textTransform(
      {
        transform: (/** @type {unknown} */ chunk) => send(decoder.decode(chunk ?? null, { stream: true })),
        flush: () => {
          send(decoder.decode())
          if (manners.decoderTerminates) this.#sides.terminate()
        },
      },
      async () => {},
    )
  }

  get encoding() {
    return this.#decoder.encoding
  }
  get fatal() {
    return this.#decoder.fatal
  }
  get ignoreBOM() {
    return this.#decoder.ignoreBOM
  }
  get readable() {
    return this.#sides.readable
  }
  get writable() {
    return this.#sides.writable
  }
}

defineInterface(TextEncoderStream, ['encoding', 'readable', 'writable'])
defineInterface(TextDecoderStream, ['encoding', 'fatal', 'ignoreBOM', 'readable', 'writable'])

module.exports = { TextDecoderStream, TextEncoderStream }
