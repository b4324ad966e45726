package scheduler_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

// marksRun lists the callbacks in the order that they start.
func marksRun(trace *model.Trace) (run []string) {
	for step, _, more := trace.NextStart(0); more; step, _, more = trace.NextStart(step) {
		task := trace.Task(trace.Step(step).Task)
		run = append(run, fmt.Sprintf("#%d %s", task.Mark, words.Gist(trace, task.Label)))
	}
	return run
}

func pausedAt(trace *model.Trace, step int) (paused []string) {
	for _, entry := range trace.Queue(step, model.Paused, everything).Head {
		paused = append(paused, fmt.Sprintf("#%d %s", entry.Mark, words.WaitsFor(trace, entry, nil)))
	}
	return paused
}

func TestOneCallbackKeepsOneMark(t *testing.T) {
	wantEqual(t, marksRun(tracetest.Record(t, "node", `let rounds = 0
const id = setInterval(function beat() { if (++rounds === 2) clearInterval(id) }, 5)
async function twice() { await 1; await 2 }
twice(); twice()`)), []string{"#2 twice", "#3 twice", "#2 twice", "#3 twice", "#1 beat", "#1 beat"})
}

func TestAnOutcomeThatSkipsACallbackSaysSo(t *testing.T) {
	wantEqual(t, marksRun(tracetest.Record(t, "node", `new Promise((_, reject) => setTimeout(reject))
  .then(() => console.log('a'))
  .then(function good() {}, function bad() {})`)), []string{"#1 reject", "#2 skips log('a')", "#3 bad"})
}

func TestPausedThingsSayWhatTheyWaitFor(t *testing.T) {
	for _, runtime := range []string{"node", "node10", "bun", "browser"} {
		trace := tracetest.Record(t, runtime, `const later = new Promise((resolve) => setTimeout(resolve))
later.then(() => {}).finally(() => {})
async function wait(what) { const all = [1, await what.promise, 2] }
async function stuck() { await new Promise(() => {}) }
wait({ promise: later })
stuck()
console.log('end')`)
		var got []string
		for _, entry := range pausedAt(trace, trace.Line(0, trace.Len()-1).Step) {
			_, waits, _ := strings.Cut(entry, " ") // Node 10's hidden microtasks take marks too
			got = append(got, waits)
		}
		if want := []string{"for “later”", "for #2", "for what.promise"}; runtime == "node10" {
			wantEqual(t, got[:3], want)
		} else {
			wantEqual(t, got, append(want, "never settles"))
		}
		if left := pausedAt(trace, trace.Len()-1); len(left) != 1 || !strings.HasSuffix(left[0], "never settles") {
			t.Errorf("%s leaves %q", runtime, left)
		}
	}
}

func TestOnlyWhatCanNeverRunIsLeftPaused(t *testing.T) {
	for code, left := range map[string]int{
		// The collector frees these cycles while the loop is still making them.
		"for (let i = 0; i < 3000; i++) (async () => { const o = { big: Array(99).fill(i) }; await new Promise((r) => { o.r = r; o.o = o }) })()": 3000,
		"class P extends Promise { constructor(f) { super((r, j) => f((v) => r(v), j)) } }\nnew P((r) => setTimeout(r)).then(() => {})":           0,
		"async function* g() { await null; yield 1; yield 2 }\nconst it = g()\nit.next(); it.next(); it.return(); it.next()":                      0,
		"async function down() { await down() }\ndown().catch(() => {})":                                                                          0,
		"export {}\nif (false) await 0":          0,
		"export {}\nawait new Promise(() => {})": 1,
	} {
		trace := tracetest.Record(t, "node", code)
		end, _ := trace.End()
		paused := trace.Queue(trace.Len()-1, model.Paused, everything)
		waits := slices.ContainsFunc(paused.Head, func(e model.Entry) bool { return !e.Stranded })
		if end.Reason.CutShort() || paused.Len != left || waits {
			t.Errorf("%s: %d are left, and it ends with %+v", code, paused.Len, end)
		}
	}
}

func TestGistsComeFromTheCode(t *testing.T) {
	trace := tracetest.Trace(t, tracetest.Named(t, "node", "main.ts", `setImmediate(() => console.log('console.log; x'), 1)
setImmediate(async function (n: number): Promise<void> { // why
  console.log(
    '你好', /* what */ 2
  )
  n++
})
setImmediate((x?: string) => { return [x, 'a very long string that goes on and on and on'] })
setImmediate(() => {})`))
	wantEqual(t, marksRun(trace), []string{
		"#1 log('console.log; x')", "#2 log('你好', 2)…", "#3 [x, 'a very long string that goes on an…", "#4 {}",
	})
}

func TestEmptyPhasesArePassed(t *testing.T) {
	trace := tracetest.Record(t, "node", "setTimeout(() => {}, 50)")
	start, _, _ := trace.NextStart(0)
	if got := fmt.Sprintf("%v", trace.Passed(start-1)); got != "[check close]" {
		t.Errorf("the loop passes %s on its way from poll to timers", got)
	}
}

func TestALineKnowsItsMarks(t *testing.T) {
	trace := tracetest.Record(t, "node", "setImmediate(() => {})\nfor (let i = 0; i < 4; i++) setImmediate(() => console.log(i))")
	last := trace.Len() - 1
	early, _ := trace.MarksOn(0, 2, 1, 2)
	latest, count := trace.MarksOn(0, 2, last, 2)
	if got := fmt.Sprint(early, latest, count, trace.Task(trace.Line(1, last).Task).Mark); got != "[] [4 5] 4 3" {
		t.Errorf("got %s", got)
	}
}
