// The first random integer takes a trip to the thread pool, and the next only a tick.
const crypto = require('crypto')
crypto.randomInt(8, () => {
  console.log('first')
  crypto.randomInt(8, () => console.log('second'))
  process.nextTick(() => console.log('inner tick'))
})
process.nextTick(() => console.log('tick'))
console.log('script')
