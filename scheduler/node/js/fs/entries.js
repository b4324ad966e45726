// The operations on names and folders. Each yields the trips that Node makes to the thread pool.
const {
  call,
  constants,
  descriptorOf,
  flagsOf,
  modeOf,
  openPaths,
  optionsOf,
  pathOf,
  perform,
  unless,
} = require('fs/calls')
const { runNow, trip } = require('trips')

const { fewerFileOptions, recursiveRmdir, wholeFileJobs } = require('version')

const errors = () => require('errors')
const paths = () => require('path')
const fileError = (...args) => require('system-error').fileError(...args)

function* describe(syscall, target, options) {
  const info =
    options?.throwIfNoEntry === false && !fewerFileOptions
      ? yield* unless(['ENOENT', 'ENOTDIR'], call(syscall, target))
      : yield call(syscall, target)
  return info && new (require('fs/stats')[options?.bigint ? 'BigIntStats' : 'Stats'])(info)
}

// Makes a folder and those above it, and returns the first that it made.
function* makeFolders(path, mode) {
  try {
    yield call('mkdir', path, mode)
    return path
  } catch (error) {
    if (error.code === 'EEXIST' && (yield call('stat', path)).dir) return undefined
    if (error.code !== 'ENOENT' || path === '') throw error
  }
  const first = yield* makeFolders(paths().dirname(path), mode)
  yield* unless(['EEXIST'], call('mkdir', path, mode))
  return first
}

/** @type {(name: string, encoding?: string) => string | Uint8Array} */
function encoded(name, encoding) {
  if (!encoding || encoding === 'utf8') return name
  const bytes = require('buffer').Buffer.from(name)
  return encoding === 'buffer' ? bytes : bytes.toString(encoding)
}

/**
 * Takes a trip for each folder.
 * @type {(root: string, options: { recursive?: boolean, withFileTypes?: boolean, encoding?: string }, deepFirst: boolean) => Generator}
 */
function* list(root, { recursive, withFileTypes, encoding }, deepFirst) {
  const found = []
  const read = (folder) => ({ folder, parent: folder ? paths().join(root, folder) : root })
  for (const waiting = [read('')]; waiting.length > 0;) {
    const { folder, parent } = deepFirst ? waiting.pop() : waiting.shift()
    for (const name of yield call('scandir', parent)) {
      const isFolder = (recursive || withFileTypes) && perform('stat', `${parent}/${name}`).dir
      const relative = folder ? `${folder}/${name}` : name
      found.push(
        withFileTypes
          ? new (require('fs/stats').Dirent)(encoded(name, encoding), isFolder, parent)
          : encoded(relative, encoding),
      )
      if (recursive && isFolder) waiting.push(read(relative))
    }
  }
  return found
}

function copy(from, to, mode) {
  const { readFile, writeFile } = require('fs/contents')
  const sync = { form: 'sync' }
  try {
    runNow(
      writeFile.call(sync, to, runNow(readFile.call(sync, from)), {
        flag: flagsOf(mode & constants.COPYFILE_EXCL ? 'wx' : 'w'),
      }),
    )
    perform('chmod', to, perform('stat', from).mode)
  } catch (error) {
    throw fileError(error.code, 'copyfile', from, to)
  }
}

/** @type {(time: Date | number | string) => number} A number is in seconds, and a negative one means now. */
function milliseconds(time) {
  if (time instanceof Date) return time.getTime()
  if (!Number.isFinite(typeof time === 'string' ? Number(time) : time)) {
    throw errors().badType('time', 'an instance of Date or an Time in seconds', time)
  }
  return Number(time) < 0 ? Date.now() : Number(time) * 1000
}

/** @type {(mode: unknown) => number} Reads the three bits that access and copyFile take. */
const bitsOf = (mode) =>
  errors().checkInteger(Math.trunc(errors().checkType(mode ?? 0, 'mode', 'number')), 'mode', 0, 7)

/** @type {(syscall: string, fd: number, work: (path: string) => void) => object} Acts on a descriptor by its path. */
const onOpenFile = (syscall, fd, work) =>
  trip(syscall, () => {
    perform('fstat', fd)
    work(openPaths.get(fd))
  })

/** @type {(syscall: string, path: string, ids: number[]) => void} An ordinary user cannot give a file away. */
function keepOwner(syscall, path, ids) {
  perform('stat', path)
  if (ids.some((id) => id !== -1 && id !== require('os').userInfo().uid)) throw fileError('EPERM', syscall, path)
}

module.exports = {
  *fchmod(fd, mode) {
    yield onOpenFile('fchmod', descriptorOf(fd), (path) => perform('chmod', path, modeOf(mode)))
  },
  *futimes(fd, ...times) {
    yield onOpenFile('futime', descriptorOf(fd), (path) => perform('utime', path, ...times.map(milliseconds)))
  },
  *chown(path, ...ids) {
    yield trip('chown', keepOwner.bind(null, 'chown', pathOf(path), ids))
  },
  *fchown(fd, ...ids) {
    yield onOpenFile('fchown', descriptorOf(fd), (path) => keepOwner('fchown', path, ids))
  },
  // No file is a link.
  *readlink(path) {
    const name = pathOf(path)
    yield trip('readlink', () => {
      throw fileError(host.fileCall('access', name, 0) ?? 'EINVAL', 'readlink', name)
    })
  },
  *stat(path, options) {
    return yield* describe('stat', pathOf(path), options)
  },
  *lstat(path, options) {
    return yield* describe('lstat', pathOf(path), options)
  },
  *fstat(fd, options) {
    return yield* describe('fstat', descriptorOf(fd), options)
  },
  *access(path, mode) {
    yield call('access', pathOf(path), bitsOf(mode))
  },
  *chmod(path, mode) {
    yield call('chmod', pathOf(path), modeOf(mode))
  },
  *utimes(path, accessed, modified) {
    yield call('utime', pathOf(path), milliseconds(accessed), milliseconds(modified))
  },
  *rename(from, to) {
    yield call('rename', pathOf(from, 'oldPath'), pathOf(to, 'newPath'))
  },
  *unlink(path) {
    yield call('unlink', pathOf(path))
  },
  *rmdir(path, options) {
    if (options?.recursive !== undefined && !fewerFileOptions) {
      if (recursiveRmdir) host.notModelled(['unmodelled.option', 'recursive', 'fs.rmdir'])
      throw errors().badValue('options.recursive', options.recursive, 'is no longer supported')
    }
    yield call('rmdir', pathOf(path))
  },

  *copyFile(from, to, mode) {
    const names = [pathOf(from, 'src'), pathOf(to, 'dest')]
    const bits = bitsOf(mode)
    yield trip('copyfile', () => copy(...names, bits))
  },

  /** @this {{ form?: string }} */
  *readdir(path, options) {
    const root = pathOf(path)
    const settings = optionsOf(options)
    errors().checkOptional(settings.recursive ?? undefined, 'options.recursive', 'boolean')
    if (wholeFileJobs) return yield trip('scandir', () => runNow(list(root, settings, false)))
    return yield* list(root, settings, this.form === 'promise')
  },

  *mkdir(path, options) {
    const { recursive = false, mode } = typeof options === 'object' ? (options ?? {}) : { mode: options }
    const args = [pathOf(path), modeOf(mode, 0o777)]
    if (!errors().checkType(recursive, 'options.recursive', 'boolean')) return void (yield call('mkdir', ...args))
    const first = yield* makeFolders(...args)
    return fewerFileOptions ? undefined : first
  },

  *mkdtemp(prefix, options) {
    const { encoding } = optionsOf(options)
    const path = pathOf(prefix, 'prefix') + host.decode(host.fillRandom(new Uint8Array(3)), 'hex')
    yield call('mkdtemp', path, 0o700)
    return encoded(path, encoding)
  },

  // The promise form and realpath.native ask the system once. The others look at each folder on the way.
  /** @this {{ form?: string }} */
  *realpath(path, options) {
    const { encoding } = optionsOf(options)
    const absolute = paths().resolve(pathOf(path))
    if (this.form === 'promise') yield call('realpath', pathOf(path))
    else for (const { index } of absolute.matchAll(/(?<=.)\/|$/g)) yield call('lstat', absolute.slice(0, index))
    return encoded(absolute, encoding)
  },
}
