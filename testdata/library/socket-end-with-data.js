// In which turn a socket finishes and closes when its last data and its end arrive together. Digits count immediates.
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
for (const side of 'sc') for (const first of ['write', 'end', 'none']) cases.push([side, first])
function next() {
  const k = cases.shift()
  if (!k) return
  const [side, first] = k
  out = []
  const wire = (x, me) => {
    if (me == side) {
      x.on('data', () => log('D'))
        .on('end', () => log('E'))
        .on('finish', () => out.push('F'))
        .on('close', () => log('C'))
      if (first != 'none') x[first]('x')
    } else {
      x.resume()
      first == 'none' ? x.end('y') : x.once('data', () => x.end('y'))
    }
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
