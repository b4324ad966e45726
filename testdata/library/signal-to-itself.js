// A signal is heard in the poll phase, and does not keep the loop alive.
process.on('SIGUSR2', (name, number) => {
  console.log('heard', name, number)
  process.nextTick(() => console.log('tick'))
  setImmediate(() => {
    console.log('last immediate')
    process.kill(process.pid, 'SIGTERM')
  })
})
process.on('SIGTERM', () => console.log('too late'))
console.log(process.kill(process.pid, 'SIGUSR2'), process.kill(process.pid, 0), process.kill(process.pid, 'SIGWINCH'))
try {
  process.kill(process.pid, 'SIGNOPE')
} catch (error) {
  console.log(error.code)
}
setImmediate(() => console.log('immediate'))
Promise.resolve().then(() => console.log('microtask'))
