const errors = () => require('errors')
const { olderAssert } = require('version')
const deep = (mode) => (a, b) => require('util/equal')(a, b, mode)

class AssertionError extends Error {
  constructor(options) {
    const { actual, expected, operator, message } = errors().checkType(options, 'options', 'object')
    super(require(olderAssert ? 'assert/older-message' : 'assert/message')(options))
    this.generatedMessage = !message
    if (olderAssert) this.name = 'AssertionError [ERR_ASSERTION]'
    else Object.defineProperty(this, 'name', { value: 'AssertionError', writable: true, configurable: true })
    Object.assign(this, { code: 'ERR_ASSERTION', actual, expected, operator }, !olderAssert && { diff: 'simple' })
    this.stack = `${this.stack}`.replace(/^\w*Error/, 'AssertionError [ERR_ASSERTION]')
  }

  toString() {
    return olderAssert ? super.toString() : `${this.name} [${this.code}]: ${this.message}`
  }
}

// Throws for a failed check. `fallback` is the text to use when the caller gave no message.
function raise(details, fallback) {
  if (details.message instanceof Error) throw details.message
  const error = new AssertionError({ ...details, message: details.message ?? fallback })
  error.generatedMessage = !details.message
  throw error
}

// The text of the call that failed, if it is all on one line.
function quotedCall() {
  const [text] = host.statementText().match(/\b(assert[\w.]*|ok)\(.*/) ?? ['']
  let depth = 0
  for (const { 0: token, index } of text.matchAll(/(['"`])(?:\\.|(?!\1).)*\1|[()]/g)) {
    if (token === '(') depth++
    if (token === ')' && --depth === 0) return text.slice(0, index + 1)
  }
}

function falsyCallMessage() {
  const call = quotedCall()
  return call && `The expression evaluated to a falsy value:\n\n  ${call}\n`
}

function ok(...args) {
  if (args[0]) return
  const fallback = args.length === 0 ? 'No value argument passed to `assert.ok()`' : falsyCallMessage()
  raise({ actual: args[0], expected: true, operator: '==', message: args[1] }, fallback)
}

const comparison =
  (operator, holds, wanted) =>
  (...args) => {
    const [actual, expected, message] = args
    if (args.length < 2 && !olderAssert) {
      throw errors().codedError(
        TypeError,
        'ERR_MISSING_ARGS',
        'The "actual" and "expected" arguments must be specified',
      )
    }
    if (holds(actual, expected) !== wanted) raise({ actual, expected, operator, message })
  }

const matching = (operator, wanted) => (text, pattern, message) => {
  if (host.kindOf(pattern) !== 'RegExp') throw errors().badType('regexp', 'an instance of RegExp', pattern)
  if (typeof text === 'string' && pattern.test(text) === wanted) return
  raise({ actual: text, expected: pattern, operator, message }, mismatchMessage(text, pattern, wanted))
}

function mismatchMessage(text, pattern, wanted) {
  const input = host.inspect(text)
  if (typeof text !== 'string') {
    return `The "string" argument must be of type string. Received type ${typeof text} (${input})`
  }
  const fault = wanted ? 'did not match' : 'was expected to not match'
  return `The input ${fault} the regular expression ${pattern}. Input:\n\n${input}\n`
}

function ifError(value) {
  if (value === null || value === undefined) return
  const text = typeof value.message === 'string' ? value.message || value.constructor.name : host.inspect(value)
  raise({ actual: value, expected: null, operator: 'ifError', message: `ifError got unwanted exception: ${text}` })
}

// Runs the function, and returns a list of what it threw.
function thrownBy(run) {
  errors().checkType(run, 'fn', 'function')
  try {
    run()
  } catch (error) {
    return [error]
  }
  return []
}

async function rejectionOf(source) {
  const promise = typeof source === 'function' ? source() : source
  if (typeof promise?.then !== 'function') {
    if (typeof source !== 'function') {
      throw errors().badType('promiseFn', 'of type function or an instance of Promise', source)
    }
    const got = errors().received(promise).replace(/^an /, '')
    throw errors().codedError(
      TypeError,
      'ERR_INVALID_RETURN_VALUE',
      `Expected instance of Promise to be returned from the "promiseFn" function but got ${got}.`,
    )
  }
  try {
    await promise
  } catch (error) {
    return [error]
  }
  return []
}

const outcomes = () => require('assert/outcome')(raise)
// oxlint-disable-next-line eqeqeq -- this is the loose comparison
const looselyEqual = (a, b) => a == b || (!olderAssert && Object.is(a, b))
const checks = {
  AssertionError,
  ifError,
  ok,
  fail: (message) => raise({ operator: 'fail', message }, 'Failed'),
  equal: comparison('==', looselyEqual, true),
  notEqual: comparison('!=', looselyEqual, false),
  strictEqual: comparison('strictEqual', Object.is, true),
  notStrictEqual: comparison('notStrictEqual', Object.is, false),
  deepEqual: comparison('deepEqual', deep('loose'), true),
  notDeepEqual: comparison('notDeepEqual', deep('loose'), false),
  deepStrictEqual: comparison('deepStrictEqual', deep('strict'), true),
  notDeepStrictEqual: comparison('notDeepStrictEqual', deep('strict'), false),
  partialDeepStrictEqual: comparison('partialDeepStrictEqual', deep('partial'), true),
  match: matching('match', true),
  doesNotMatch: matching('doesNotMatch', false),
  throws(run, ...rest) {
    outcomes().expect('throws', thrownBy(run), ...rest)
  },
  doesNotThrow(run, ...rest) {
    outcomes().forbid('doesNotThrow', thrownBy(run), ...rest)
  },
  async rejects(source, ...rest) {
    outcomes().expect('rejects', await rejectionOf(source), ...rest)
  },
  async doesNotReject(source, ...rest) {
    outcomes().forbid('doesNotReject', await rejectionOf(source), ...rest)
  },
}

const strict = Object.assign((...args) => ok(...args), checks, {
  equal: checks.strictEqual,
  notEqual: checks.notStrictEqual,
  deepEqual: checks.deepStrictEqual,
  notDeepEqual: checks.notDeepStrictEqual,
})
module.exports = Object.assign(ok, checks, { strict: Object.assign(strict, { strict }) })
