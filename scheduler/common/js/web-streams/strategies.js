const { apiError, badArgument, defineInterface } = require('interface')

/** @type {(name: string, size: (chunk: any) => number) => Function} */
function defineStrategy(name, size) {
  class Strategy {
    #mark

    /** @param {{ highWaterMark: number }} init */
    constructor(init) {
      if (Object(init) !== init) throw badArgument('init', 'of type object')
      if (init.highWaterMark === undefined)
        throw apiError(TypeError, 'ERR_MISSING_OPTION', 'init.highWaterMark is required')
      this.#mark = +init.highWaterMark
    }
    get highWaterMark() {
      return this.#mark
    }
    get size() {
      return size
    }
  }
  defineInterface(Object.defineProperty(Strategy, 'name', { value: name }), ['highWaterMark'])
  return Strategy
}

module.exports = {
  ByteLengthQueuingStrategy: defineStrategy('ByteLengthQueuingStrategy', (chunk) => chunk.byteLength),
  CountQueuingStrategy: defineStrategy('CountQueuingStrategy', () => 1),
}
