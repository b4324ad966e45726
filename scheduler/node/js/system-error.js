// Linux's number and libuv's words for each failure.
const known = {
  EADDRINUSE: [98, 'address already in use'],
  EBADF: [9, 'bad file descriptor'],
  ECONNREFUSED: [111, 'connection refused'],
  ECONNRESET: [104, 'connection reset by peer'],
  EEXIST: [17, 'file already exists'],
  EINVAL: [22, 'invalid argument'],
  EIO: [5, 'i/o error'],
  EISDIR: [21, 'illegal operation on a directory'],
  EMFILE: [24, 'too many open files'],
  ENETUNREACH: [101, 'network is unreachable'],
  ENOENT: [2, 'no such file or directory'],
  ENOSPC: [28, 'no space left on device'],
  ENOTDIR: [20, 'not a directory'],
  ENOTEMPTY: [39, 'directory not empty'],
  ENOTFOUND: [3008, 'unknown node or service'],
  EPERM: [1, 'operation not permitted'],
  EPIPE: [32, 'broken pipe'],
  EACCES: [13, 'permission denied'],
}

function make(message, code, syscall, details) {
  const named = require('version').terseArgumentErrors ? { syscall, code } : { code, syscall }
  const error = Object.assign(new Error(message), { errno: -known[code][0], ...named })
  for (const key in details) if (details[key] !== undefined) error[key] = details[key]
  return error
}

function fileError(code, syscall, path, dest) {
  const where = (path === undefined ? '' : ` '${path}'`) + (dest === undefined ? '' : ` -> '${dest}'`)
  return make(`${code}: ${known[code][1]}, ${syscall}${where}`, code, syscall, { path, dest })
}

/** @type {(code: string, syscall: string, details?: { hostname?: string, address?: string, port?: number }) => Error} */
function socketError(code, syscall, details = {}) {
  const place = details.hostname ?? (details.port ? `${details.address}:${details.port}` : details.address)
  const words = [syscall, syscall === 'listen' ? `${code}: ${known[code][1]}` : code, place]
  return make(words.filter(Boolean).join(' '), code, syscall, details)
}

/** @type {(errno: number) => string} */
function nameOf(errno) {
  const codes = host.constantsOf('node:os.constants.errno')
  return Object.keys(codes).find((it) => codes[it] === -errno) ?? host.notModelled('util.getSystemErrorName')
}

module.exports = { fileError, nameOf, socketError }
