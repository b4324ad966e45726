// Judges what a function threw, or a promise rejected with, against what a test expects.
const { badType, badValue } = require('errors')

const isPattern = (value) => host.kindOf(value) === 'RegExp'
const isErrorClass = (value) => value === Error || Error.isPrototypeOf(value)
const noun = (operator) => (/reject/i.test(operator) ? 'rejection' : 'exception')

// Each of these returns why the error is not the expected one, or nothing if it is.
function againstFunction(actual, expected) {
  if (expected.prototype !== undefined && actual instanceof expected) return
  if (isErrorClass(expected)) {
    const isError = actual instanceof Error
    const name = isError ? actual.constructor.name : host.inspect(actual, { depth: -1 })
    return (
      `The error is expected to be an instance of "${expected.name}". Received "${name}"` +
      (isError && actual.message ? `\n\nError message:\n\n${actual.message}` : '')
    )
  }
  const result = expected.call({}, actual)
  if (result === true) return
  const name = expected.name ? `"${expected.name}" ` : ''
  const caught = actual instanceof Error ? `\n\nCaught error:\n\n${actual}` : ''
  return `The ${name}validation function is expected to return "true". Received ${host.inspect(result)}${caught}`
}

function againstPattern(actual, pattern) {
  if (!pattern.test(String(actual))) {
    return `The input did not match the regular expression ${pattern}. Input:\n\n${host.inspect(String(actual))}\n`
  }
}

function againstProperties(actual, expected) {
  const describe = (a, b) =>
    require(require('version').olderAssert ? 'assert/older-message' : 'assert/message')({
      actual: a,
      expected: b,
      operator: 'deepStrictEqual',
    })
  if (Object(actual) !== actual) return describe(actual, expected)
  const keys = [...Object.keys(expected), ...(expected instanceof Error ? ['name', 'message'] : [])]
  if (keys.length === 0) throw badValue('error', expected, 'may not be an empty object')
  const fits = (key) => typeof actual[key] === 'string' && isPattern(expected[key]) && expected[key].test(actual[key])
  const equals = (key) => key in actual && require('util/equal')(actual[key], expected[key], 'strict')
  if (keys.every((key) => fits(key) || equals(key))) return
  class Comparison {
    constructor(source) {
      for (const key of keys) if (key in source) this[key] = fits(key) ? actual[key] : source[key]
    }
  }
  return describe(new Comparison(actual), new Comparison(expected))
}

function mismatch(actual, expected) {
  if (typeof expected === 'function') return againstFunction(actual, expected)
  return isPattern(expected) ? againstPattern(actual, expected) : againstProperties(actual, expected)
}

module.exports = (raise) => ({
  expect(operator, thrown, expected, message) {
    if (typeof expected === 'string' && message === undefined) [expected, message] = [undefined, expected]
    if (expected !== undefined && expected !== null && Object(expected) !== expected) {
      throw badType('error', 'of type function or an instance of Error, RegExp, or Object', expected)
    }
    if (thrown.length === 0) {
      const detail = (expected?.name ? ` (${expected.name})` : '') + (message ? `: ${message}` : '.')
      raise({ expected, operator, message: `Missing expected ${noun(operator)}${detail}` })
    }
    const problem = expected && mismatch(thrown[0], expected)
    if (problem && require('version').olderAssert && (typeof expected === 'function' || isPattern(expected)))
      throw thrown[0]
    if (problem) raise({ actual: thrown[0], expected, operator, message }, problem)
  },

  forbid(operator, thrown, expected, message) {
    if (thrown.length === 0) return
    if (typeof expected === 'string') [expected, message] = [undefined, expected]
    const [actual] = thrown
    if (expected && mismatch(actual, expected)) throw actual
    const detail = message ? `: ${message}` : '.'
    raise({
      actual,
      expected,
      operator,
      message: `Got unwanted ${noun(operator)}${detail}\nActual message: "${actual?.message}"`,
    })
  },
})
