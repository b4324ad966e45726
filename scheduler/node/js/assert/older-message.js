// Words the message of an AssertionError as Node 10 does.

/** @type {(value: unknown) => string[]} */
const linesOf = (value) =>
  host.inspect(value, { compact: false, customInspect: false, depth: 1000, maxArrayLength: Infinity }).split('\n')

// Past these, Node 10 leaves lines out.
const longestRun = 3
const mostLines = 20

/**
 * Lines are paired by their place from the top, once the common ending is set aside.
 * @type {(verb: string, actual: string[], expected: string[]) => string}
 */
function difference(verb, actual, expected) {
  if (actual.join('\n') === expected.join('\n')) {
    return `Input objects identical but not reference equal:\n\n${actual.join('\n')}\n`
  }
  const ending = []
  while (actual.length > 0 && actual.at(-1) === expected.at(-1)) {
    ending.unshift(`  ${actual.pop()}`)
    expected.pop()
  }
  const paired = Array.from({ length: Math.max(actual.length, expected.length) }, (_, i) => {
    if (actual[i] === expected[i]) return [`  ${actual[i]}`]
    return [i < actual.length && `- ${actual[i]}`, i < expected.length && `+ ${expected[i]}`].filter(Boolean)
  })
  const lines = [...paired.flat(), ...ending]
  if (
    lines.length > mostLines ||
    lines
      .map((it) => it[0])
      .join('')
      .includes(' '.repeat(longestRun + 1))
  ) {
    host.notModelled(['unmodelled.long-assertion'])
  }
  return `Input A expected to strictly ${verb} input B:\n+ expected - actual\n\n${lines.join('\n')}`
}

/** @type {(details: { actual: unknown, expected: unknown, operator: string, message?: unknown }) => string} */
module.exports = function describe({ actual, expected, operator, message }) {
  if (message !== undefined && message !== null) return `${message}`
  if (operator === 'strictEqual' || operator === 'deepStrictEqual') {
    return difference(operator === 'strictEqual' ? 'equal' : 'deep-equal', linesOf(actual), linesOf(expected))
  }
  if (operator === 'notStrictEqual' || operator === 'notDeepStrictEqual') {
    const lines = linesOf(actual)
    return `Identical input passed to ${operator}:${lines.length > 1 ? `\n\n${lines.join('\n')}\n` : ` ${lines[0]}`}`
  }
  return `${host.inspect(actual)} ${operator} ${host.inspect(expected)}`
}
