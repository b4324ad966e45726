//go:build linux

package main

import (
	"os"
	"strconv"
	"strings"

	"github.com/evtui/evtui/presets"
)

// program is an input whose size can be varied. Each prints a line with a 2 in it, for `why` to find.
type program struct {
	title   string
	file    string
	runtime string // "node" unless it is set
	size    int    // 0 if it has only one
	source  func(size int) string

	headline bool // the manual has its figures
}

const done = "console.log('done 2')"

// counted is code in which N stands for the size.
func counted(code string) func(int) string {
	return func(size int) string { return strings.ReplaceAll(code, "N", strconv.Itoa(size)) + "\n" }
}

// repeated fills a file of size lines with copies of some code, in which N stands for the copy's number.
func repeated(code string) func(int) string {
	return func(size int) string {
		var text strings.Builder
		for n := range size / (strings.Count(code, "\n") + 1) {
			text.WriteString(counted(code)(n))
		}
		return text.String() + done
	}
}

func queued(call string) func(int) string {
	return counted(`let left = N
const last = () => { if (--left === 0) ` + done + ` }
for (let i = 0; i < N; i++) ` + call)
}

var example = program{title: "The example", file: "example.js", headline: true, source: func(int) string {
	preset, _ := presets.Find("two-timers")
	return preset.Source
}}

var longFile = program{title: "5,000-line file", file: "long.js", headline: true, size: 5000, source: repeated(`function stepN(a) {
  if (a < 0) return a
  return Promise.resolve(a).then(x => x + 1)
}
stepN(N)`)}

// mainPrograms go through every command.
var mainPrograms = []program{
	example,
	{title: "Chain of 100,000 promises", file: "chain.js", headline: true, size: 100_000, source: counted(`let p = Promise.resolve(0)
for (let i = 0; i < N; i++) p = p.then(x => x + 1)
p.then(() => ` + done + `)`)},
	{title: "100,000 timers at once", file: "timers.js", headline: true, size: 100_000, source: queued("setTimeout(last, i % 10)")},
	{title: "100,000 console lines", file: "lines.js", headline: true, size: 100_000,
		source: counted("for (let i = 0; i < N; i++) console.log('line', i)")},
	longFile,
	{title: "Recursion 9,000 deep", file: "deep.js", size: 9000, source: counted(`function down(k) {
  if (k === 0) return 0
  return 1 + down(k - 1)
}
down(N)
` + done)},
	{title: "1,000 lines of TypeScript", file: "typed.ts", size: 1000, source: repeated(`interface ItemN { id: number }
async function loadN(item: ItemN): Promise<number> {
  return item.id as number
}
loadN({ id: N })`)},
}

var workerReplies = counted(`const { Worker } = require('worker_threads')
const echo = "const { parentPort } = require('worker_threads'); parentPort.on('message', (n) => parentPort.postMessage(n))"
const worker = new Worker(echo, { eval: true })
worker.on('message', (n) => n < N ? worker.postMessage(n + 1) : worker.terminate().then(() => ` + done + `))
worker.postMessage(0)`)

var webStream = counted(`let n = 0
new ReadableStream({ pull: (controller) => n++ <= N ? controller.enqueue(n) : controller.close() })
  .pipeThrough(new TransformStream()).pipeTo(new WritableStream()).then(() => ` + done + `)`)

// otherPrograms are only run and recorded.
var otherPrograms = append([]program{
	{title: "Requires `events`", file: "events.js", source: counted(`const emitter = new (require('events'))()
emitter.on('a', () => ` + done + `).emit('a')`)},
	{title: "Requires `fs`", file: "fs.js",
		source: counted("require('fs').readFile(__filename, () => " + done + ")")},
	{title: "Requires `stream`", file: "stream.js", headline: true,
		source: counted(`const { Readable, PassThrough, pipeline } = require('stream')
pipeline(Readable.from(['a', 'b']), new PassThrough().resume(), () => ` + done + `)`)},
	{title: "An HTML page", file: "page.html", headline: true, runtime: "browser", source: counted(`<button id="b">Go</button><script>
const button = document.querySelector('#b')
button.addEventListener('click', () => ` + done + `)
button.click()
</script>`)},
	{title: "A Worker's reply", file: "worker.js", headline: true, source: workerReplies},
	{title: "10,000 replies of a Worker", file: "replies.js", size: 10_000, source: workerReplies},
	{title: "A web stream", file: "web-stream.js", source: webStream},
	{title: "10,000 chunks of a web stream", file: "chunks.js", size: 10_000, source: webStream},
	{title: "An HTTP server and a `fetch` of it", file: "fetch.js", headline: true,
		source: counted(`const server = require('http').createServer((_, response) => response.end('done 2'))
server.listen(0, async () => {
  console.log(await (await fetch('http://127.0.0.1:' + server.address().port)).text())
  server.closeAllConnections()
  server.close()
})`)},
	{title: "100,000 awaits", file: "awaits.js", headline: true, size: 100_000, source: counted(`(async () => {
  for (let i = 0; i < N; i++) await i
  ` + done + `
})()`)},
	{title: "100,000 ticks", file: "ticks.js", size: 100_000, source: queued("process.nextTick(last)")},
	{title: "100,000 immediates", file: "immediates.js", size: 100_000, source: queued("setImmediate(last)")},
	{title: "100,000 browser messages", file: "messages.js", runtime: "browser", size: 100_000,
		source: counted(`const { port1, port2 } = new MessageChannel()
port1.onmessage = ({ data }) => { if (data === N) ` + done + ` }
for (let i = 1; i <= N; i++) port2.postMessage(i)`)},
	{title: "10,000 `once` listeners", file: "once.js", size: 10_000,
		source: counted(`const emitter = new (require('events'))().setMaxListeners(0)
for (let i = 0; i < N; i++) emitter.once('a', () => {})
emitter.emit('a')
` + done)},
	{title: "100,000 printed objects", file: "objects.js", size: 100_000,
		source: counted("for (let i = 0; i < N; i++) console.log({ id: i, name: 'item', tags: ['a', 'b'] })")},
	{title: "`Promise.all` over 100,000", file: "all.js", size: 100_000,
		source: counted("Promise.all(Array.from({ length: N }, async (_, i) => i)).then(() => " + done + ")")},
}, computingPrograms...)

// runsOnNode reports whether every version of Node can run the program as it is.
func (p program) runsOnNode() bool { return p.runtime == "" && strings.HasSuffix(p.file, ".js") }

// save writes the program at a size, and gives its path.
func (w workshop) save(p program, size int) (string, error) {
	path := w.path(p.file)
	return path, os.WriteFile(path, []byte(p.source(size)), 0o644)
}
