// The members of `process` that take no part in scheduling. None tells anything of the real machine.

const { version, main, cwd, args, variables } = host.processFacts
const nanoseconds = () => Math.round(host.now() * 1e6)

function hrtime(since = [0, 0]) {
  if (!Array.isArray(since)) throw require('errors').badType('time', 'an instance of Array', since)
  if (since.length !== 2 && require('version').terseArgumentErrors) {
    const message = `The array "time" (length ${since.length}) must be of length 2.`
    throw require('errors').codedError(TypeError, 'ERR_INVALID_ARRAY_LENGTH', message)
  }
  if (since.length !== 2) throw require('errors').outOfRange('time', '2', since.length)
  const elapsed = nanoseconds() - since[0] * 1e9 - since[1]
  return [Math.floor(elapsed / 1e9), elapsed % 1e9]
}
hrtime.bigint = () => BigInt(nanoseconds())

const memoryUsage = () => ({ rss: 40e6, heapTotal: 6e6, heapUsed: 4e6, external: 1e6, arrayBuffers: 1e4 })
memoryUsage.rss = () => memoryUsage().rss

// Whatever is put in it becomes a string.
const env = new Proxy(
  Object.defineProperty({}, Symbol.for('nodejs.util.inspect.custom'), {
    value: () => ({ ...env }),
    configurable: true,
  }),
  { set: (variables, name, value) => Reflect.set(variables, name, `${value}`) },
)
for (const pair of variables) env[pair.slice(0, pair.indexOf('='))] = pair.slice(pair.indexOf('=') + 1)

const members = {
  __proto__: null,
  argv: ['/usr/bin/node', main, ...args],
  argv0: 'node',
  execArgv: [],
  execPath: '/usr/bin/node',
  env,
  domain: null,
  pid: 4242,
  ppid: 4241,
  title: 'node',
  platform: 'linux',
  arch: 'x64',
  version: `v${version}`,
  versions: { node: version },
  release: { name: 'node' },
  config: { variables: {} },
  features: {},
  cwd: () => cwd,
  umask: () => 0o022,
  uptime: () => host.now() / 1000,
  cpuUsage: (since) => ({
    user: Math.round(host.now() * 1000) - (since ? require('errors').checkType(since, 'prevValue', 'object').user : 0),
    system: 0,
  }),
  hrtime,
  memoryUsage,
  emitWarning: (...args) => require('process/errors').emitWarning(...args),
  _rawDebug: (...args) => host.printWarning(`${host.format(undefined, ...args)}\n`),
  getActiveResourcesInfo: require('version').listsActiveResources ? host.activeResources : undefined,
  get hasUncaughtExceptionCaptureCallback() {
    return require('process/capture').hasUncaughtExceptionCaptureCallback
  },
  get setUncaughtExceptionCaptureCallback() {
    return require('process/capture').setUncaughtExceptionCaptureCallback
  },
  get stdout() {
    host.openPipe(1)
    return require('stdio').stdout
  },
  get stderr() {
    host.openPipe(2)
    return require('stdio').stderr
  },
  get stdin() {
    return require('stdio').stdin
  },
}

exports.member = (name) => (name in members ? members : require('process/system'))[name]
