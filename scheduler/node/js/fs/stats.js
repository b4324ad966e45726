const { constants } = require('fs/calls')
const type = Symbol('type')

const S_IFIFO = 0o10000

const formatOf = (entry) =>
  type in entry ? (entry[type] === 2 ? constants.S_IFDIR : constants.S_IFREG) : Number(entry.mode) & constants.S_IFMT
const kinds = {
  isDirectory() {
    return formatOf(this) === constants.S_IFDIR
  },
  isFile() {
    return formatOf(this) === constants.S_IFREG
  },
  isFIFO() {
    return formatOf(this) === S_IFIFO
  },
}
for (const never of ['isBlockDevice', 'isCharacterDevice', 'isSymbolicLink', 'isSocket']) {
  kinds[never] = () => false
}

class Stats {
  constructor({ dir, mode, inode, size, born, accessed, modified, changed }) {
    Object.assign(this, {
      dev: 2049,
      mode: mode & constants.S_IFMT ? mode : mode | (dir ? constants.S_IFDIR : constants.S_IFREG),
      nlink: dir ? 2 : 1,
      uid: 1000,
      gid: 1000,
      rdev: 0,
      blksize: 4096,
      ino: inode,
      size,
      blocks: Math.ceil(size / 4096) * 8,
      atimeMs: accessed,
      mtimeMs: modified,
      ctimeMs: changed,
      birthtimeMs: born,
    })
  }
}

const times = ['atime', 'mtime', 'ctime', 'birthtime']

class BigIntStats {
  constructor(info) {
    const plain = new Stats(info)
    for (const [key, value] of Object.entries(plain)) this[key] = BigInt(Math.floor(value))
    for (const name of times) this[`${name}Ns`] = this[`${name}Ms`] * 1000000n
  }
}

for (const name of times) {
  const date = {
    get() {
      return (this[name] = new Date(Math.round(Number(this[`${name}Ms`]))))
    },
    set(value) {
      Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true })
    },
    enumerable: true,
    configurable: true,
  }
  for (const { prototype } of [Stats, BigIntStats]) Object.defineProperty(prototype, name, date)
}

class Dirent {
  constructor(name, dir, parentPath) {
    Object.assign(this, { name, parentPath, [type]: dir ? 2 : 1 })
  }
}

for (const Class of [Stats, BigIntStats, Dirent]) require('inherit')(Class, null, kinds)

module.exports = { BigIntStats, Dirent, Stats }
