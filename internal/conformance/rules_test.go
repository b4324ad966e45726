package conformance

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/evtui/evtui/internal/tools/generate"
	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

const (
	generatedForRules = 2000
	checkedSteps      = 3000 // of a program that has no end
	sharedBy          = 3    // a runtime gets one generated program in this many, so each runs on two or three
)

var everySeed = flag.Bool("every-seed", false, "hold every generated program to its rules on every runtime")

// falseClaim gives what a rule says that is not true of a step, or "".
func falseClaim(m *moment, rule string) string {
	claims := conditions[rule]
	if len(claims) == 0 {
		return "the rule has a condition"
	}
	if n := slices.IndexFunc(claims, func(c claim) bool { return !c.holds(m) }); n >= 0 {
		return claims[n].says
	}
	return ""
}

func isTrue(m *moment, reason model.Fact) bool {
	holds := reasons[reason.ID]
	return holds != nil && holds(state(m, reason))
}

// faults keeps the shortest example of each way in which a sentence was untrue.
type faults map[string]fault

type fault struct {
	count, size int
	example     string
}

func (f faults) check(t *testing.T, name string, p program, runtime string) {
	f.checkRun(t, name, p.input(t, runtime))
}

func (f faults) checkRun(t *testing.T, name string, in scheduler.Input) {
	in.Limits.Steps = checkedSteps
	trace := tracetest.Trace(t, in)
	add := func(m *moment, what string) {
		known := f[what]
		if known.count++; known.count == 1 || trace.Len() < known.size {
			known.size, known.example = trace.Len(), fmt.Sprintf("%s, step %d: %s", name, m.Index+1, words.Describe(trace, m.Index, nil))
		}
		f[what] = known
	}
	for m := range momentsOf(trace) {
		if says := falseClaim(m, m.Rule.ID()); says != "" {
			add(m, m.Rule.ID()+" needs that "+says)
		}
		if reason := words.Reason(trace, m.Index); !reason.IsZero() && !isTrue(m, reason) {
			add(m, reason.ID+" is untrue")
		}
	}
}

func (f faults) report(t *testing.T) {
	for _, what := range slices.Sorted(maps.Keys(f)) {
		t.Errorf("%s (%d steps): %s", what, f[what].count, f[what].example)
	}
}

func generatedFor(runtime model.Runtime, seed uint64) string {
	switch {
	case seed%2 == 0 && runtime.Browser, seed%4 == 0:
		return generate.Close(seed, runtime.Browser)
	case runtime.Browser, seed%4 == 1:
		return generate.Puzzle(seed, !runtime.Browser)
	case seed%4 == 2:
		return generate.Racing(seed)
	}
	return generate.RaceFree(seed, runtime.Name == "node10")
}

func TestEveryStepKeepsItsRuleAndItsReason(t *testing.T) {
	corpus := loadCorpus(t)
	for n, runtime := range scheduler.Runtimes() {
		t.Run("recorded/"+runtime.Name, func(t *testing.T) {
			t.Parallel()
			found := faults{}
			for _, p := range corpus {
				found.check(t, p.name, p.program, runtime.Name)
			}
			found.report(t)
		})
		t.Run("generated/"+runtime.Name, func(t *testing.T) {
			t.Parallel()
			found := faults{}
			for seed := range uint64(generatedForRules) {
				if !*everySeed && (int(seed)+n)%sharedBy != 0 {
					continue
				}
				found.check(t, fmt.Sprint("seed ", seed), program{file: generatedFile, source: generatedFor(runtime, seed)}, runtime.Name)
			}
			found.report(t)
		})
	}
}

func TestEveryRuleHasACondition(t *testing.T) {
	left := maps.Clone(conditions)
	for _, rule := range model.Rules() {
		if len(left[rule.ID()]) == 0 {
			t.Errorf("%s has no condition", rule.ID())
		}
		delete(left, rule.ID())
	}
	for id := range left {
		t.Errorf("%s is no rule", id)
	}
}

func TestAWrongRuleIsCaught(t *testing.T) {
	for _, c := range []struct{ runtime, preset, right, wrong string }{
		{"node", "next-tick-in-module", "microtasks.in-module", "microtasks.after-script"},
		{"node", "ticks-and-promises", "ticks.after-microtasks", "ticks.after-script"},
		{"node", "next-tick", "ticks.after-script", "ticks.after-microtasks"},
		{"node", "two-timers", "microtasks.after-timer", "microtasks.after-immediate"},
		{"node", "two-timers", "timers.same-delay", "node10.timer-batch"},
		{"node10", "two-timers", "node10.timer-batch", "timers.after-throw"},
		{"node10", "two-timers", "node10.microtasks-after-timers", "microtasks.after-timer"},
		{"node", "every-queue", "close.callback", "poll.callback"},
		{"browser", "two-timers", "chromium.zero-timer", "chromium.timer"},
		{"browser", "two-timers", "browser.microtasks", "browser.microtasks-in-frame"},
		{"browser", "return-a-promise", "microtask.adopt", "microtask.relay"},
		{"browser", "two-timers", "end.finished", "a rule with no condition"},
	} {
		planted := 0
		for m := range momentsOf(tracetest.Record(t, c.runtime, c.preset)) {
			if m.Rule.ID() == c.right {
				if planted++; falseClaim(m, c.wrong) == "" {
					t.Errorf("%s on %s: step %d may cite %s", c.preset, c.runtime, m.Index+1, c.wrong)
				}
			}
		}
		if planted == 0 {
			t.Errorf("%s on %s never cites %s", c.preset, c.runtime, c.right)
		}
	}
}

func TestAWrongReasonIsCaught(t *testing.T) {
	trace, planted := tracetest.Record(t, "node", "ticks-and-promises"), 0
	for m := range momentsOf(trace) {
		right := words.Reason(trace, m.Index)
		if right.ID != "reason.tick-first" {
			continue
		}
		planted++
		a, b := right.Args[0], right.Args[1]
		for _, wrong := range []model.Fact{
			model.NewFact(right.ID, b, a), model.NewFact("reason.queued-first", a, b), model.NewFact("reason.tick-waits", a, b),
		} {
			if isTrue(m, wrong) {
				t.Errorf("step %d may say: %s", m.Index+1, words.Of(wrong))
			}
		}
	}
	if planted == 0 {
		t.Error("no tick goes ahead of a microtask")
	}
}
