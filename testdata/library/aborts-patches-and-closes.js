// Aborted file operations, file streams on a replaced fs, and the order in which a channel's ends close.
const fs = require('fs')
const { Readable, PassThrough, finished } = require('stream')
const promises = require('stream/promises')

const steps = [
  async () => {
    const s = fs.statSync('.', { bigint: true })
    console.log(typeof s.size, s.isDirectory(), Object.keys(s).join(), s.mtime instanceof Date)
  },
  async () => {
    const h = await fs.promises.open('f', 'w')
    h.on('close', () => console.log('handle close'))
    const w = h.createWriteStream()
    w.end('x', () => console.log('ended'))
    w.on('close', () => console.log('closed', h.fd))
  },
  async () => {
    const c = new AbortController()
    fs.readFile('f', { signal: c.signal }, (e) => console.log('rf', e?.name))
    c.abort()
    fs.readFile('f', { signal: c.signal }, (e) => console.log('pre', e?.name))
    console.log('sync')
  },
  async () => {
    const c = new AbortController()
    fs.writeFile('g', 'x', { signal: c.signal }, (e) => console.log('write', e?.name))
    c.abort()
    fs.writeFile('g', 'x', { signal: c.signal }, (e) => console.log('pre', e?.name))
    console.log('sync')
  },
  async () => {
    const fd = fs.openSync('f')
    fs.read(fd, Buffer.alloc(1), 0, 0, 0, (e, n) => console.log('zero', n))
    setImmediate(() => console.log('imm'))
    process.nextTick(() => console.log('tick'))
  },
  async () => {
    const w = fs.createWriteStream('h', { flush: true })
    w.end('a').on('close', () => console.log('flushed'))
  },
  async () => {
    fs.createReadStream('f', {
      fs: {
        open: (p, f, m, cb) => {
          console.log('own open')
          fs.open(p, f, m, cb)
        },
        read: fs.read,
        close: fs.close,
      },
    })
      .resume()
      .on('close', () => console.log('close'))
  },
  async () => {
    const { open } = fs
    fs.open = (...a) => {
      console.log('patched')
      open(...a)
    }
    fs.createReadStream('f')
      .resume()
      .on('close', () => {
        fs.open = open
      })
  },
  async () => {
    fs.createReadStream('f', { signal: AbortSignal.abort() }).on('error', (e) => console.log(e.name))
  },
  async () => {
    const r = Readable.from([1])
    await r.toArray()
    finished(r, (e) => console.log('done', e))
    console.log('after')
  },
  async () => {
    await promises
      .pipeline(
        async function* ({ signal }) {
          yield 'a'
          throw new Error('src')
        },
        new PassThrough(),
        async (s) => {
          for await (const c of s);
        },
      )
      .catch((e) => console.log(e.message))
  },
  async () => {
    process.stdout.write('x\n', () => console.log('cb'))
    process.nextTick(() => console.log('t'))
    console.log(process.stdout.write(''))
  },
  async () => {
    const { port1, port2 } = new MessageChannel()
    port2.on('message', (m) => console.log(m))
    port2.on('close', () => console.log('c2'))
    port1.postMessage(1)
    port1.close(() => console.log('c1'))
    console.log(port1.postMessage(2))
  },
  async () => {
    const { port1, port2 } = new MessageChannel()
    port1.postMessage(1, [port2])
    port1.on('close', () => console.log('lost'))
    process.once('warning', (w) => console.log(w.message))
  },
  async () => {
    const { port1, port2 } = new MessageChannel()
    port2.onmessage = (e) => {
      console.log(e.target === port2, e.ports, e.data)
      port2.close()
    }
    port1.postMessage(Buffer.from('a'))
    console.log(port2.hasRef())
  },
]
;(async () => {
  for (const [i, s] of steps.entries()) {
    console.log('--', i)
    await s().catch((e) => console.log('threw', e.message))
    await new Promise((r) => setTimeout(r, 30))
  }
})()
