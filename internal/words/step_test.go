package words_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/presets"
	"github.com/evtui/evtui/scheduler"
)

func told(trace *model.Trace, i int) string {
	e := words.Explain(trace, i, nil)
	return strings.TrimSpace(e.What.Text + " " + e.Reason.Text)
}

func TestStepsSayWhatHappenedAndWhy(t *testing.T) {
	for _, c := range []struct{ runtime, program, want string }{
		{"node", "queueMicrotask(() => {})\nprocess.nextTick(() => {})",
			"#2 goes before #1: the nextTick queue is emptied before the microtask queue."},
		{"node", "next-tick", "5 ms. #2 runs. #2 goes before #1"},
		{"node", "next-tick-in-module", "an ES module runs as a microtask"},
		{"browser", "task-priorities", "#4 goes before #3, which has a lower priority."},
		{"browser", "sync-callbacks", "Line 7 puts callback #1"},
		{"node", "throw-in-callback", "Nothing catches the error from line 6"},
		{"node10", "interview-puzzle", "outer() pauses at the await on line 6."},
		{"node", "await-ticks", "wait() pauses at the await on line 2. The rest of its code, #2, waits"},
		{"browser", "two-timers", "#3 goes before #2: microtasks run before the next macrotask, and #2 is a timer."},
		{"node10", "two-timers", "#2 goes before #3: Node 10 runs the whole batch of macrotasks before any microtask."},
		{"node", "setTimeout(() => {}, 50)", "passes check and close, which are empty, and enters the timers phase."},
		{"node", "console.log(1)\nconsole.log(2)", "first console output took the clock to 5 ms."},
		{"node", "new Promise(() => {}).then(() => {})", "#1 never runs"},
		{"node10", "async function f() { await g() }\nasync function g() {}\nf()", "f() pauses at the await on line 1."},
	} {
		trace := tracetest.Record(t, c.runtime, c.program)
		var all []string
		for i := range trace.Len() {
			all = append(all, told(trace, i))
		}
		if !slices.ContainsFunc(all, func(s string) bool { return strings.Contains(s, c.want) }) {
			t.Errorf("no step says %q:\n%s", c.want, strings.Join(all, "\n"))
		}
	}
}

func TestEveryPresetsStepsFitTwoLinesAndTellOfTheClock(t *testing.T) {
	const room = 2*78 - 6 // wrapping wastes a little
	for _, preset := range presets.All() {
		for _, runtime := range scheduler.Runtimes() {
			trace, cited := tracetest.Record(t, runtime.Name, preset.Name), map[model.Rule]bool{}
			for i := range min(trace.Len(), 300) {
				step, e, text := trace.Step(i), words.Explain(trace, i, nil), told(trace, i)
				now, before := words.Of(model.Duration(step.Time)), words.Of(model.Duration(trace.Step(max(0, i-1)).Time))
				switch {
				case utf8.RuneCountInString(text) > room && step.Detail.IsZero():
					t.Errorf("%s on %s is too long: %s", preset.Name, runtime.Name, text)
				case now != before && !strings.Contains(text, now):
					t.Errorf("%s on %s jumps to %s: %s", preset.Name, runtime.Name, now, text)
				case e.FirstUse == cited[step.Rule] || e.Rule.Text == "":
					t.Errorf("%s on %s, step %d: %+v", preset.Name, runtime.Name, i, e)
				}
				cited[step.Rule] = true
			}
		}
	}
}

func BenchmarkStep(b *testing.B) {
	trace := tracetest.Record(b, "node", "let p = Promise.resolve()\nfor (let i = 0; i < 2.5e5; i++) p = p.then((x) => x)")
	run := func(name string, say func(i int)) {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i = (i + 7919) % trace.Len() {
				say(i)
			}
		})
	}
	run("describe", func(i int) { words.Describe(trace, i, nil) })
	run("explain", func(i int) { words.Explain(trace, i, nil) })
}
