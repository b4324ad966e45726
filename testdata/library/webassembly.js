// A module that imports log(i32), and exports a page of memory, tell(at), twice(i64), fail() and a constant.
const section = (id, ...items) => [id, items.flat().length + 1, items.length, ...items.flat()]
const name = (text) => [text.length, ...Buffer.from(text)]
const body = (...code) => [code.length + 2, 0, ...code, 0x0b]
const bytes = new Uint8Array([
  0, 97, 115, 109, 1, 0, 0, 0,
  ...section(1, [0x60, 1, 0x7f, 0], [0x60, 1, 0x7e, 1, 0x7e], [0x60, 0, 0]),
  ...section(2, [...name('env'), ...name('log'), 0, 0]),
  ...section(3, [0], [1], [2]),
  ...section(5, [1, 1, 2]),
  ...section(6, [0x7f, 0, 0x41, 7, 0x0b]),
  ...section(7, [...name('memory'), 2, 0], [...name('tell'), 0, 1], [...name('twice'), 0, 2], [...name('fail'), 0, 3], [...name('seven'), 3, 0]),
  ...section(10, body(0x20, 0, 0x2d, 0, 0, 0x10, 0), body(0x20, 0, 0x20, 0, 0x7c), body(0)),
])
function log(n) {
  console.log('log', n)
  if (n === 1) tell(1)
  if (n === 2) throw new Error('thrown through')
}
const attempt = (work) => {
  try {
    work()
  } catch (error) {
    console.log(error.name, error.message)
  }
}
const compiled = new WebAssembly.Module(bytes)
const { memory, tell, twice, fail, seven } = new WebAssembly.Instance(compiled, { env: { log } }).exports
const first = new Uint8Array(memory.buffer)
first.set([1, 2])
console.log(memory.grow(1), first.length, memory.buffer.byteLength, twice(-(2n ** 40n)), seven.value)
for (const work of [() => tell(0), () => tell(1e6), fail, () => memory.grow(1), () => new WebAssembly.Instance(compiled, { env: {} })]) attempt(work)
console.log(WebAssembly.validate(bytes), WebAssembly.validate(bytes.slice(1)))
WebAssembly.instantiate(bytes, { env: { log } }).then(({ instance }) => instance.exports.tell(0))
Promise.resolve().then(() => console.log('microtask'))
