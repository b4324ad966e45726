// Deno sets its alarm at the end of a timers phase, for a millisecond or more, even if a timer is overdue.
const { port1, port2 } = new MessageChannel()
port1.onmessage = () => {
  console.log('message')
  port1.close()
}
setTimeout(() => {
  setTimeout(() => console.log('timer'), 0)
  port2.postMessage('go')
  for (const end = performance.now() + 3; performance.now() < end; );
}, 30)
