package why

import (
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/presets"
)

func ask(t *testing.T, runtime, program, text string) (*model.Trace, Answer) {
	t.Helper()
	trace := tracetest.Record(t, runtime, program)
	n, found := FindLine(trace, text)
	if !found {
		t.Fatalf("%q is not printed", text)
	}
	return trace, OfLine(trace, n)
}

// expect checks that each part is in some link, in order.
func expect(t *testing.T, links []Link, parts ...string) {
	t.Helper()
	rest := parts
	for _, link := range links {
		if len(rest) > 0 && strings.Contains(words.Of(link.Fact), rest[0]) {
			rest = rest[1:]
		}
	}
	if len(rest) > 0 {
		t.Errorf("no %q in %+v", rest[0], links)
	}
}

func TestChainLeadsBackToTheScript(t *testing.T) {
	trace, answer := ask(t, "node10", "two-timers", "promise1")
	expect(t, answer.Chain, "Printed on line 3, in #3", "#3 (from .then on line 3) started", "promise had settled, on line 3, in #1",
		"on line 1, in the script, to be due at 1 ms", "script started")
	expect(t, answer.Behind, "the rest of #1 (from setTimeout on line 1)", "#2 (from setTimeout on line 5)")
	for i, link := range answer.Chain[1:] {
		if link.Step > answer.Chain[i].Step {
			t.Errorf("%+v is later than its effect", link)
		}
	}
	if text := words.Describe(trace, answer.Chain[0].Step, nil); !strings.Contains(text, "promise1") {
		t.Errorf("the first link is at %q", text)
	}
}

func TestPromiseCallbackIsCausedByWhatSettledIt(t *testing.T) {
	_, answer := ask(t, "node", "let go\nnew Promise((r) => (go = r)).then(() => console.log('done'))\nsetImmediate(() => go())", "done")
	expect(t, answer.Chain, "settled, on line 3, in #2", "script started")
}

func TestIndirectWorkLeadsBackToTheScript(t *testing.T) {
	for runtime, program := range map[string]string{
		"node":    "let n = 0\nconst id = setInterval(() => { if (++n == 3) console.log('done'), clearInterval(id) }, 5)",
		"node24":  "require('fs').readFile(__filename, () => console.log('done'))",
		"browser": "let n = 0\nconst id = setInterval(() => { if (++n == 3) fetch('/a').then(() => console.log('done')), clearInterval(id) }, 5)",
	} {
		if _, answer := ask(t, runtime, program, "done"); answer.Chain[len(answer.Chain)-1].Step != 0 {
			t.Errorf("%s: the chain stops early: %+v", runtime, answer.Chain)
		}
	}
}

func TestWorkThatTheRuntimeStartsLeadsBackToWhatPromptedIt(t *testing.T) {
	const done = "() => console.log('done')"
	for _, c := range []struct{ runtime, program, want string }{
		{"node", "process.on('exit', " + done + ")\nsetTimeout(() => {})", "listener was added on line 1, in the script"},
		{"node", "process.on('unhandledRejection', " + done + ")\nPromise.reject(1)\nqueueMicrotask(() => 0)",
			"rejected on line 2, in the script"},
		{"node", "process.on('uncaughtException', " + done + ")\nsetTimeout(() => { throw 1 })", "thrown on line 2, in #1"},
		{"browser", "onerror = " + done + "\nsetTimeout(() => { throw 1 })", "thrown on line 2, in #1"},
		{"browser", "onunhandledrejection = " + done + "\nPromise.reject(1)", "rejected on line 2, in the script"},
		{"firefox", "onload = " + done, "listener was added on line 1, in the script"},
		{"browser", "document.body.onclick = " + done + "\n// click: body", "listener was added on line 1, in the script"},
	} {
		_, answer := ask(t, c.runtime, c.program, "done")
		expect(t, answer.Chain, c.want, "script started")
	}
}

func TestLibraryWorkIsNamedByItsModuleAndFolded(t *testing.T) {
	_, answer := ask(t, "node", "require('fs').createReadStream(__filename).resume().on('close', () => console.log('done'))", "done")
	expect(t, answer.Chain, "(inside stream, for line 1)", "callbacks inside the runtime", "on line 1, in the script")
	if len(answer.Chain) > 8 {
		t.Errorf("the chain is long: %+v", answer.Chain)
	}
}

func TestLongAnswersAreCut(t *testing.T) {
	_, answer := ask(t, "node", `setImmediate(() => console.log('late'))
let p = Promise.resolve()
for (let i = 0; i < 1000; i++) p = p.then(() => {})`, "late")
	expect(t, answer.Behind, "the rest of the script", "… and 993 more")

	_, answer = ask(t, "node", "let n = 0\nconst again = () => (++n > 1000 ? console.log('done') : queueMicrotask(again))\nagain()", "done")
	expect(t, answer.Chain, "… 993 more callbacks", "script started")
}

func TestEntryThatNeverRuns(t *testing.T) {
	trace := tracetest.Record(t, "node", "setTimeout(() => {}, 99).unref()")
	entry := trace.Queue(1, model.Waiting, 1).Head[0]
	expect(t, OfTask(trace, entry.ID, 1).Chain, "never runs", "to be due at 99 ms")
}

func BenchmarkLongChain(b *testing.B) {
	trace := tracetest.Record(b, "node",
		"let p = Promise.resolve()\nfor (let i = 0; i < 1e5; i++) p = p.then(() => {})\np.then(() => console.log('end'))")
	for b.Loop() {
		OfLine(trace, 0)
	}
}

func TestEveryPresetsLinesLeadBackToTheFirstStep(t *testing.T) {
	for _, preset := range presets.All() {
		for _, runtime := range preset.Runtimes {
			trace := tracetest.Record(t, runtime, preset.Name)
			for n, line := range trace.Lines(model.Stdout, 0) {
				if chain := OfLine(trace, n).Chain; chain[len(chain)-1].Step != 0 {
					t.Errorf("%s on %s: %q stops at %+v", preset.Name, runtime, line.Text, chain[len(chain)-1])
				}
			}
		}
	}
}
