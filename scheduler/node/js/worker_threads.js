const { MessageChannel, MessagePort, receiveMessageOnPort, workerThreads } = require('message-port')

workerThreads.imported = true

const { threads } = host
/** What a Worker is started with. */
const own = threads?.id ? require('worker/inside').start : { workerData: null, parentPort: null, threadName: '' }
const environment = own.environment ?? new Map()

module.exports = {
  MessageChannel,
  MessagePort,
  receiveMessageOnPort,
  markAsUncloneable: (value) => void (Object(value) === value && require('clone').uncloneable.add(value)),
  isMainThread: !threads?.id,
  parentPort: own.parentPort,
  threadId: threads?.id ?? 0,
  threadName: own.threadName,
  workerData: own.workerData,
  /** @type {(key: unknown) => unknown} */
  getEnvironmentData: (key) => environment.get(key),
  /** @type {(key: unknown, value: unknown) => void} */
  setEnvironmentData(key, value) {
    if (value === undefined) environment.delete(key)
    else environment.set(key, value)
  },
}

if (threads) require('lazy')(module.exports, { Worker: () => require('worker/outside').defineWorker(environment) })
