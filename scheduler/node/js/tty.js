// No descriptor is a terminal, but packages ask the class how many colours one would have.
const WriteStream = function () {
  host.notModelled('tty.WriteStream')
}

function getColorDepth(env = require('process').env) {
  const forced = env.FORCE_COLOR
  if (forced !== undefined) return { '': 4, 1: 4, true: 4, 2: 8, 3: 24 }[forced] ?? 1
  const telling = ['TERM', 'COLORTERM', 'TERM_PROGRAM', 'TMUX', 'CI'].find((name) => env[name])
  if (telling && !env.NO_COLOR && env.TERM !== 'dumb') host.notModelled(['packages.colours', telling])
  return 1
}

const hasColors = (count, env) => (typeof count === 'number' ? count <= 2 ** getColorDepth(env) : hasColors(16, count))
Object.assign(WriteStream.prototype, { getColorDepth, hasColors })

module.exports = { WriteStream, isatty: () => false }
