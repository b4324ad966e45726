// Cancelling beforeunload gives the loop another round, and process.exit is an unload too.
let rounds = 0
globalThis.onbeforeunload = (event) => {
  console.log('beforeunload', ++rounds)
  if (rounds < 3) event.preventDefault()
  else setTimeout(() => process.exit(3), 10)
}
globalThis.onunload = () => console.log('unload')
process.on('beforeExit', () => console.log('beforeExit'))
process.on('exit', () => console.log('exit'))
addEventListener('own', (event) => console.log(event.type, event.target === globalThis))
dispatchEvent(new Event('own'))
