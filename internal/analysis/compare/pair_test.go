package compare

import (
	"reflect"
	"testing"

	"github.com/evtui/evtui/internal/tools/generate"
	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

func recordPair(t testing.TB, a, b, program string) *Pair {
	t.Helper()
	return NewPair(tracetest.Record(t, a, program), tracetest.Record(t, b, program))
}

func walk(p *Pair) []Position {
	path := []Position{{}}
	for at, moved := p.Move(Position{}, model.Forward); moved; at, moved = p.Move(at, model.Forward) {
		path = append(path, at)
	}
	return path
}

func TestWalkVisitsEveryStepAndCanBeRetraced(t *testing.T) {
	for seed := range uint64(40) {
		p := recordPair(t, "browser", "node10", generate.Puzzle(seed, false))
		path := walk(p)
		if end := (Position{p.traces[0].Len() - 1, p.traces[1].Len() - 1}); path[len(path)-1] != end {
			t.Fatalf("seed %d: the walk ends at %v, not %v", seed, path[len(path)-1], end)
		}
		for i := 1; i < len(path); i++ {
			for side := range 2 {
				if by := path[i][side] - path[i-1][side]; by != 0 && by != 1 {
					t.Fatalf("seed %d: a jump from %v to %v", seed, path[i-1], path[i])
				}
				if got := p.Partner(side, path[i][side]); got[side] != path[i][side] {
					t.Fatalf("seed %d: Partner(%d, %d) = %v", seed, side, path[i][side], got)
				}
			}
			if back, _ := p.Move(path[i], model.Backward); back != path[i-1] {
				t.Fatalf("seed %d: back from %v is %v, want %v", seed, path[i], back, path[i-1])
			}
		}
	}
}

func TestSameCallbackLinesUp(t *testing.T) {
	p := recordPair(t, "browser", "node10", "two-timers")
	for n, line := range p.traces[0].Lines(model.Stdout, 0) {
		if line.Text == "promise1" { // the one that has moved
			continue
		}
		at := p.Partner(0, line.Step)
		if other := p.traces[1].Line(p.traces[1].LineCount(at[1])-1, at[1]); other.Text != line.Text || other.Step != at[1] {
			t.Errorf("line %d, %s, lines up with %+v", n, line.Text, other)
		}
	}
}

func TestGrowingTracesEndWithTheSameAnswers(t *testing.T) {
	for seed := range uint64(15) {
		program := generate.Puzzle(seed, true) + "\nprocess.stdout.write('a')\nsetTimeout(() => console.log('b'), 99)"
		var runs [2]*scheduler.Scheduler
		for i, runtime := range []string{"node", "node10"} {
			runs[i], _ = scheduler.New(tracetest.Input(t, runtime, program))
			defer runs[i].Close()
		}
		growing, whole := NewPair(runs[0].Trace(), runs[1].Trace()), recordPair(t, "node", "node10", program)
		want, differs := whole.Difference()
		for more := true; more; {
			more = runs[0].Step()
			more = runs[1].Step() || more
			growing.Extend()
			if got, found := growing.Difference(); found && (!differs || got.Line != want.Line) {
				t.Fatalf("seed %d: an early difference at line %d", seed, got.Line)
			}
		}
		if got, _ := growing.Difference(); !reflect.DeepEqual(got, want) {
			t.Errorf("seed %d: got %+v, want %+v", seed, got, want)
		}
		if got, want := len(walk(growing)), len(walk(whole)); got != want {
			t.Errorf("seed %d: a walk of %d moves, want %d", seed, got, want)
		}
	}
}

const longRun = "for (let i = 0; i < 125000; i++) setTimeout(() => { Promise.resolve().then(() => i) })"

func BenchmarkKeyPress(b *testing.B) {
	p := recordPair(b, "node", "node10", longRun)
	p.Extend()
	step := 0
	for b.Loop() {
		step = (step + 7919) % p.traces[0].Len()
		p.Move(p.Partner(0, step), model.Backward)
		p.Difference()
	}
}

func BenchmarkLineUp(b *testing.B) {
	p := recordPair(b, "node", "node10", longRun)
	for b.Loop() {
		NewPair(p.traces[0], p.traces[1]).Extend()
	}
}
