// What the engine does by a quicker way, with the changes that must turn it back to the long one.
const queue = Array.from({ length: 3000 }, (_, i) => ({ i }))
let sum = 0
for (let turn = 0; turn < 9000; turn++) {
  sum = (sum * 31 + queue.shift().i) % 1000003
  if (turn % 3) queue.push({ i: turn })
  if (turn === 100) queue.unshift({ i: -1 }, { i: -2 })
}
console.log(sum, queue.length, queue[1].i)
const padded = Array.from({ length: 2000 }, (_, i) => i)
padded.length = 2001
console.log(padded.shift(), padded.length, padded[1998], 1999 in padded)
const fixed = Object.defineProperty(Array.from({ length: 2000 }, (_, i) => i), 'length', { writable: false })
try { fixed.shift() } catch (error) { console.log(error.name, fixed[0], fixed.length) }
for (const bits of [0, 1, 32, 63, 64, 65, 128]) console.log(`${BigInt.asUintN(bits, -(2n ** 40n))} ${BigInt.asUintN(bits, 2n ** 64n - 1n)}`)

class Mine extends Promise {}
const made = () => Promise.resolve(1).then() instanceof Mine
console.log(made(), Mine.resolve(1) instanceof Mine, Mine.resolve(1).then() instanceof Mine)
console.log(Object.assign(Promise.resolve(1), { constructor: Mine }).then() instanceof Mine)
Promise.prototype.constructor = Mine
console.log(made())
Promise.prototype.constructor = Promise
const species = Object.getOwnPropertyDescriptor(Promise, Symbol.species)
Object.defineProperty(Promise, Symbol.species, { get: () => Mine })
console.log(made())
Object.defineProperty(Promise, Symbol.species, species)
const thenable = { then(resolve, reject) { console.log(resolve.length, reject.name === ''); resolve('thenable') } }
const unreadable = Object.defineProperty(Promise.resolve(), 'constructor', { get() { throw 'constructor' } })
;(async () => {
  for (const value of [1, 'text', thenable, 2, Promise.reject('no'), 3, unreadable, 4]) {
    try { console.log(await value) } catch (error) { console.log('caught', error) }
  }
  throw 'end'
})().catch(console.log)
let chain = Promise.resolve(0)
for (let i = 0; i < 9; i++) chain = chain.then((n) => { console.log('then', n); if (n === 6) throw n; return n + 1 })
chain.catch((n) => console.log('rejected', n))
