// Prints results as Node's spec reporter does to a pipe: in the order that the tests were declared.
const { now } = require('test/tree')

/** @typedef {InstanceType<typeof import('test/tree').Case>} Case */

const counts = { tests: 0, suites: 0, pass: 0, fail: 0, cancelled: 0, skipped: 0, todo: 0 }
const started = now()
/** @type {Case[]} */
const failed = []
/** @type {Map<Case, number>} How many children of each have been shown. */
const shown = new Map()
const headed = new Set()
let unwritten = ''

// A runner opens its output before any test runs, so no test pays for that.
host.writeOutput(1, '')

function write() {
  if (unwritten) host.writeOutput(1, unwritten)
  unwritten = ''
}

/** @type {(line: string, depth?: number) => void} */
function print(line, depth = 0) {
  if (!unwritten) host.nextTick(write)
  unwritten += `${'  '.repeat(depth)}${line}\n`
}

/** @param {Case} test */
function title({ name, options: { skip, todo, expectFailure }, failure, duration }) {
  const because = (reason, usual) => reason && ` # ${typeof reason === 'string' ? reason : usual}`
  const note = because(skip, 'SKIP') || because(todo, 'TODO') || because(expectFailure, 'EXPECTED FAILURE') || ''
  const sign = skip ? '﹣' : !failure ? '✔' : todo ? '⚠' : '✖'
  return `${sign} ${name}${duration === undefined ? '' : ` (${+duration.toFixed(6)}ms)`}${note}`
}

/** @param {Case} test */
function show(test) {
  const { options, failure } = test
  const above = test.lineage.slice(1, -1)
  above.forEach((suite, depth) => headed.has(suite) || (headed.add(suite), print(`▶ ${suite.name}`, depth)))
  print(title(test), above.length)
  for (const note of test.diagnostics) print(`ℹ ${note}`, above.length)
  if (failure && !failure.inherited) failed.push(test)
  counts[options.suite ? 'suites' : 'tests']++
  const result = failure?.cancelled ? 'cancelled' : failure ? 'fail' : 'pass'
  if (!options.suite) counts[options.skip ? 'skipped' : options.todo ? 'todo' : result]++
}

/** Shows what has ended and has nothing unfinished before it. @param {Case} test */
function showFinished(test) {
  for (let next = shown.get(test) ?? 0; next < test.children.length; shown.set(test, ++next)) {
    if (!showFinished(test.children[next])) return false
  }
  if (test.over && !test.options.filtered) show(test)
  return test.over
}

/** @param {Case} file */
function showSummary(file) {
  if (file.failure && !file.failure.inherited) failed.push(file)
  for (const note of file.diagnostics) print(`ℹ ${note}`)
  for (const name in counts) print(`ℹ ${name} ${counts[name]}`)
  print(`ℹ duration_ms ${+(now() - started).toFixed(6)}`)
  if (failed.length > 0) print('\n✖ failing tests:')
  for (const test of failed) {
    print(`\ntest at ${test.place}\n${title(test)}`)
    for (const line of host.inspect(test.failure.error).split('\n')) print(line, 1)
  }
  write()
}

module.exports = { counts, showFinished, showSummary }
