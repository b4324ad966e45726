package diagnose

import (
	"regexp"
	"slices"
	"testing"

	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/internal/words"
)

func TestTroubleIsNamedAtItsStep(t *testing.T) {
	for _, c := range []struct {
		runtime, program string
		kind             Kind
		want             string
	}{
		{"browser", "microtask-starvation", Starvation, `again, from \S+ on line 3\) has run 19 times .*#\d+ \(from setTimeout on line 5\) is kept waiting`},
		{"node", "let n = 0\nconst tick = () => ++n < 50 && process.nextTick(tick)\ntick()\nPromise.resolve().then(() => {})", Starvation, `nextTick queue.*then on line 4\) is kept waiting`},
		{"browser", "run-to-completion", LongTask, `The script has held the thread for (49|50) ms: #\d+ \(from setTimeout on line 2\) is (39|40) ms late`},
		{"browser", "run-to-completion", LateTimer, `runs (39|40) ms late: it was due at 10 ms, but the script held`},
		{"node", "setImmediate(function work() { for (let i = 0; i < 1e9; i++); })", LongTask,
			`work, from setImmediate on line 1\) has held the thread for (499|500) ms`},
		{"node", "keep-alive", NeverSettles, `line 3`},
		{"node", "keep-alive", KeepsAlive, `^#\d+ \(from setTimeout on line 1\) keeps the process alive`},
		{"node", "setInterval(() => {}, 1000)", KeepsAlive, `^#\d+ \(from setInterval on line 1\) keeps the process alive`},
	} {
		trace := tracetest.Record(t, c.runtime, c.program)
		notes, want := All(trace), regexp.MustCompile(c.want)
		at := slices.IndexFunc(notes, func(n Note) bool { return n.Kind == c.kind && want.MatchString(words.Of(n.Fact)) })
		if at < 0 {
			t.Errorf("%s: no %s like %q in %+v", c.program, c.kind, c.want, notes)
		} else if !slices.ContainsFunc(At(trace, notes[at].Step), func(n Note) bool { return words.Of(n.Fact) == words.Of(notes[at].Fact) }) {
			t.Errorf("%s: %+v does not show at its step", c.program, notes[at])
		}
		if len(notes) > 4 {
			t.Errorf("%s: %d notes", c.program, len(notes))
		}
	}
}

func TestHealthyProgramsHaveNoTrouble(t *testing.T) {
	for _, program := range []string{"two-timers", "await-ticks", "(async () => { for (let i = 0; i < 50; i++) await i })()",
		"setTimeout(() => {}, 1000)\n;(async () => { for (let i = 0; i < 50; i++) await i })()"} {
		for _, runtime := range []string{"browser", "node"} {
			trace := tracetest.Record(t, runtime, program)
			for step := range trace.Len() {
				if notes := At(trace, step); slices.ContainsFunc(notes, func(n Note) bool { return n.Kind != KeepsAlive }) {
					t.Errorf("%s on %s: %+v", program, runtime, notes)
				}
			}
		}
	}
}

func BenchmarkKeyPress(b *testing.B) {
	trace := tracetest.Record(b, "node", `for (let i = 0; i < 1e5; i++) setTimeout(() => {}, i % 500)
let n = 0
const again = () => ++n < 3e5 && queueMicrotask(again)
again()`)
	step := 0
	for b.Loop() {
		step = (step + 7919) % trace.Len()
		At(trace, step)
	}
}

func TestABusyProgramIsNotSaidToWaitForItsTimer(t *testing.T) {
	for loop, want := range map[string]Kind{
		"for (let i = 0; i < 2e6; i++);\nfor (;;) console.log(1)": LongTask,
		"(function f() { queueMicrotask(f) })()":                  Starvation,
	} {
		in := tracetest.Input(t, "node", "setTimeout(() => {}, 99);\n"+loop)
		in.Limits.Lines, in.Limits.Callbacks = 5, 1000
		if notes := All(tracetest.Trace(t, in)); len(notes) != 1 || notes[0].Kind != want {
			t.Errorf("%s: %+v", loop, notes)
		}
	}
}
