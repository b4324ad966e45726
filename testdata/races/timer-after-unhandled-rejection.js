// Bun finishes the turn in which it finds a rejection, and sleeps for a timer that is nearly due.
setTimeout(() => {
  setTimeout(() => console.log('soon'), 4)
  setTimeout(() => console.log('much later'), 300)
  Promise.reject(new Error('failed'))
}, 10)
