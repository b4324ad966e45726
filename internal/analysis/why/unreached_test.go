package why

import (
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/presets"
)

func TestWhyALineNeverRuns(t *testing.T) {
	const emitter = "const e = new (require('events'))()\n"
	for _, c := range []struct{ runtime, program, want string }{
		{"node", emitter + "e.emit('go')\ne.on('go', () => NEVER)", "added on line 3|emitted before that, on line 2"},
		{"node", emitter + "e.once('go', () => NEVER)", "“go” is never emitted"},
		{"node", emitter + "const f = () => NEVER\ne.on('go', f)\ne.off('go', f)\ne.emit('go')", "removed on line 4"},
		{"node", emitter + "new (require('events'))().emit('go')\ne.on('go', () => NEVER)", "never emitted on that object"},
		{"node", emitter + "const f = () => NEVER\ne.on('go', f)\nfor (let i = 0; i < 6000; i++) e.emit('e' + i)\ne.off('go', f)\ne.emit('go')",
			"cannot tell what became of “go”"},
		{"browser", "setTimeout(() => addEventListener('load', () => NEVER), 50)", "had emitted “load” before that"},
		{"browser", "setTimeout(() => document.addEventListener('DOMContentLoaded', () => NEVER), 50)", "had emitted “DOMContentLoaded”"},
		{"browser", "addEventListener('x', (e) => e.stopImmediatePropagation())\naddEventListener('x', () => NEVER)\n" +
			"dispatchEvent(new Event('x'))", "emitted on line 3, in the script, but something stops it"},
		{"node", "const limit = AbortSignal.timeout(50)\nlimit.onabort = () => NEVER",
			"“abort” is never emitted|AbortSignal.timeout on line 1), which would be due at 50 ms, but is unreferenced"},
		{"node", "const tube = new (require('stream').PassThrough)()\ntube.on('end', () => NEVER)\ntube.end('x')", "Nothing reads the stream"},
		{"node", "const tube = new (require('stream').PassThrough)()\ntube.on('end', () => NEVER).resume()", "“end” is never emitted"},
		{"node", "setTimeout(() => NEVER, 9).unref()", "unreferenced|Nothing keeps the run going"},
		{"browser", "const id = setTimeout(() => NEVER, 9)\nsetTimeout(() => clearTimeout(id))", "#1 is cancelled on line 2, in #2"},
		{"node", "setTimeout(() => NEVER, 9)\nprocess.exit()", "not due until 9 ms|Line 2 ends the process first"},
		{"node", "process.on('exit', () => {\n  0\n})\nprocess.exit(3)\nNEVER", "no further than line 4|Line 4 ends the process"},
		{"node", "setImmediate(() => NEVER)\nnull.x", "still in the check queue|uncaught error from line 2"},
		{"node", "const p = new Promise(() => {})\np.then(() => 1)\n.then(() => NEVER)", "#2 waits for the result of #1|“p” to settle, and that never"},
		{"node", "async function f() {\n  await new Promise(() => {})\n  NEVER\n}\nf()", "pauses on line 2|never happens"},
		{"node", "await new Promise(() => {})\nNEVER", "pauses on line 1|never happens"},
		{"node", "Promise.reject(1).then(() => NEVER).catch(() => {})", "is rejected, so #1 skips"},
		{"node", "Promise.resolve().then(() => {}).catch(() => NEVER)", "is fulfilled"},
		{"node", "async function f() {\n  await Promise.reject(1)\n  NEVER\n}\nf().catch(() => {})", "no further than line 2"},
		{"node", "function f() { NEVER }", "It is in f(), and nothing calls that"},
		{"node", "[].map(() => NEVER)", "the function on line 1, and nothing calls that"},
		{"node", "const f = () => NEVER\nif (0) f()", "which line 2 would use|condition on line 2 is never true"},
		{"node", "function f() { g(); NEVER }\nfunction g() { f() }", "It is in f()|It is in g()"},
		{"node", "if (1) {\n  0\n} else {\n  setTimeout(() => NEVER)\n}", "line 4 would make|condition on line 1 is never false"},
		{"node", "if (0) 1\nelse if (0) NEVER", "condition on line 2 is never true"},
		{"node", "for (const x of []) NEVER", "The loop on line 1 makes no turn"},
		{"node", "switch (1) {\n  case 1: break\n  case 2: NEVER\n}", "The switch on line 1"},
		{"node", "switch (3) {\n  case 2: NEVER\n  case 3: 0\n}", "The switch on line 1"},
		{"node", "try { 0 } catch { NEVER }", "No error reaches the catch on line 1"},
		{"node", "function f() {\n  if (1) return\n  NEVER\n}\nf()", "The return on line 2 leaves first"},
		{"node", "function* g() {\n  yield 1\n  NEVER\n}\ng().next()", "nothing asks it for more"},
		{"node", "process.on('exit', () => setTimeout(() => NEVER))", "scheduled by an exit listener"},
		{"browser", "<script>0</script><script type=text/template>NEVER</script>", "never gets to the script"},
		{"browser", "<p>é</p><script>0</script>\n<script>if (0) NEVER</script>", "condition on line 2 is never true"},
	} {
		t.Run(c.want, func(t *testing.T) {
			name := "main.js"
			if strings.HasPrefix(c.program, "<") {
				name = "main.html"
			}
			program := strings.Replace(c.program, "NEVER", "console.log('never')", 1)
			answer, found := OfUnprinted(tracetest.Trace(t, tracetest.Named(t, c.runtime, name, program)), "never")
			if !found || !answer.Never {
				t.Fatalf("no answer: %+v", answer)
			}
			expect(t, answer.Chain, strings.Split(c.want, "|")...)
		})
	}
}

func TestEveryLineOfEveryPresetHasAnAnswer(t *testing.T) {
	for _, preset := range presets.All() {
		trace := tracetest.Record(t, preset.Runtimes[0], preset.Name)
		ran := map[int32]bool{}
		for i := range trace.Len() {
			if step := trace.Step(i); step.Kind == model.KindStatement {
				ran[step.At.Line] = true
			}
		}
		for line := range int32(strings.Count(preset.Source, "\n") + 1) {
			if answer := OfSource(trace, 0, line, model.Never); ran[line] && len(answer.Chain) == 0 {
				t.Errorf("%s: line %d runs, and has no answer", preset.Name, line)
			} else if answer.Never && !strings.Contains("async-generator catch-skips keep-alive throw-in-callback deno-abort-timeout", preset.Name) {
				t.Errorf("%s: line %d is said not to run: %+v", preset.Name, line, answer.Chain)
			}
		}
	}
}

func TestTheListenerThatPrintedIsTheOneNamed(t *testing.T) {
	const page = "<button id=save>save</button><script>\nsave.addEventListener('mousedown', () => console.log('pressed'))\n" +
		"save.addEventListener('click', () => console.log('clicked'))\n// click: #save\n</script>"
	trace := tracetest.Trace(t, tracetest.Named(t, "browser", "page.html", page))
	expect(t, OfLine(trace, 0).Chain, "listener was added on line 2")
	expect(t, OfLine(trace, 1).Chain, "listener was added on line 3")

	_, answer := ask(t, "node", "process.on('exit', () => {})\nsetTimeout(() => process.on('exit', () => console.log('done')))", "done")
	expect(t, answer.Chain, "listener was added on line 2, in #1", "from setTimeout on line 2")
}

func TestATickInAModuleWaitsForItsPromises(t *testing.T) {
	for _, runtime := range []string{"node", "node10", "deno"} {
		_, answer := ask(t, runtime, "next-tick-in-module", "tick")
		expect(t, answer.Chain, "An ES module runs as a microtask, so its ticks wait")
	}
}

func TestCausesNameTheirFile(t *testing.T) {
	folder := tracetest.Folder(t, map[string]string{
		"main.js": "require('./db.js')(() => console.log('done'))",
		"db.js":   "module.exports = (then) => {\n  setTimeout(() => Promise.resolve().then(() => Promise.resolve()).then(then))\n  if (!then) 0\n}",
	})
	t.Chdir(folder)
	trace := tracetest.Trace(t, tracetest.Open(t, "node", "main.js"))
	expect(t, OfLine(trace, 0).Chain, "returned by the callback on line 2 of db.js", "setTimeout on line 2 of db.js")
	expect(t, OfSource(trace, 1, 3, model.Never).Chain, "condition on line 3 of db.js")
}

func TestAnErrorEventWithNoListenerSaysWhereItWasEmitted(t *testing.T) {
	for program, want := range map[string]string{
		"const e = new (require('events'))()\nconst error = new Error('x')\ne.emit('error', error)": "emitted on line 3",
		"0\nrequire('fs').createReadStream('missing')":                                              "emitted for what line 2 began",
	} {
		_, said, _ := tracetest.Run(t, tracetest.Input(t, "node", program))
		if !strings.Contains(said, want) {
			t.Errorf("the hint is %q, and lacks %q", said, want)
		}
	}
}
