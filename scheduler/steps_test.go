package scheduler_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

func sentences(trace *model.Trace, keep func(model.Step) bool) (all []string) {
	for i := range trace.Len() {
		if keep(trace.Step(i)) {
			all = append(all, words.Describe(trace, i, nil))
		}
	}
	return all
}

func ofKind(kind model.Kind) func(model.Step) bool {
	return func(step model.Step) bool { return step.Kind == kind }
}

func wantEqual(t *testing.T, got, want []string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestThenIsQueuedWhenItsPromiseSettles(t *testing.T) {
	trace := tracetest.Trace(t, pastedInput(t, "node", `let settle
new Promise((resolve) => { settle = resolve })
  .then(function done() {})
settle()`))
	wantEqual(t, sentences(trace, ofKind(model.KindStatement)), []string{
		"Line 1 runs.", "Line 2 runs.", "Line 2 runs.", "Line 4 settles #1's promise, so #1 joins the microtask queue.",
	})
}

func TestHiddenJobsAreNamed(t *testing.T) {
	trace := tracetest.Trace(t, pastedInput(t, "node", `async function outer() {
  await null
  return Promise.resolve(1)
}
outer()
  .catch(() => {})
  .finally(() => {})`))
	var names []string
	for step, _, more := trace.NextStart(0); more; step, _, more = trace.NextStart(step) {
		names = append(names, words.Of(words.Name(trace.Task(trace.Step(step).Task))))
	}
	wantEqual(t, names[:5], []string{
		"#1 (outer, after its await on line 2)",
		"#4 (a hidden microtask that calls then on the promise returned by the async function on line 3)",
		"#5 (a hidden microtask that passes on the result of the promise returned by the async function on line 3)",
		"#2 (which skips the .catch on line 6)", "#3 (from .finally on line 7)",
	})
}

func TestAFinallyThatRejectsShowsNoThenOfItsOwn(t *testing.T) {
	trace := tracetest.Trace(t, pastedInput(t, "node", "Promise.resolve().finally(() => Promise.reject(1)).catch(() => {})"))
	got := sentences(trace, ofKind(model.KindStart))
	wantEqual(t, got[2:3], []string{"Hidden microtask #3 passes on the error from the finally on line 1."})
}

func TestAnEffectAfterACallBelongsToTheCaller(t *testing.T) {
	trace := tracetest.Trace(t, pastedInput(t, "node", "function name() {\n  return 'x'\n}\nconsole.log(name())"))
	step := trace.Step(trace.Line(0, trace.Len()-1).Step)
	if step.Kind != model.KindResume || step.At.Line != 4 || step.Depth != 1 {
		t.Errorf("printed by %+v", step)
	}
}

func TestOnlyARealPauseIsAnAwaitStep(t *testing.T) {
	trace := tracetest.Trace(t, pastedInput(t, "node",
		"async function quick() {}\nasync function slow() {\n  await quick()\n  await quick()\n}\nslow()"))
	wantEqual(t, sentences(trace, ofKind(model.KindAwait)), []string{
		"slow() pauses at the await on line 3. The value is ready, so the rest of its code, #1, joins the microtask queue.",
		"slow() pauses at the await on line 4. The value is ready, so the rest of its code, #1, joins the microtask queue.",
	})
}

func TestTheStackFollowsRecursionThroughAFold(t *testing.T) {
	trace := tracetest.Trace(t, pastedInput(t, "node",
		"function down(n) {\n  if (n === 0) console.log('bottom')\n  else down(n - 1)\n}\ndown(500)\nconsole.log('top')"))
	last := trace.Len() - 1
	if bottom, top := trace.Step(trace.Line(0, last).Step), trace.Step(trace.Line(1, last).Step); bottom.Depth != 502 || top.Depth != 1 {
		t.Errorf("depths are %d and %d", bottom.Depth, top.Depth)
	}
}

func TestLongLoopsFoldAndCostTheirTime(t *testing.T) {
	for _, c := range []struct {
		code, fold string
		took       time.Duration
	}{
		{"let sum = 0\nfor (let i = 0; i < 1e5; i++) sum ^= i", "×99,950 more", 50 * time.Microsecond},
		{"for (let i = 0; i < 1e9; i++) {}", "The loop on line 1", 500 * time.Millisecond},
		{"const end = Date.now() + 5000\nwhile (Date.now() < end) {}", "The loop on line 2", 5 * time.Second},
	} {
		trace := tracetest.Trace(t, pastedInput(t, "node", c.code))
		folds, took := sentences(trace, ofKind(model.KindFold)), trace.Step(trace.Len()-1).Time
		if trace.Len() > 120 || len(folds) == 0 || !strings.Contains(folds[0], c.fold) || took < c.took || took > c.took+time.Millisecond {
			t.Errorf("%s: %d steps, %v, folds %q", c.code, trace.Len(), took, folds)
		}
	}
}

func TestBreakpointsAreNeverFolded(t *testing.T) {
	in := pastedInput(t, "node", "let sum = 0\nfor (let i = 0; i < 300; i++) {\n  sum += i\n}")
	in.Breakpoints = []scheduler.Breakpoint{{Line: 3}}
	if hits := sentences(tracetest.Trace(t, in), func(step model.Step) bool { return step.At.Line == 3 }); len(hits) != 300 {
		t.Errorf("line 3 has %d steps", len(hits))
	}
}

func TestALoopBeforeABreakpointIsStillSkipped(t *testing.T) {
	in := pastedInput(t, "node", "for (let i = 0; i < 1e12; i++) {}\nconsole.log(1)")
	in.Breakpoints = []scheduler.Breakpoint{{Line: 2}}
	if trace := tracetest.Trace(t, in); trace.LineCount(trace.Len()-1) != 1 {
		t.Error("the loop does not end")
	}
}

func TestRecordedAndUnrecordedRunsShareOneClock(t *testing.T) {
	const code = `let sum = 0, spins = 0
for (let i = 0; i < 20000; i++) sum += [i].map((n) => n * 2)[0]
console.log(performance.now())
const end = Date.now() + 20
while (Date.now() < end) spins++
while (Date.now() < end + 20);
Promise.resolve().then(async () => { await null; console.log(spins, performance.now()) })`
	for _, runtime := range scheduler.Runtimes() {
		if runtime.Name == "node10" { // which has no global performance
			continue
		}
		in := pastedInput(t, runtime.Name, code)
		stdout, _, _ := tracetest.Run(t, in)
		trace := tracetest.Trace(t, in)
		last := trace.Len() - 1
		if shown := trace.Line(0, last).Text + "\n" + trace.Line(1, last).Text + "\n"; shown != stdout {
			t.Errorf("%s: recorded %q, unrecorded %q", runtime.Name, shown, stdout)
		}
	}
}

func TestEndlessProgramsCanBeSteppedAndPaused(t *testing.T) {
	// An empty loop is folded after three turns, and each step from then on stands for millions.
	for code, steps := range map[string]int{
		"while (true) {}": 5, "for (let i = 0; ; ) i++": 40, "setInterval(() => {}, 1000)": 40, "(async () => { for (;;) await null })()": 40,
	} {
		stepper, err := scheduler.New(pastedInput(t, "node", code))
		if err != nil {
			t.Fatal(err)
		}
		if !stepper.Advance(t.Context(), steps) || stepper.Trace().Len() != steps {
			t.Errorf("%s: asked for %d steps and got %d", code, steps, stepper.Trace().Len())
		}
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		if !stepper.Advance(ctx, 1<<30) {
			t.Errorf("%s: cannot go on after a pause", code)
		}
		cancel()
		stepper.Close()
		if stepper.Advance(t.Context(), 1<<30) {
			t.Errorf("%s: goes on after Close", code)
		}
	}
}

func TestNoCatchBlockSwallowsAStop(t *testing.T) {
	for _, c := range []struct {
		code   string
		limits scheduler.Limits
		want   string
	}{
		{"for (;;) try { new Promise(() => { for (;;); }) } catch {}", scheduler.Limits{Time: 30 * time.Millisecond}, "--timeout"},
		{"const all = []\nfor (;;) try { all.push(new Array(1e5).fill(0)) } catch {}",
			scheduler.Limits{Memory: 16 << 20}, "line 2 needed more than 16 MiB"},
		{"(function again() {\n  process.nextTick(again)\n})()", scheduler.Limits{Callbacks: 20_000},
			"nextTick callbacks that starves the loop (line 2)"},
		{"(function again() {\n  Promise.resolve().then(again)\n})()", scheduler.Limits{Time: time.Second, Callbacks: -1, Steps: -1},
			"microtasks that starves the loop (line 2) was still running"},
		{"\nsetInterval(() => {}, 5)", scheduler.Limits{Repeats: 10}, "setInterval (line 2) had repeated 10 times"},
		{"for (;;) try { console.log(1) } finally { continue }", scheduler.Limits{Lines: 5}, "more than 5 lines"},
	} {
		in := pastedInput(t, "node", c.code)
		in.Limits = c.limits
		if _, _, end := tracetest.Run(t, in); end.Code != 124 || !strings.Contains(words.Of(end.Message), c.want) {
			t.Errorf("%s: ended with %d, %q", c.code, end.Code, words.Of(end.Message))
		}
	}
}

func TestInspectShowsAStepAsItWas(t *testing.T) {
	in := pastedInput(t, "node", `const spy = { get secret() { console.log('getter ran') } }
const never = new Promise(() => {})
async function count(start) {
  let n = start
  n++
  await never
}
count(4, spy)`)
	trace := tracetest.Trace(t, in)
	step, _ := trace.Seek(0, model.Forward, func(s model.Step) bool { return s.At.Line == 6 })
	found, err := scheduler.Inspect(t.Context(), in, step)
	if err != nil {
		t.Fatal(err)
	}
	want := []model.Variable{
		{Name: "start", Value: "4"}, {Name: "n", Value: "5", Changed: true},
		{Name: "never", Value: "Promise { <pending> }", Captured: true},
	}
	if got := found.Frames[0].Variables; !slices.Equal(got, want) {
		t.Errorf("variables are %+v", got)
	}
	if got := found.Frames[1].Variables[0].Value; got != "{ secret: [Getter] }" {
		t.Errorf("spy is %s", got)
	}
	p := found.Promises[0]
	if p.State != "pending" || p.Made.Line != 2 || len(p.Waiters) != 1 || p.Waiters[0].Callback != "count" {
		t.Errorf("the first promise is %+v", p)
	}
	if findings := trace.Findings(); len(findings) != 1 || findings[0].Kind != model.NeverSettles || findings[0].At.Line != 6 {
		t.Errorf("findings are %+v", findings)
	}
}

func TestRuleIDsAreUnique(t *testing.T) {
	seen := map[string]bool{}
	for _, rule := range model.Rules() {
		if seen[rule.ID()] || !strings.HasSuffix(words.Of(rule), ".") {
			t.Errorf("%s is declared twice, or is no sentence", rule.ID())
		}
		seen[rule.ID()] = true
	}
}

func TestRuntimeIsChosenByTheAPIsUsed(t *testing.T) {
	for code, want := range map[string]string{
		"requestAnimationFrame(() => {})":             "browser",
		"// document\nprocess.nextTick(() => {})":     "node",
		"import fs from 'fs'":                         "node",
		"const window = 1; setTimeout(() => window)":  "node",
		"<script>setTimeout(() => {})</script>":       "browser",
		"if (typeof process) document.title = 'home'": "browser",
	} {
		if runtime, _ := scheduler.ChooseRuntime(pastedInput(t, "", code).Program); runtime.Name != want {
			t.Errorf("%s: chose %s", code, runtime.Name)
		}
	}
}

func TestThenOnAPendingPromiseIsTold(t *testing.T) {
	trace := tracetest.Trace(t, pastedInput(t, "node", "Promise.resolve().then(() => {})\n.catch(() => {})"))
	const want = "Line 1 puts callback #1 in the microtask queue and leaves callback #2 waiting for #1."
	if got := words.Describe(trace, 1, nil); got != want {
		t.Errorf("got %q", got)
	}
}

func TestAModulePausesAtItsFirstAwait(t *testing.T) {
	got := sentences(tracetest.Trace(t, pastedInput(t, "node", "export {}\nawait 0")), ofKind(model.KindAwait))
	if len(got) != 1 || !strings.HasPrefix(got[0], "The module pauses at the await on line 2. The value is ready") {
		t.Errorf("got %q", got)
	}
}

func TestAnImportedOrBuiltModulePausesToo(t *testing.T) {
	folder := tracetest.Folder(t, map[string]string{"main.mjs": "import './slow.mjs'", "slow.mjs": "await 0"})
	for _, main := range []string{folder + "/main.mjs", "../testdata/projects/tsc-output/out/main.js"} {
		got := sentences(tracetest.Trace(t, tracetest.Open(t, "node", main)), ofKind(model.KindAwait))
		if !slices.ContainsFunc(got[:min(2, len(got))], func(s string) bool { return strings.HasPrefix(s, "The module pauses") }) {
			t.Errorf("%s: got %q", main, got)
		}
	}
}

func TestAPromiseMadeAfterAPauseBelongsToTheCaller(t *testing.T) {
	in := pastedInput(t, "node", "async function f() {\n  await 0\n}\nPromise.all([f()]).then(() => {})\n0")
	step, _ := tracetest.Trace(t, in).Seek(0, model.Forward, func(s model.Step) bool { return s.At.Line == 5 })
	found, err := scheduler.Inspect(t.Context(), in, step)
	if err != nil {
		t.Fatal(err)
	}
	n := slices.IndexFunc(found.Promises, func(p model.Promise) bool { return len(p.Waiters) == 1 && p.Waiters[0].Name == "then" })
	if n < 0 || found.Promises[n].Made.Line != 4 {
		t.Errorf("the promises are %+v", found.Promises)
	}
}
