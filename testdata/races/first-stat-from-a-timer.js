// The first file operation waits for the pool's threads to start, so its result is there by the next poll.
const fs = require('fs')
setTimeout(() => {
  fs.stat('.', () => console.log('stat'))
  setTimeout(() => console.log('timer'), 0)
  const interval = setInterval(() => {
    console.log('interval')
    clearInterval(interval)
  }, 1)
  setImmediate(() => console.log('immediate'))
}, 5)
