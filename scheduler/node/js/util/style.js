const { badValue, checkType } = require('errors')

// Output counts as a pipe, so text is styled only for a caller who asks not to check the stream.
function styleText(format, text, { validateStream = true, stream = undefined } = {}) {
  checkType(text, 'text', 'string')
  const { colors } = require('inspect')
  const names = [format].flat().filter((name) => name !== 'none')
  for (const name of names) {
    if (!colors[name]) {
      const known = Object.keys(colors).map((it) => `'${it}'`)
      throw badValue('format', name, `must be one of: ${known.join(', ')}`)
    }
  }
  if (validateStream && !stream?.isTTY) return text
  return names.reduceRight((styled, name) => `\x1b[${colors[name][0]}m${styled}\x1b[${colors[name][1]}m`, text)
}

const strip = (text) =>
  // oxlint-disable-next-line no-control-regex -- escape sequences start with one
  checkType(text, 'str', 'string').replace(/(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)/g, '')

module.exports = { strip, styleText }
