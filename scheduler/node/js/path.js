// Paths are POSIX paths on every machine, so that a program prints the same everywhere.
const checked = (value, name = 'path') =>
  typeof value === 'string' ? value : require('errors').checkType(value, name, 'string')
const isAbsolute = (path) => checked(path).startsWith('/')
const withoutTrailingSlashes = (path) => path.replace(/(?<!\/)\/+$/, '')

function segments(path) {
  const kept = []
  for (const segment of path.split('/')) {
    if (segment === '' || segment === '.') continue
    if (segment === '..' && kept.length > 0 && kept.at(-1) !== '..') kept.pop()
    else if (segment !== '..' || !isAbsolute(path)) kept.push(segment)
  }
  return kept
}

function normalize(path) {
  const body = segments(checked(path)).join('/')
  const end = path.endsWith('/') ? '/' : ''
  if (isAbsolute(path)) return body === '' ? '/' : `/${body}${end}`
  return (body || '.') + end
}

function resolve(...paths) {
  let path = ''
  for (let i = paths.length - 1; i >= 0 && !isAbsolute(path); i--) {
    if (checked(paths[i], `paths[${i}]`) !== '') path = `${paths[i]}/${path}`
  }
  return `/${segments(isAbsolute(path) ? path : `${process.cwd()}/${path}`).join('/')}`
}

function relative(from, to) {
  const [start, goal] = [checked(from, 'from'), checked(to, 'to')].map((it) => segments(resolve(it)))
  let shared = 0
  while (shared < start.length && start[shared] === goal[shared]) shared++
  return [...start.slice(shared).fill('..'), ...goal.slice(shared)].join('/')
}

function parse(path) {
  const root = isAbsolute(path) ? '/' : ''
  const trimmed = withoutTrailingSlashes(path)
  const slash = trimmed.lastIndexOf('/')
  const base = trimmed.slice(slash + 1)
  const dot = base === '..' ? -1 : base.lastIndexOf('.')
  const ext = dot > 0 ? base.slice(dot) : ''
  return {
    root,
    dir: slash > 0 ? trimmed.slice(0, slash) : root,
    base,
    ext,
    name: base.slice(0, base.length - ext.length),
  }
}

function format(parts) {
  const { root = '', dir, base, name = '', ext = '' } = require('errors').checkType(parts, 'pathObject', 'object')
  const file = base || name + (ext && !ext.startsWith('.') ? `.${ext}` : ext)
  return dir && dir !== root ? `${dir}/${file}` : root + file
}

function basename(path, suffix = '') {
  const { base } = parse(path)
  if (checked(suffix, 'suffix') === path) return ''
  return base !== suffix && base.endsWith(suffix) ? base.slice(0, base.length - suffix.length) : base
}

module.exports = {
  sep: '/',
  delimiter: ':',
  basename,
  format,
  isAbsolute,
  normalize,
  parse,
  relative,
  resolve,
  join: (...paths) => normalize(paths.filter((it) => checked(it) !== '').join('/')),
  dirname: (path) => parse(path).dir || '.',
  extname: (path) => parse(path).ext,
  toNamespacedPath: (path) => path,
}
require('lazy')(Object.assign(module.exports, { posix: module.exports }), { win32: () => require('path/win32') })
