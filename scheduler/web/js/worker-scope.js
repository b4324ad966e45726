// The global object of a Worker.

const { domError } = require('interface')
const { listen, locate, post } = require('worker')

const { parent } = host

function WorkerGlobalScope() {
  throw new TypeError('Illegal constructor')
}
function DedicatedWorkerGlobalScope() {
  WorkerGlobalScope()
}
WorkerGlobalScope.prototype = DedicatedWorkerGlobalScope.prototype = host.windowPrototype
for (const holder of [globalThis, host.windowPrototype]) {
  Object.defineProperty(holder, Symbol.toStringTag, { value: 'DedicatedWorkerGlobalScope' })
}

module.exports = {
  WorkerGlobalScope,
  DedicatedWorkerGlobalScope,
  accept: () => listen(parent, globalThis),
  postMessage: (/** @type {unknown[]} */ ...given) => post(parent, given),

  /** @param {unknown[]} urls */
  importScripts(...urls) {
    const failure = "Failed to execute 'importScripts' on 'WorkerGlobalScope':"
    if (host.isModuleWorker) throw new TypeError(`${failure} Module scripts don't support importScripts().`)
    for (const url of urls) {
      if (!host.importScript(locate(url)))
        throw domError(`${failure} The script at '${url}' failed to load.`, 'NetworkError')
    }
  },
}
