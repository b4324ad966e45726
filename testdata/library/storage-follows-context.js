// AsyncLocalStorage through enterWith, error listeners, resources and bad arguments.
const { AsyncLocalStorage, AsyncResource } = require('async_hooks')
const store = new AsyncLocalStorage()
const say = (label) => console.log(label, store.getStore())
show('bind text', () => AsyncLocalStorage.bind('x'))
show('options', () => new AsyncLocalStorage(5))
show('name', () => new AsyncLocalStorage({ name: 'n' }).name)
show('no name', () => new AsyncLocalStorage().name)
show('resource without type', () => new AsyncResource())
show('resource with bad id', () => new AsyncResource('t', { triggerAsyncId: -5 }))
show('resource bind', () => new AsyncResource('t').bind(1))
show('bound length', () => [AsyncResource.bind((a, b) => {}).length, AsyncLocalStorage.bind((a) => {}).length])
show('run text', () => store.run(1, 'x'))
show('disable', () => {
  const s = new AsyncLocalStorage({ defaultValue: 'd' })
  s.enterWith(1)
  s.disable()
  return s.getStore()
})
show('exit', () => {
  const s = new AsyncLocalStorage({ defaultValue: 'd' })
  return s.run(1, () => s.exit(() => s.getStore()))
})
show('enter inside run', () => {
  const s = new AsyncLocalStorage()
  store.run(1, () => s.enterWith(2))
  return s.getStore()
})
process.on('uncaughtException', (error) => say(`uncaught ${error.message}`))
process.on('unhandledRejection', (error) => say(`unhandled ${error.message}`))
process.on('rejectionHandled', () => console.log('handled'))
process.on('warning', () => say('warning'))
process.on('exit', () => say('exit'))
const steps = [
  () =>
    store.run('a', () =>
      setImmediate(() => {
        throw new Error('immediate')
      }),
    ),
  () =>
    store.run('b', () =>
      process.nextTick(() => {
        throw new Error('tick')
      }),
    ),
  () =>
    store.run('c', () =>
      setTimeout(() => {
        throw new Error('timer')
      }),
    ),
  () =>
    store.run('d', () =>
      queueMicrotask(() => {
        throw new Error('microtask')
      }),
    ),
  () =>
    store.run('e', () => {
      throw new Error('run')
    }),
  () => {
    let reject
    store.run('made', () => new Promise((_, it) => (reject = it)))
    store.run('rejected', reject, new Error('later'))
  },
  () => {
    const late = store.run('f', () => Promise.reject(new Error('late')))
    store.run('g', () => setImmediate(() => late.catch(() => {})))
  },
  () => store.run('h', () => process.emitWarning('w')),
  () =>
    store.run('i', () =>
      require('fs').stat('.', () => {
        throw new Error('file')
      }),
    ),
  async () => {
    await (async () => {
      store.enterWith('j')
      await 0
      store.enterWith('k')
    })()
    say('after callee')
  },
  async () => {
    await 0
    store.enterWith('r')
    await 0
    say('second await')
  },
  () =>
    store.run('l', async () => {
      await {
        then(go) {
          say('thenable')
          go()
        },
      }
      say('after thenable')
    }),
  () =>
    store.run('m', async () => {
      for await (const _ of (async function* () {
        await 0
        say('generator')
        yield 1
      })())
        say('loop')
    }),
  () => {
    const { port1, port2 } = store.run('n', () => new MessageChannel())
    port1.once('message', () => say('message'))
    store.run('o', () => port2.postMessage(1))
  },
  () => {
    let n = 0
    const timer = store.run('p', () =>
      setInterval(() => {
        say('interval')
        store.enterWith('q')
        if (n++) clearInterval(timer)
      }),
    )
  },
]
steps.forEach((step, i) => setTimeout(step, 40 * i + 40))

function show(name, act) {
  try {
    console.log(name, act())
  } catch (error) {
    console.log(name, error.name, error.code)
  }
}
