// The members of Deno that are modelled.
const operations = require('fs/operations')
const process = require('process')
const { promiseForm, syncForm } = require('trips')

class NotFound extends Error {
  static {
    this.prototype.name = 'NotFound'
  }
  code = 'ENOENT'
}

const timerObject = (timer) => (timer?.ref ? timer : host.notModelled(['unmodelled.timer-number']))

Object.assign(exports, {
  version: { deno: host.runtimeVersion },
  args: process.argv.slice(2),
  errors: { NotFound },
  env: {
    get: (name) => process.env[name],
    set(name, value) {
      process.env[name] = value
    },
    has: (name) => Object.hasOwn(process.env, name),
    delete(name) {
      delete process.env[name]
    },
    toObject: () => ({ ...process.env }),
  },
  cwd: process.cwd,
  exit: process.exit,
  refTimer(timer) {
    timerObject(timer).ref()
  },
  unrefTimer(timer) {
    timerObject(timer).unref()
  },
})

// Gives null at the end of the input.
function* readInput(buffer) {
  return buffer.length && ((yield require('fs/calls').call('read', 0, buffer, -1)) || null)
}

function* writeOutput(fd, bytes) {
  yield require('fs/calls').call('write', fd, bytes, -1)
  return bytes.length
}

const output = (name, fd) => ({
  write: promiseForm(`Deno.${name}.write`, (bytes) => writeOutput(fd, bytes)),
  writeSync: syncForm(`Deno.${name}.writeSync`, (bytes) => writeOutput(fd, bytes)),
  isTerminal: () => false,
})

require('lazy')(exports, {
  stdin: () =>
    require('lazy')(
      {
        read: promiseForm('Deno.stdin.read', readInput),
        readSync: syncForm('Deno.stdin.readSync', readInput),
        isTerminal: () => false,
      },
      { readable: () => require('stdin').newWebStream() },
    ),
  stdout: () => output('stdout', 1),
  stderr: () => output('stderr', 2),
})

// Adds a file operation in both of its forms. `call` is what Deno's errors name it.
function addFileOperation(name, call, operation) {
  function* withDenosErrors(path, data) {
    try {
      return yield* operation.call(this, path, data)
    } catch (error) {
      throw error.code === 'ENOENT' ? new NotFound(`No such file or directory (os error 2): ${call} '${path}'`) : error
    }
  }
  exports[name] = promiseForm(`Deno.${name}`, withDenosErrors)
  exports[`${name}Sync`] = syncForm(`Deno.${name}Sync`, withDenosErrors)
}

addFileOperation('readTextFile', 'readfile', function (path) {
  return operations.readFile.call(this, path, 'utf8')
})
addFileOperation('readFile', 'readfile', function* (path) {
  return new Uint8Array(yield* operations.readFile.call(this, path))
})
addFileOperation('writeTextFile', 'writefile', operations.writeFile)
addFileOperation('writeFile', 'writefile', operations.writeFile)
