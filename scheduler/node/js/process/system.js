// What `process` tells of its user and its resources, all made up, and the signals that it sends to itself.
const errors = () => require('errors')

const ignored = ['SIGCHLD', 'SIGCONT', 'SIGPIPE', 'SIGURG', 'SIGWINCH', 'SIGXFSZ']
// These would start the debugger, or suspend the process.
const unmodelled = ['SIGUSR1', 'SIGSTOP', 'SIGTSTP', 'SIGTTIN', 'SIGTTOU']

function kill(pid, signal) {
  const process = require('process')
  if (Number(pid) !== (pid | 0) || pid === null) throw errors().badType('pid', 'of type number', pid)
  const signals = host.constantsOf('node:os.constants.signals')
  const name =
    typeof signal === 'number' ? Object.keys(signals).find((it) => signals[it] === signal) : signal || 'SIGTERM'
  if (signal !== 0 && !signals[name])
    throw errors().codedError(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${signal}`)
  if (Number(pid) !== process.pid) host.notModelled(['packages.other-process'])
  if (signal === 0) return true
  const [listener] = name === 'SIGKILL' || name === 'SIGSTOP' ? [] : process.listeners(name)
  if (listener && require('version').lateSignals) host.notModelled('process.kill')
  if (listener) host.deliverSignal(name, listener, () => process.emit(name, name, signals[name]))
  else if (unmodelled.includes(name)) host.notModelled(['packages.signal', name])
  else if (!ignored.includes(name)) host.dieOfSignal(name, signals[name])
  return true
}

// HTTP clients look for one flag, which Node has from version 24.
const refuseFlags = () => host.notModelled('process.allowedNodeEnvironmentFlags')
const hasFlag = (flag) =>
  flag === '--use-env-proxy' ? !host.runtimeVersion && parseInt(host.processFacts.version, 10) >= 24 : refuseFlags()

const user = () => require('os').userInfo()

module.exports = {
  __proto__: null,
  kill,
  allowedNodeEnvironmentFlags: new Proxy(
    {},
    { get: (_, key) => (key === 'has' ? hasFlag : refuseFlags()), ownKeys: refuseFlags },
  ),
  getBuiltinModule: (id) => host.builtinModule(errors().checkType(id, 'id', 'string')),
  // Chai 4 looks here for a function that Node no longer has.
  binding: (name) => (name === 'util' ? { ...require('util/types') } : host.notModelled('process.binding')),
  getuid: () => user().uid,
  geteuid: () => user().uid,
  getgid: () => user().gid,
  getegid: () => user().gid,
  getgroups: () => [user().gid],
  constrainedMemory: () => 0,
  availableMemory: () => /** @type {any} */ (require('os')).freemem(),
  // Stacks show only the program's frames, and already follow its source maps.
  setSourceMapsEnabled() {},
}
