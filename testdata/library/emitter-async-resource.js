// Its listeners run in the async context in which it was made.
const { EventEmitterAsyncResource } = require('events')
const { AsyncLocalStorage, AsyncResource } = require('async_hooks')
const storage = new AsyncLocalStorage()

class Pool extends EventEmitterAsyncResource {}
const pool = storage.run('maker', () => new Pool())
pool.on('done', (n) => console.log(n, storage.getStore()))
storage.run('emitter', () => console.log(pool.emit('done', 1), storage.getStore()))
const id = pool.asyncResource.asyncId()
console.log(pool.asyncResource.eventEmitter === pool, new AsyncResource('task', { triggerAsyncId: id }).asyncId() > id)
try {
  new EventEmitterAsyncResource()
} catch (error) {
  console.log(error.code)
}
