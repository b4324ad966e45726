// In which turn each end of a connection hears of its end and its close. Capitals are the other end; digits count immediates.
const net = require('net')
let out = []
const log = (m) => {
  out.push(m)
  process.nextTick(() => out.push('t'))
  setImmediate(() => {
    out.push(m + '1')
    setImmediate(() => {
      out.push(m + '2')
      setImmediate(() => out.push(m + '3'))
    })
  })
}
const cases = []
for (const side of 'sc')
  for (const how of ['end', 'destroy']) for (const from of ['data', 'timer']) cases.push([side, how, from])
function next() {
  const k = cases.shift()
  if (!k) return
  const [side, how, from] = k
  out = []
  const wire = (x, me) => {
    const act = () => {
      if (me == side) {
        log('A')
        x[how]()
      }
    }
    x.on('data', () => (from == 'data' ? act() : setTimeout(act, 15)))
    x.on('end', () => log(me == side ? 'e' : 'E'))
      .on('finish', () => out.push(me == side ? 'f' : 'F'))
      .on('close', () => log(me == side ? 'c' : 'C'))
      .on('error', (e) => out.push(e.code))
    if (me != side) x.write('x')
  }
  const s = net
    .createServer((c) => wire(c, 's'))
    .listen(0, '127.0.0.1', () => {
      wire(net.connect(s.address().port, '127.0.0.1'), 'c')
      setTimeout(() => {
        s.close()
        console.log(k.join(), out.join(' '))
        next()
      }, 80)
    })
}
next()
