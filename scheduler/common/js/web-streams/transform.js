const { badArgument, defineInterface } = require('interface')
const { ChunkQueue, Deferred, algorithm, attempt, badState, badValue, expose, follow } = require('web-streams/basics')
const { illegalConstructor, inside, insides, method, rejected, resolved, rethrow, upon } = require('web-streams/basics')
const { ReadableStream } = require('web-streams/readable')
const { Writable } = require('web-streams/sink')
const { Readable } = require('web-streams/source')
const { WritableStream } = require('web-streams/writable')
const manners = require('stream-manners')

/** A writable side that holds each chunk back until the readable side wants one. */
class Transform {
  #isBlocked = true
  #change = new Deferred()
  /** @type {InstanceType<typeof Deferred> | undefined} */
  #ending
  #controller = expose(TransformStreamDefaultController, this)
  #transform
  #flush
  #cancel

  /** @param {any} transformer @param {QueuingStrategy} [writableStrategy] @param {QueuingStrategy} [readableStrategy] */
  constructor(transformer, writableStrategy, readableStrategy) {
    this.#cancel = manners.transformsCannotCancel ? undefined : algorithm(transformer, 'cancel')
    this.#flush = algorithm(transformer, 'flush')
    this.#transform = algorithm(transformer, 'transform') ?? ((chunk) => attempt(() => this.enqueue(chunk)))
    const start = method(transformer, 'start')
    const started = new Deferred()
    this.output = new Readable(new ChunkQueue(readableStrategy, 0))
    this.input = new Writable(new ChunkQueue(writableStrategy, 1))
    const startInput = () =>
      this.input.start({
        start: () => started.promise,
        write: (chunk) => follow('transform write', this.#write(chunk)),
        close: () =>
          this.#end(
            () => this.#flush?.(this.#controller),
            this.output,
            () => this.output.close(),
          ),
        abort: (reason) =>
          follow(
            'transform abort',
            this.#cancelSide(reason, this.output, () => this.output.fail(reason)),
          ),
      })
    if (!manners.startsOutputFirst) startInput()
    this.output.start({
      start: () => started.promise,
      pull: () => this.#block(false),
      cancel: (reason) => this.#cancelSide(reason, this.input, () => this.#failInput(reason)),
    })
    if (manners.startsOutputFirst) startInput()
    this.readable = expose(ReadableStream, this.output)
    this.writable = expose(WritableStream, this.input)
    const result = start?.(this.#controller)
    if (manners.transformStartLag === 1 && !start) started.resolve()
    else if (manners.transformStartLag === 1)
      upon(
        resolved(result),
        () => started.resolve(),
        (error) => started.reject(error),
      )
    else started.resolve(manners.transformStartLag ? resolved(result) : result)
  }

  /** Gives a promise of the next change. */
  #block(/** @type {boolean} */ isBlocked) {
    this.#change.resolve()
    this.#change = new Deferred()
    this.#isBlocked = isBlocked
    return this.#change.promise
  }

  /** @param {unknown} chunk */
  #write(chunk) {
    /** @type {(done?: () => void, failed?: (error: unknown) => unknown) => Promise<unknown>} */
    const perform = (done, failed = rethrow) => {
      if (this.#ending) return resolved(done?.())
      return upon(this.#transform(chunk, this.#controller), done, (error) => (this.fail(error), failed(error)))
    }
    if (!this.#isBlocked) return perform()
    const { input } = this
    if (manners.resumesTransformsDirectly) {
      return new Promise((resolve, reject) =>
        upon(
          this.#change.promise,
          () => void (input.state === 'erroring' ? reject(input.error) : perform(() => resolve(undefined), reject)),
        ),
      )
    }
    const refuse = manners.refusesTransformsSlowly ? rejected : rethrow
    return upon(this.#change.promise, () => (input.state === 'erroring' ? refuse(input.error) : perform()))
  }

  /** @type {(reason: unknown, other: Transform['input'] | Transform['output'], failOther: () => void) => Promise<unknown>} */
  #cancelSide(reason, other, failOther) {
    return manners.transformsCannotCancel
      ? resolved(failOther())
      : this.#end(() => this.#cancel?.(reason), other, failOther)
  }

  /**
   * Runs the transformer's last method, once only, and then ends the other side.
   * @param {() => Promise<unknown> | undefined} last
   * @param {Transform['input'] | Transform['output']} other
   * @param {() => void} endOther
   */
  #end(last, other, endOther) {
    if (this.#ending) return this.#ending.promise
    const ending = (this.#ending = new Deferred())
    upon(
      last() ?? resolved(),
      () => {
        if (other.state === 'errored') return void ending.reject(other.error)
        endOther()
        ending.resolve()
      },
      (error) => {
        if (other === this.input) this.#failInput(error)
        else other.fail(error)
        ending.reject(error)
      },
    )
    return ending.promise
  }

  /** @param {unknown} chunk */
  enqueue(chunk) {
    if (!this.output.isOpen) throw badState('Unable to enqueue')
    try {
      this.output.enqueue(chunk)
    } catch (error) {
      this.#failInput(error)
      throw this.output.error
    }
    if (!this.output.wantsChunk && !this.#isBlocked) this.#block(true)
  }

  /** @param {unknown} error */
  fail(error) {
    this.output.fail(error)
    this.#failInput(error)
  }

  terminate() {
    this.output.close()
    this.#failInput(badState('TransformStream has been terminated'))
  }

  /** @param {unknown} error */
  #failInput(error) {
    this.input.fail(error)
    if (this.#isBlocked) this.#block(false)
  }
}

class TransformStream {
  /** @param {any} [transformer] @param {QueuingStrategy} [writableStrategy] @param {QueuingStrategy} [readableStrategy] */
  constructor(transformer = {}, writableStrategy = undefined, readableStrategy = undefined) {
    if (Object(transformer) !== transformer) throw badArgument('transformer', 'of type object')
    for (const key of ['readableType', 'writableType']) {
      if (transformer[key] !== undefined) throw badValue(`transformer.${key}`, transformer[key], RangeError)
    }
    insides.set(this, new Transform(transformer, writableStrategy, readableStrategy))
  }
  get readable() {
    return inside(this, Transform).readable
  }
  get writable() {
    return inside(this, Transform).writable
  }
}

class TransformStreamDefaultController {
  constructor() {
    illegalConstructor()
  }
  get desiredSize() {
    return inside(this, Transform).output.desiredSize
  }
  /** @param {unknown} [chunk] */
  enqueue(chunk = undefined) {
    inside(this, Transform).enqueue(chunk)
  }
  /** @param {unknown} [error] */
  error(error = undefined) {
    inside(this, Transform).fail(error)
  }
  terminate() {
    inside(this, Transform).terminate()
  }
}

defineInterface(TransformStream, ['readable', 'writable'])
defineInterface(TransformStreamDefaultController)

module.exports = { Transform, TransformStream, TransformStreamDefaultController }
