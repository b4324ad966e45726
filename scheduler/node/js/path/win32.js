// Packages also check a path as Windows would read it. Beyond its root, that differs only in the separator.
const posix = require('path')

const forward = (path) => require('errors').checkType(path, 'path', 'string').replaceAll('\\', '/')
const backward = (path) => path.replaceAll('/', '\\')
const rootOf = (path) => /^(\/\/[^/]+\/+[^/]+\/?|[a-z]:\/?|\/)?/i.exec(forward(path))[0]
const restOf = (path) => forward(path).slice(rootOf(path).length)
const isAbsolute = (path) => /^([a-z]:)?\//i.test(forward(path))

function parse(path) {
  const { length } = rootOf(path)
  const rest = restOf(path)
  const { dir, base, ext, name } = posix.parse(rest)
  return { root: path.slice(0, length), dir: path.slice(0, length + dir.length), base, ext, name }
}

function normalize(path) {
  if (!isAbsolute(path)) return backward(rootOf(path) + posix.normalize(restOf(path)))
  return backward(rootOf(path).replace(/\/$/, '') + posix.normalize(`/${restOf(path)}`))
}

module.exports = {
  sep: '\\',
  delimiter: ';',
  isAbsolute,
  normalize,
  parse,
  basename: (path, suffix) => posix.basename(restOf(path), suffix),
  dirname: (path) => parse(path).dir || '.',
  extname: (path) => parse(path).ext,
  join: (...paths) =>
    normalize(
      paths
        .filter((it) => forward(it) !== '')
        .join('/')
        .replace(/^[\\/]+(?=[\\/])/, (run) => (/^[\\/]{2}/.test(paths[0]) ? run : '')),
    ),
}
