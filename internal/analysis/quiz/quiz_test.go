package quiz

import (
	"slices"
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/analysis/orders"
	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/internal/words"
)

func newQuiz(t *testing.T, runtime, program string, seed uint64) (*Quiz, error) {
	t.Helper()
	in := tracetest.Input(t, runtime, program)
	result, err := orders.Search(t.Context(), in, orders.Budget{})
	if err != nil {
		t.Fatal(err)
	}
	return New(in, result, seed)
}

func answer(t *testing.T, runtime, program, lines string) Verdict {
	t.Helper()
	q, err := newQuiz(t, runtime, program, 1)
	if err != nil {
		t.Fatal(err)
	}
	var indexes []int
	unused := slices.Clone(q.Lines)
	for line := range strings.FieldsSeq(lines) {
		index := slices.Index(unused, line)
		indexes, unused[index] = append(indexes, index), ""
	}
	verdict, err := q.Check(t.Context(), indexes)
	if err != nil {
		t.Fatal(err)
	}
	return verdict
}

func TestAnyOrderThatCanHappenIsRight(t *testing.T) {
	for _, lines := range []string{"timer1 timer2 promise1 promise2", "timer1 promise1 timer2 promise2"} {
		if v := answer(t, "node10", "two-timers", lines); !v.Right || strings.Join(v.Order.Stdout, " ") != lines {
			t.Errorf("%s: %+v", lines, v)
		}
	}
	if v := answer(t, "node", "for (const line of 'aba') console.log(line)", "a b a"); !v.Right {
		t.Errorf("repeated lines: %+v", v)
	}
}

func TestWrongAnswerIsShownItsStepAndRule(t *testing.T) {
	v := answer(t, "node", "two-timers", "timer1 timer2 promise1 promise2")
	trace := tracetest.Record(t, "node", "two-timers")
	rule := words.Of(trace.Step(trace.Task(trace.Step(v.Step).Task).Started).Rule)
	if v.Right || v.Line != 1 || !strings.Contains(words.Describe(trace, v.Step, nil), "promise1") || !strings.HasSuffix(words.Of(v.Fact), rule) {
		t.Errorf("got %+v, want the rule %q", v, rule)
	}
	v = answer(t, "node", "setTimeout(() => console.log('b'))\nconsole.log('a')", "b a")
	if !strings.Contains(words.Of(v.Fact), "nothing interrupts running code") {
		t.Errorf("got %q", words.Of(v.Fact))
	}
}

func TestShuffleIsNeverTheAnswer(t *testing.T) {
	for seed := range uint64(20) {
		if q, _ := newQuiz(t, "node", "console.log(1); console.log(2)", seed); q.Lines[0] != "2" {
			t.Errorf("seed %d gives %q", seed, q.Lines)
		}
	}
}

func TestUnsuitableProgramsAndAnswersAreRefused(t *testing.T) {
	for _, program := range []string{
		"", "console.log(1); console.log(1)", "for (let i = 0; i < 99; i++) console.log(i)",
		"console.log(1, '\\n', 2); setInterval(() => {})",
	} {
		if _, err := newQuiz(t, "node", program, 0); err == nil {
			t.Errorf("%q makes a quiz", program)
		}
	}
	q, _ := newQuiz(t, "node", "console.log(1); console.log(2)", 0)
	for _, indexes := range [][]int{nil, {0}, {0, 0}, {0, 2}, {-1, 0}, {0, 1, 1}} {
		if _, err := q.Check(t.Context(), indexes); err == nil {
			t.Errorf("%v is taken as an answer", indexes)
		}
	}
}
