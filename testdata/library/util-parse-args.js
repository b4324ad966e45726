// Options by their long and short names, and what a strict parse refuses.
const { parseArgs } = require('util')
const options = { all: { type: 'boolean', short: 'a' }, name: { type: 'string', short: 'n', default: 'none' }, tag: { type: 'string', multiple: true } }
for (const [line, more] of [
  ['-a --tag x --tag=y'],
  ['-anbo file -- -a', { allowPositionals: true, tokens: true }],
  ['--no-all', { allowNegative: true }],
  ['--other=1 -z file', { strict: false }],
  ['--other'], ['--other', { allowPositionals: true }], ['file'], ['--name'], ['--all=1'], ['-n -a'], ['--name -a'],
]) {
  try {
    console.log(JSON.stringify(parseArgs({ args: line.split(' '), options, ...more })))
  } catch (error) {
    console.log(error.code, error.message)
  }
}
