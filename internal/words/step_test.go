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
		{"browser", "return-a-promise", "#7 calls then on the promise returned by the callback on line 2."},
		{"browser", "return-a-promise", "#8 passes on the result of the promise returned by the callback on line 2."},
		{"browser", "return-await", "calls then on the promise returned by the async function on line 2."},
		{"browser", "thenable", "#1 calls then on what line 7 resolved a promise with."},
		{"browser", "all-and-race", "#5 gives one result to the Promise.all on line 7."},
		{"node", "await-ticks", "#1 calls then on the thenable awaited on line 2."},
		{"node10", "interview-puzzle", "#2 wraps the promise awaited on line 6 in a new one."},
		{"node", "bun-finally", "restores the result from before the finally on line 2."},
		{"node", "bun-finally", "calls then on the promise made by the finally on line 2."},
		{"node", "async-generator", "pages() pauses at the hidden await of the yield on line 3."},
		{"node", "async-generator", "read() pauses at the hidden await for an item of the loop on line 10."},
		{"node", "async-generator", "read() pauses at the hidden await that closes the loop on line 10."},
		{"node", "for await (const a of [[1]]) {\n  for await (const b of a) b\n}", "an item of the loop on line 1."},
		{"node", "for await (const a of [[1]]) {\n  for await (const b of a) b\n}", "an item of the loop on line 2."},
		{"node", "emit-is-synchronous", "Line 4 emits “ready”, which has no listener."},
		{"node", "0\nprocess.exit()", "Line 2 ends the process at once."},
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

func TestATaskThatEmitsAnEventIsShownAsItsListener(t *testing.T) {
	const server = "const s = require('net').createServer((c) => c.end()).listen(0, () => {\n" +
		"  require('net').connect(s.address().port).resume().on('close', () => s.close())\n})"
	for _, c := range []struct{ runtime, program, want string }{
		{"node", "every-queue", "log('close')"},
		{"node", "message-task", "log('message', event.data)…"},
		{"browser", "message-task", "log('message', event.data)…"},
		{"node", server, "c.end()"},
		{"node", server, "s.close()"},
	} {
		trace := tracetest.Record(t, c.runtime, c.program)
		var gists []string
		for id := range model.TaskID(trace.TaskCount()) {
			gists = append(gists, words.Gist(trace, trace.Task(id+1).Label))
		}
		if !slices.Contains(gists, c.want) {
			t.Errorf("no task is %q: %q", c.want, gists)
		}
	}
}

func TestASkippedThenDoesNotStayPaused(t *testing.T) {
	trace := tracetest.Record(t, "browser", "catch-skips")
	if left := trace.Queue(trace.Len()-1, model.Paused, 1); left.Len > 0 {
		t.Errorf("%+v is left", left.Head[0])
	}
}
