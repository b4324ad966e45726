package orders

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

// mustSearch has no limit on real time, so that a slow machine gives the same result.
func mustSearch(t *testing.T, in scheduler.Input, budget Budget) Result {
	t.Helper()
	budget.Time = -1
	result, err := Search(t.Context(), in, budget)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func outputs(r Result) (all []string) {
	for _, order := range r.Orders {
		all = append(all, strings.Join(order.Stdout, " "))
	}
	return all
}

func TestTwoTimersRaceOnlyOnNode10(t *testing.T) {
	const each, batched = "timer1 promise1 timer2 promise2", "timer1 timer2 promise1 promise2"
	for name, want := range map[string][]string{"browser": {each}, "node": {each}, "node10": {batched, each}} {
		result := mustSearch(t, tracetest.Input(t, name, "two-timers"), Budget{})
		if got := outputs(result); !slices.Equal(got, want) || !result.Complete {
			t.Errorf("%s: got %q, complete %v; want %q", name, got, result.Complete, want)
		}
	}
}

const racing = `for (const n of [1, 2, 3]) {
  setTimeout(() => console.log(n), n)
  setImmediate(() => setImmediate(() => console.log(-n)))
}`

func TestEachIDReplaysItsOrder(t *testing.T) {
	in := tracetest.Input(t, "node", racing)
	result := mustSearch(t, in, Budget{})
	if len(result.Orders) < 3 {
		t.Fatalf("only %q", outputs(result))
	}
	for i, order := range result.Orders {
		var err error
		if in.Choices, err = Parse(order.ID); err != nil {
			t.Fatal(err)
		}
		outcome, err := scheduler.Try(t.Context(), in)
		if err != nil || !slices.Equal(outcome.Stdout, order.Stdout) || result.Index(in.Choices) != i {
			t.Errorf("%s replays as %q (%v), want %q", order.ID, outcome.Stdout, err, order.Stdout)
		}
		if i > 0 && len(order.Choices) < len(result.Orders[i-1].Choices) {
			t.Errorf("%s comes after an order with more choices", order.ID)
		}
	}
}

func TestResultDoesNotDependOnTheCores(t *testing.T) {
	in := tracetest.Input(t, "node", racing)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := mustSearch(t, in, Budget{})
	runtime.GOMAXPROCS(8)
	if together := mustSearch(t, in, Budget{}); !reflect.DeepEqual(alone, together) {
		t.Errorf("one core finds %q, and eight %q", outputs(alone), outputs(together))
	}
}

func TestTimersOfOneDelayNeedFewRuns(t *testing.T) {
	const many = "setTimeout(() => {}, 900)\nfor (let i = 0; i < 300; i++) "
	for runtime, program := range map[string]string{
		"node":   many + "new Promise((done) => setTimeout(done, 100)).then(() => console.log(i))",
		"bun":    many + "setTimeout(() => console.log(i), 0)",
		"node10": many + "setTimeout(() => console.log(i), 0)",
	} {
		result := mustSearch(t, tracetest.Input(t, runtime, program), Budget{Runs: 200})
		if !result.Complete || len(result.Orders) != 1 {
			t.Errorf("%s: %s after %d runs", runtime, result.Summary(), result.Runs)
		}
	}
}

func TestClockMayTickBetweenAnyTimersOfOneDelay(t *testing.T) {
	const program = `for (let i = 0; i < 12; i++) setTimeout(() => {}, 10)
setTimeout(() => setImmediate(console.log, 'immediate'), 10)
setTimeout(console.log, 10, 'timer')`
	if result := mustSearch(t, tracetest.Input(t, "node", program), Budget{}); len(result.Orders) != 2 {
		t.Error(result.Summary())
	}
}

func TestSpentBudgetIsNotComplete(t *testing.T) {
	result := mustSearch(t, tracetest.Input(t, "node", racing), Budget{Runs: 2})
	if result.Complete || result.Runs != 2 || !strings.HasPrefix(result.Summary(), "at least") {
		t.Errorf("%s after %d runs", result.Summary(), result.Runs)
	}
}

func TestCancelledSearchFails(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Search(ctx, tracetest.Input(t, "node", "while (true);"), Budget{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// fakeRuns has one choice point, whose options give the outcomes after the first.
func fakeRuns(outcomes ...func(scheduler.Limits) model.Outcome) runner {
	return func(_ context.Context, in scheduler.Input) (model.Outcome, error) {
		point := model.Point{Options: len(outcomes)}
		if len(in.Choices) > 0 {
			point.Taken = in.Choices[0].Option
		}
		outcome := outcomes[point.Taken](in.Limits)
		outcome.Timing = model.Timing{Points: []model.Point{{}, point}, Decisions: []model.Decision{{Early: 1, Late: 1}}}
		return outcome, nil
	}
}

func prints(schedule uint64, lines ...string) func(scheduler.Limits) model.Outcome {
	return func(scheduler.Limits) model.Outcome { return model.Outcome{Stdout: lines, Schedule: schedule} }
}

func TestClockReadingsAloneMakeNoOrder(t *testing.T) {
	runs := fakeRuns(prints(1, "1", "2", "9.5 ms"), prints(1, "1", "2", "10 ms"), prints(1, "2", "1", "9.5 ms"), prints(2, "1", "2", "11 ms"))
	for program, want := range map[string][]string{
		"Date.now()": {"1 2 9.5 ms", "2 1 9.5 ms", "1 2 11 ms"},
		"":           {"1 2 9.5 ms", "1 2 10 ms", "2 1 9.5 ms", "1 2 11 ms"},
	} {
		result, err := searchWith(t.Context(), runs, tracetest.Input(t, "node", program), Budget{Time: -1})
		if got := outputs(result); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %q (%v), want %q", program, got, err, want)
		}
	}
}

func TestRunOverItsShareOfMemoryIsRepeatedAlone(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	hungry := func(limits scheduler.Limits) model.Outcome {
		if limits.Memory < scheduler.DefaultLimits().Memory {
			return model.Outcome{End: model.End{Reason: model.OverLimit}}
		}
		return model.Outcome{Stdout: []string{"big"}}
	}
	result, err := searchWith(t.Context(), fakeRuns(prints(0, "a"), hungry, prints(0, "b")), tracetest.Input(t, "node", ""), Budget{Time: -1})
	if got := outputs(result); err != nil || !result.Complete || !slices.Equal(got, []string{"a", "big", "b"}) {
		t.Errorf("got %q (%v), complete %v", got, err, result.Complete)
	}
}

func TestParse(t *testing.T) {
	choices, err := Parse("r7-c0-c9.2")
	if got := fmt.Sprint(choices); err != nil || got != "[{-1 7 0} {0 1 0} {9 2 0}]" {
		t.Errorf("got %s, %v", got, err)
	}
	for _, id := range []string{"", "2", "c", "c-1", "c3-c3", "c4-c2", "c1.0", "c1.1", "c1.-2", "c01", "c1x", "c1.9999999999", "r", "r0", "r1-r2", "c1-r2", "r1.2", "c1-", "c99999999999999999999"} {
		if choices, err := Parse(id); err == nil {
			t.Errorf("Parse(%q) = %v, want an error", id, choices)
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	in, runs := tracetest.Input(b, "node", racing), 0
	for b.Loop() {
		result, _ := Search(b.Context(), in, Budget{})
		runs += result.Runs
	}
	b.ReportMetric(float64(runs)/b.Elapsed().Seconds()/float64(runtime.GOMAXPROCS(0)), "runs/s/core")
}

func TestParseDelays(t *testing.T) {
	for id, valid := range map[string]bool{
		"r2-c9-d0.31ms-n4.45us-m5.1ms": true, "d1": false, "d1.0ms": false, "d1.1000us": false,
		"d2.1ms-d1.1ms": false, "d1.1ms-c2": false, "d1.99999999999ms": false,
	} {
		if _, err := Parse(id); (err == nil) != valid {
			t.Errorf("%s: %v", id, err)
		}
	}
}
