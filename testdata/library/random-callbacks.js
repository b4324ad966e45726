// When the callbacks of random numbers and bytes come.
const crypto = require('crypto')
crypto.randomInt(8, () => console.log('int'))
crypto.randomBytes(4, () => console.log('bytes'))
process.nextTick(() => console.log('tick'))
console.log('script')
