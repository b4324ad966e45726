// Each line says in which microtask each thing happened.
async function time(name, body) {
  let ticks = 0
  const count = () => ++ticks < 20 && queueMicrotask(count)
  queueMicrotask(count)
  const seen = [name]
  const note = (what) => void seen.push(`${what}@${ticks}`)
  const method = (key, dispose) => (id) => ({ [key]: () => dispose(id) })
  const fail = (id) => {
    note(id)
    throw new Error(id)
  }
  const kinds = {
    sync: method(Symbol.dispose, note),
    plain: method(Symbol.asyncDispose, note),
    later: method(Symbol.asyncDispose, async (id) => note(id)),
    syncThrows: method(Symbol.dispose, fail),
    throws: method(Symbol.asyncDispose, fail),
    rejects: method(Symbol.asyncDispose, async (id) => fail(id)),
    none: () => null,
  }
  await body(kinds).then(
    () => note('end'),
    (error) => note([error.name, error.error?.message, error.suppressed?.message].join()),
  )
  console.log(seen.join(' '))
  await new Promise((resolve) => setTimeout(resolve))
}

const all = ['sync', 'plain', 'later', 'syncThrows', 'throws', 'rejects', 'none']
for (const a of all) {
  for (const b of all) {
    await time(`${a} ${b}`, async (make) => {
      await using first = make[a]('a'), second = make[b]('b')
    })
  }
  await time(`mixed ${a}`, async (make) => {
    await using first = make[a]('a')
    using second = make.sync('b')
    await using third = null
    return Promise.resolve()
  })
}
await time('unreached', async (make) => {
  using first = make.sync('a')
  if (first) return
  await using second = make.later('b')
})
await time('body throws', async (make) => {
  await using first = make.rejects('a')
  throw new Error('body')
})
await time('not disposable', async () => {
  using wrong = {}
})
for (const a of globalThis.Bun ? ['plain', 'later', 'none'] : all) {
  await time(`stack ${a}`, async (make) => {
    await using stack = new AsyncDisposableStack()
    stack.use(make[a]('a'))
    stack.use(make[a]('b'))
  })
}
