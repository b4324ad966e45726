// A pipeline writes to web streams from microtasks, and a failure on either side reaches the other.
const { Readable, Writable, promises } = require('stream')
const sink = (more) =>
  new WritableStream({
    write: (chunk) => console.log('write', chunk),
    close: () => console.log('close'),
    abort: (error) => console.log('abort', error.message),
    ...more,
  })
const upper = () => new TransformStream({ transform: (chunk, controller) => controller.enqueue(chunk.toUpperCase()) })
const refuse = () => { throw new Error('refused') }
async function* failing() {
  yield 'a'
  throw new Error('failed')
}
async function* twice(source) {
  for await (const chunk of source) yield chunk + chunk
}
const source = Readable.from('abcdefgh'.split(''))
const cases = {
  plain: () => [['a', 'b'], sink()],
  web: () => [ReadableStream.from(['a', 'b']), upper(), twice, sink()],
  toNode: () => [['a'], upper(), new Writable({ write: (chunk, _, done) => done(console.log('node', `${chunk}`)) })],
  open: () => [['a'], sink(), { end: false }],
  sourceFails: () => [failing, sink()],
  sinkFails: () => [source, upper(), sink({ write: refuse })],
  transformFails: () => [['a'], new TransformStream({ transform: refuse }), sink()],
  closeFails: () => [['a'], sink({ close: refuse })],
  aborted: () => [new Readable({ read() {} }), sink(), { signal: AbortSignal.abort() }],
}
async function main() {
  for (const [name, stages] of Object.entries(cases)) {
    await promises.pipeline(...stages()).then(() => console.log(name, 'done'), (error) => console.log(name, error.message))
  }
  console.log(String(source.destroyed))
}
main()
