// Each seed makes up a use of web streams. A number is how many microtasks had passed when something happened.
function play(kind, seed, say) {
  let state = seed * 2654435761 + 1
  const random = (n) => ((state = (Math.imul(state, 1103515245) + 12345) >>> 0) >>> 12) % n
  const pick = (...options) => options[random(options.length)]
  const show = (v) => v instanceof Error ? v.name : ArrayBuffer.isView(v) ? `<${v}>` : v?.done !== undefined ? (v.done ? 'done' : show(v.value)) : `${v ?? ''}`
  const watch = (name, promise) => promise.then((v) => say(`${name}=${show(v)}`), (e) => say(`${name}!${show(e)}`))
  const wait = (n) => (n ? wait(n - 1).then() : Promise.resolve())
  const safely = (name, action) => { try { action() } catch (e) { say(`${name} threw ${show(e)}`) } }
  const faulty = random(3) === 0
  function hooks(owner, bodies) {
    const made = {}
    for (const [name, body] of Object.entries(bodies)) {
      const how = pick(...(body ? [] : ['none', 'none', 'none']), 'sync', 'sync', 'sync', 'async', 'slow', ...(faulty ? [pick('throws', 'rejects')] : []))
      if (how === 'none') continue
      let left = body && name !== 'start' ? random(3) : 0
      made[name] = (...args) => {
        say(`${owner}.${name}`)
        if (how === 'throws' && !left--) throw name
        if (how === 'rejects' && !left--) return Promise.reject(name)
        if (how === 'slow') return wait(2).then(() => body?.(...args))
        body?.(...args)
        if (how === 'async') return wait(0)
      }
    }
    return made
  }
  const strategy = () => { const mark = pick(undefined, undefined, 0, 1, 2, 3); return { highWaterMark: mark } }
  function readable(bytes) {
    let sent = 0
    const count = random(4), eager = random(3) === 0
    const send = (c) => {
      if (sent++ >= count) return c.close(), c.byobRequest?.respond(0)
      if (bytes && sent % 2 && c.byobRequest) return (c.byobRequest.view[0] = sent), c.byobRequest.respond(1)
      c.enqueue(bytes ? Uint8Array.of(sent, 7, 8) : sent)
    }
    const source = hooks('r', eager ? { start(c) { while (sent <= count) send(c) }, cancel: null } : { start: null, pull: send, cancel: null })
    return new ReadableStream(bytes ? { ...source, type: 'bytes' } : source, strategy())
  }
  const writable = (flows) => { const s = strategy(); if (flows && s.highWaterMark === 0) s.highWaterMark = 1; return new WritableStream(hooks('w', { start: null, write: random(5) ? () => {} : null, close: null, abort: null }), s) }
  const transform = () => new TransformStream(hooks('t', { start: null, ...(random(4) ? { transform: (v, c) => c.enqueue(v) } : {}), flush: null, cancel: null }), random(2) ? {} : strategy(), random(2) ? {} : strategy())
  function act(who, actions, most = 4) {
    let at = 0
    for (let n = 1 + random(most), i = 0; i < n; i++) {
      const name = pick(...actions.names), when = (at += pick(0, 0, 0, 1, 3, 9))
      const go = () => safely(name, () => { const result = actions[name](); if (result) watch(`${who}${name}${i}`, result) })
      when ? wait(when - 1).then(go) : go()
    }
  }
  function read(stream, who = '', byob) {
    const reader = stream.getReader(byob ? { mode: 'byob' } : undefined)
    watch(`${who}rclosed`, reader.closed)
    act(who, { names: ['read', 'read', 'read', 'read', 'read', 'read', 'cancel', ...(faulty ? ['release'] : [])], read: () => reader.read(byob && new Uint8Array(2)), cancel: () => reader.cancel('c'), release: () => reader.releaseLock() })
  }
  function write(stream, chunk = 1) {
    const writer = stream.getWriter()
    watch('wclosed', writer.closed)
    act('', { names: ['write', 'write', 'write', 'write', 'ready', 'close', 'close', ...(faulty ? ['abort', 'abort', 'unlock'] : [])], write: () => writer.write(chunk), ready: () => writer.ready, close: () => writer.close(), abort: () => writer.abort('a'), unlock: () => writer.releaseLock() })
  }
  async function loop(stream) {
    let left = pick(1, 2, 9, 9)
    for await (const value of stream) { say(`got ${show(value)}`); if (!--left) break }
  }
  function pipe(stream) {
    const options = {}
    if (!random(4)) options[pick('preventClose', 'preventAbort', 'preventCancel')] = true
    if (faulty && !random(2)) {
      const aborter = new AbortController(), when = random(14)
      options.signal = aborter.signal
      when ? wait(when - 1).then(() => aborter.abort('s')) : aborter.abort('s')
    }
    const sink = writable(true), late = !random(3)
    const go = () => void watch('pipe', stream.pipeTo(sink, options))
    late ? wait(7).then(go) : go()
  }
  function* numbers() { try { for (let i = 1; i < 3; i++) say('yield'), yield i } finally { say('finally') } }
  const kinds = {
    read: () => read(readable()),
    bytes: () => read(readable(true), '', random(2)),
    write: () => write(writable()),
    transform() { const t = transform(); write(t.writable); read(t.readable) },
    text() { const [t, chunk] = pick('encode', 'decode') === 'encode' ? [new TextEncoderStream(), 'a'] : [new TextDecoderStream(), Uint8Array.of(97)]; write(t.writable, chunk); read(t.readable) },
    loop: () => watch('loop', loop(readable(!random(4)))),
    from: () => read(ReadableStream.from(pick('sync', 'async') === 'sync' ? numbers() : (async function* () { yield* numbers() })())),
    tee() { const [a, b] = readable().tee(); read(a, 'a.'); read(b, 'b.') },
    bytesTee() { const [a, b] = readable(true).tee(); read(a, 'a.'); read(b, 'b.') },
    pipe: () => pipe(readable(!random(6))),
    selfAbort() { const aborter = new AbortController(); watch('pipe', readable().pipeTo(new WritableStream({ write: () => (say('w.write'), aborter.abort('s')), abort: () => say('w.abort') }), { signal: aborter.signal })) },
    through() { const out = readable().pipeThrough(transform()); random(2) ? pipe(out) : watch('loop', loop(out)) },
  }
  safely(kind, kinds[kind])
}


const channel = typeof setImmediate === 'function' ? null : new MessageChannel()
const nextTask = (go) => (channel ? ((channel.port1.onmessage = go), channel.port2.postMessage(0)) : setImmediate(go))
if (channel) addEventListener('unhandledrejection', (event) => event.preventDefault())
else process.on('unhandledRejection', () => {})

const rareEndings = { pipe: [1001, 1035, 1068, 1073, 1129, 1188], through: [1017, 1063, 1090, 1127, 1163] }

async function main() {
  const kinds = ['read', 'bytes', 'write', 'transform', 'text', 'loop', 'from', 'tee', 'pipe', 'selfAbort', 'through']
  if (typeof Bun === 'undefined') kinds.push('bytesTee')
  const lines = []
  for (const kind of kinds) {
    for (const seed of [...Array.from({ length: 20 }, (_, i) => i + 1), ...(rareEndings[kind] ?? [])]) {
      let passed = 0
      const said = []
      const count = () => void (++passed < 99 && Promise.resolve().then(count))
      Promise.resolve().then(count)
      play(kind, seed, (text) => said.push(`${passed} ${text}`))
      await new Promise(nextTask)
      lines.push(`${kind} ${seed}: ${said.join(', ')}`)
    }
  }
  for (const line of lines) console.log(line)
}
const keepAlive = setTimeout(() => {}, 20000)
main().then(() => clearTimeout(keepAlive))
