// The main thread's half of worker_threads. Workers themselves are not modelled.

const { MessageChannel, MessagePort, receiveMessageOnPort, workerThreads } = require('message-port')

workerThreads.imported = true

module.exports = {
  MessageChannel,
  MessagePort,
  receiveMessageOnPort,
  isMainThread: true,
  parentPort: null,
  threadId: 0,
  workerData: null,
}
