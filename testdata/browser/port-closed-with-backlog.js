// What becomes of waiting messages when their port closes.
function run(name, act) {
  const { port1, port2 } = new MessageChannel()
  port1.onmessage = ({ data }) => {
    console.log(name, data)
    if (name === 'in handler') port1.close()
  }
  setTimeout(() => {
    for (const n of [1, 2, 3]) port2.postMessage(n)
    act?.(port1)
  }, 50)
}
run('at once', (port) => port.close())
setTimeout(run, 100, 'in handler')
