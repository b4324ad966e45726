// What an AsyncLocalStorage makes of its options, and which stores a run puts back.
const { AsyncLocalStorage, AsyncResource } = require('async_hooks')
const named = new AsyncLocalStorage({ name: 'n', defaultValue: 'd' })
const other = new AsyncLocalStorage()
console.log('options', named.name, named.getStore())
console.log('exit', named.run(1, () => named.exit(() => named.getStore())))
named.run(1, () => other.enterWith(2))
console.log('entered inside a run', other.getStore())
console.log('length', AsyncResource.bind((a, b) => a + b).length)
try {
  console.log('no type', typeof new AsyncResource())
} catch (error) {
  console.log('no type', error.code)
}
