// Lines from a stream that is not a terminal.
class Interface extends require('events') {
  #decoder = new (require('string_decoder').StringDecoder)()
  #partial = ''
  #question = null
  #prompt
  #unsubscribe
  closed = false

  constructor(options, output) {
    super()
    const { input, prompt = '> ' } = options.input ? options : { input: options }
    this.input = input
    this.output = options.input ? options.output : output
    this.terminal = false
    this.#prompt = prompt
    this.#unsubscribe = require('stream/pipe').subscribe([
      [input, 'data', (chunk) => this.write(chunk)],
      [input, 'end', () => this.#finish()],
      [input, 'error', (error) => this.emit('error', error)],
    ])
    input.resume()
  }

  #finish() {
    if (this.#partial) this.emit('line', this.#partial.replace(/\r$/, ''))
    this.close()
  }

  write(chunk) {
    const lines = (this.#partial + this.#decoder.write(chunk)).split(/\r?\n|\r(?=[^\n])/)
    this.#partial = lines.pop()
    for (const line of lines) {
      const answer = this.#question
      this.#question = null
      if (answer) answer(line)
      else this.emit('line', line)
    }
  }

  question(query, options, callback = options) {
    if (this.closed) throw require('errors').codedError(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed')
    this.#question = callback
    this.output?.write(query)
  }

  getPrompt() {
    return this.#prompt
  }
  setPrompt(prompt) {
    this.#prompt = prompt
  }
  prompt() {
    this.output?.write(this.#prompt)
  }
  pause() {
    this.input.pause()
    this.emit('pause')
    return this
  }
  resume() {
    this.input.resume()
    this.emit('resume')
    return this
  }

  close() {
    if (this.closed) return
    this.pause()
    this.closed = true
    this.#unsubscribe()
    this.emit('close')
  }

  [Symbol.asyncIterator]() {
    return require('events/async').on(this, 'line', { close: ['close'] }, (line) => line)
  }
}

require('opaque')(Interface)

class PromiseInterface extends Interface {
  question(query) {
    return new Promise((resolve) => super.question(query, resolve))
  }
}

module.exports = {
  Interface,
  createInterface: (...args) => new Interface(...args),
  promises: { Interface: PromiseInterface, createInterface: (...args) => new PromiseInterface(...args) },
}
