import { setTimeout as sleep } from 'node:timers/promises'
import { shared } from './shared.mjs'
const open = (name) => ({ name, [Symbol.dispose]: () => console.log('close', name) })
for (using item of [open('a'), open('b')]) if (item.name === 'a') continue
for (using first = open('c'), second = open('d'); ; ) break
async function* connections() {
  await using pool = { [Symbol.asyncDispose]: () => sleep(1).then(() => console.log('pool closed')) }
  yield open('e')
  yield open('f')
}
for await (await using connection of connections()) break
class Setup {
  static {
    using lock = open('lock')
  }
}
{
  using stack = new DisposableStack()
  stack.defer(() => console.log('deferred'))
  stack.adopt('g', (name) => console.log('close', name))
  using moved = stack.move()
  console.log(stack.disposed, moved.disposed, `${moved}`)
}
let using = 1
using
shared.name
console.log(`${() => { using x = null }}`.includes('using'))
using last = open('last')
throw new Error('still disposes') // at the end
