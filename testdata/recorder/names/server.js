// Surveys Node, Deno or Bun. The samples are instances of the classes that evtui models.

const fs = require('fs')
const survey = new Survey(global)
const optional = [
  'node:test',
  'node:test/reporters',
  'node:sqlite',
  'node:sea',
  'bun:test',
  'bun:ffi',
  'bun:jsc',
  'bun:sqlite',
]
const first = ['process', 'events', 'buffer', 'stream', 'util', 'fs', 'net', 'http', 'path', 'assert'] // what they share takes their name
const { builtinModules } = require('module')
const specifiers = [...first, ...builtinModules.filter((name) => !/^(_|internal|v8\/|node-inspect)/.test(name)).sort()]
const modules = new Map()
for (const name of specifiers)
  modules.set(
    name,
    attempt(() => require(name)),
  )
for (const name of optional) {
  const exports = attempt(() => require(name))
  if (exports !== unknown && !modules.has(name.replace('node:', ''))) modules.set(name, exports)
}

const {
  stream,
  net,
  http,
  crypto,
  zlib,
  readline,
  perf_hooks: timing,
  async_hooks: hooks,
} = Object.assign(...[...modules].map(([name, exports]) => ({ [name]: exports })))
const nothing = () => {}
const samples = [
  () => setTimeout(nothing),
  () => setImmediate(nothing),
  () => new (require('events'))(),
  () => new stream.Readable(),
  () => new stream.Readable()._readableState,
  () => new stream.Writable(),
  () => new stream.Writable()._writableState,
  () => new stream.Duplex(),
  () => new stream.Transform(),
  () => new stream.PassThrough(),
  () => fs.statSync('.'),
  () => fs.readdirSync('.', { withFileTypes: true })[0],
  () => fs.promises.open(__filename),
  () => fs.createReadStream(__filename),
  () => fs.createWriteStream('sample'),
  () => new net.Socket(),
  () => net.createServer(),
  () => http.createServer(),
  () => new http.IncomingMessage(new net.Socket()),
  () => new http.ServerResponse({ method: 'GET' }),
  () => crypto.createHash('md5'),
  () => crypto.createHmac('md5', 'key'),
  () => zlib.createGzip(),
  () => readline.createInterface({ input: new stream.PassThrough() }),
  () => new (require('string_decoder').StringDecoder)(),
  () => new hooks.AsyncResource('sample'),
  () => new hooks.AsyncLocalStorage(),
  () => require('url').parse('http://localhost/'),
  () => timing.performance.mark('sample'),
  () => Buffer.alloc(1),
  () => new URL('http://localhost/'),
  () => new URLSearchParams(),
  () => new TextEncoder(),
  () => new TextDecoder(),
  () => new AbortController(),
  () => new AbortController().signal,
  () => new Event('sample'),
  () => new CustomEvent('sample'),
  () => new MessageEvent('sample'),
  () => new MessageChannel(),
  () => new MessageChannel().port1,
  () => new Headers(),
  () => new Request('http://localhost/'),
  () => new Response(''),
  () => Bun.file(__filename),
]

Promise.all(samples.map((make) => Promise.resolve(attempt(make)).catch(nothing))).then((instances) => {
  instances.forEach((instance) => survey.sample(instance))
  survey.visit(module, 'commonjs.module', deepest)
  survey.visit(require, 'commonjs.require', deepest)
  process.stdout.write(`${survey.finish(modules).join('\n')}\n`, () => process.exit())
})
