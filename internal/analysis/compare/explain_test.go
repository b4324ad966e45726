package compare

import (
	"regexp"
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/analysis/orders"
	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/presets"
	"github.com/evtui/evtui/scheduler"
)

func TestSentenceNamesTheCause(t *testing.T) {
	const silentTimers = `const seen = []
setTimeout(() => Promise.resolve().then(() => seen.push(1)))
setTimeout(() => seen.push(2))
setTimeout(() => console.log(seen), 50)`
	const distantEffects = `setTimeout(() => Promise.resolve().then(() => setImmediate(() => console.log('a'))))
setTimeout(() => setImmediate(() => console.log('b')))`
	const stream = "const { Readable, Writable } = require('stream')\n"
	const slowRead = `setImmediate(() => setImmediate(() => note('immediate')))
require('fs').readFile(__filename, () => note('read')); for (const end = Date.now() + 5; Date.now() < end; );
`
	for _, c := range []struct{ a, b, program, want string }{
		{"browser", "node10", "two-timers", `runs #\d+ \(from .then on line 3\) before #\d+ \(from setTimeout on line 5\).*after each task.*Node 10 runs #\d+ \(from setTimeout on line 5\) before #\d+ \(from .then on line 3\), which waits.*every due timer`},
		{"node", "node10", "await-ticks", `in 1 microtask.*Node 10 needs 3 microtasks`},
		{"node", "node10", silentTimers, `Node 26 runs #\d+ \(from .then on line 2\) before #\d+ \(from setTimeout on line 3\)`},
		{"node", "node10", distantEffects, `Node 26 runs #\d+ \(from .then on line 1\) before #\d+ \(from setTimeout on line 2\)`},
		{"node", "node24", slowRead + "const note = console.log",
			`Node 24 runs #\d+ \(from setImmediate on line 1\) before #\d+ \(from readFile on line 2\), which takes 4 trips`},
		{"node", "node24", slowRead +
			"const seen = [], note = (s) => seen.push(s)\nprocess.on('exit', () => console.log(seen))", `takes 4 trips`},
		{"browser", "firefox", "timer-clamp", `Firefox.* before #\d+ \(from setTimeout on line \d+\), which is not due until.*4 ms`},
		{"node", "node10", stream + "Readable.from([1]).on('data', console.log)\nprocess.nextTick(console.log, 2)",
			`inside stream.*takes other steps`},
		{"node", "node10", stream + "new Writable({ write: (x, e, done) => done() }).on('finish', () => console.log(1))\n.end('a', () => console.log(2))", `within one task`},
		{"node", "node10", "Promise.reject(Error('x'))\nsetImmediate(console.log, 1)",
			`crashes without running #1 .log, from setImmediate.*rejected and nothing handles it.*carries on`},
		{"node", "node10", "Promise.reject(Error('x'))", `crashes, with exit code 1.*rejected and nothing handles it.*only reports the error`},
		{"node", "browser", "process.nextTick(console.log, 1)", `fails with ReferenceError: process is not defined`},
		{"node", "browser", "console.log(typeof window)", `prints “undefined”.*prints “object”.*a value that differs`},
		{"node", "browser", "if (typeof process == 'object') process.exitCode = 3", `exits with code 3.*exits with code 0`},
		{"node", "browser", "setTimeout(() => console.log(1), 99).unref?.()",
			`Node 26 ends without running #\d+ \(from setTimeout on line 1\), which does not keep it alive.*stays alive for`},
		{"node", "deno", "deno-abort-timeout", `Deno \S+ stays alive for #1 .from AbortSignal.timeout`},
		{"node", "deno", "deno-tick-after-io", `Deno \S+ runs #\d+ \(from .then on line 3\) before #\d+ \(from nextTick on line 4\).*I/O callbacks are microtasks`},
		{"node", "bun", "overdue-timer-or-immediate", `Bun \S+ runs #\d+ \(from setImmediate on line 2\) before #\d+ \(from setTimeout on line 1\), which is already due`},
	} {
		d, found := recordPair(t, c.a, c.b, c.program).Difference()
		if !found || !regexp.MustCompile(c.want).MatchString(words.Of(d.Both())) {
			t.Errorf("%s:\ngot  %s\nwant %s", c.program, words.Of(d.Both()), c.want)
		}
	}
}

func TestEveryComparingPresetHasARuleOnEachSide(t *testing.T) {
	for _, preset := range presets.All() {
		if len(preset.Runtimes) < 2 {
			continue
		}
		p := recordPair(t, preset.Runtimes[0], preset.Runtimes[1], preset.Name)
		d, found := p.Difference()
		if !found {
			continue
		}
		for i, fact := range d.Facts {
			reason := words.Of(fact)
			short := words.Of(d.Short[i])
			if short == "" || len([]rune(short)) > 76 {
				t.Errorf("%s: %q is not one line", preset.Name, short)
			}
			rule := words.Of(p.traces[i].Step(d.Parts[i]).Rule)
			if !strings.Contains(reason, rule) && !regexp.MustCompile(" needs | fails | stays alive ").MatchString(words.Of(d.Both())) {
				t.Errorf("%s: %q does not give the rule at step %d", preset.Name, reason, d.Parts[i])
			}
		}
	}
}

func TestTwoOrdersOfOneRuntimeNameTheRace(t *testing.T) {
	in := tracetest.Input(t, "node10", "two-timers")
	result, _ := orders.Search(t.Context(), in, orders.Budget{})
	in.Choices = result.Orders[1].Choices
	other, _ := scheduler.Record(t.Context(), in)
	d, _ := NewPair(tracetest.Record(t, "node10", "two-timers"), other).Difference()
	if d.Line != 1 || !strings.HasPrefix(words.Of(d.Facts[1]), "The second run") || !strings.Contains(words.Of(d.Facts[1]), words.Of(result.Orders[1].Cause)) {
		t.Errorf("got %+v", d)
	}
}

func TestAFailingOrderPartsWhereTheSlowOperationIsPassed(t *testing.T) {
	for name, c := range map[string]struct{ order, slow string }{
		"lost-update": {"d1.30ms", "writeFile"}, "close-before-write": {"d0.21ms", "write"}, "late-listener": {"d0.21ms", "mkdir"},
	} {
		in := tracetest.Open(t, "node", "../../../testdata/flaky/"+name+".racy.js")
		usual := tracetest.Trace(t, in)
		in.Choices, _ = orders.Parse(c.order)
		failing := tracetest.Trace(t, in)
		d, _ := NewPair(failing, usual).Difference()
		timer, slow := failing.Task(failing.Step(d.Parts[0]).Task), usual.Task(usual.Step(d.Parts[1]).Task)
		if there := failing.Task(slow.ID); !timer.IsTimer() || slow.Name != c.slow || there.Label != slow.Label || there.Started < timer.Started {
			t.Errorf("%s parts at %s and %s: %s", name, timer.Name, slow.Name, words.Of(d.Both()))
		}
	}
}

func TestVerdict(t *testing.T) {
	result := func(complete bool, outputs ...string) (r orders.Result) {
		for _, output := range outputs {
			r.Orders = append(r.Orders, orders.Order{Stdout: strings.Fields(output)})
		}
		r.Complete = complete
		return r
	}
	stopped := result(false, "a")
	stopped.Orders[0].End = model.End{Reason: model.OverLimit, Code: model.ExitNeverEnds}
	for _, c := range []struct {
		a, b orders.Result
		want string
	}{
		{result(true, "a b"), result(true, "a b"), "always the same"},
		{result(true, "a b"), result(true, "a b", "b a"), "can differ"},
		{result(true, "a b"), result(true, "b a", "a b"), "can differ"},
		{result(true, "a b"), result(true, "b a"), "always differs"},
		{result(true, "a b"), result(false, "b a"), "differs so far"},
		{result(true, "a b"), stopped, "the same so far"},
	} {
		if got := words.Of(Judge(c.a, c.b).Fact()); got != c.want {
			t.Errorf("%v against %v: got %q, want %q", c.a.Orders, c.b.Orders, got, c.want)
		}
	}
}
