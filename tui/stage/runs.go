package stage

import (
	"context"
	"sync"
	"time"

	"github.com/evtui/evtui/internal/analysis/compare"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/tui/work"
)

const (
	// While the person reads, the runs are recorded this far ahead, for at most this long.
	lookahead     = 20_000
	lookaheadTime = 250 * time.Millisecond
	// Lining two runs up needs this many steps beyond the position.
	margin = 200
)

// Position is a step of each run.
type Position = compare.Position

// Runs is one run, or two that step together. Background work may use Sides and pair, which never change.
type Runs struct {
	Sides []*Run
	At    Position
	Waits [2]bool // the side was already at its step one position ago

	ctx        context.Context
	cancel     context.CancelFunc
	pair       *compare.Pair // nil unless there are two
	ahead      work.Later[Position, struct{}]
	difference work.Later[Position, *compare.Difference]
	inspection work.Later[inspectionKey, Inspection]
}

func newRuns(ctx context.Context, inputs []scheduler.Input) (*Runs, error) {
	s := &Runs{}
	s.ctx, s.cancel = context.WithCancel(ctx)
	for _, in := range inputs {
		sched, err := scheduler.New(in)
		if err != nil {
			s.close()
			return nil, err
		}
		s.Sides = append(s.Sides, &Run{Input: in, scheduler: sched, Trace: sched.Trace()})
	}
	if s.Split() {
		s.pair = compare.NewPair(s.Sides[0].Trace, s.Sides[1].Trace)
	}
	return s, nil
}

// close stops the runs. Their traces can still be read.
func (s *Runs) close() {
	s.cancel()
	for _, r := range s.Sides {
		if r.scheduler != nil {
			r.scheduler.Close()
		}
	}
}

// Split reports whether there are two runs.
func (s *Runs) Split() bool { return len(s.Sides) == 2 }

// Ready reports whether every run has a step to show.
func (s *Runs) Ready() bool {
	for _, r := range s.Sides {
		if r.Trace.Len() == 0 {
			return false
		}
	}
	return true
}

// Invalid reports whether a syntax error kept every run from starting.
func (s *Runs) Invalid() bool {
	for _, r := range s.Sides {
		if end, _ := r.Trace.End(); end.Syntax == nil {
			return false
		}
	}
	return true
}

// Step is the step that one side is at.
func (s *Runs) Step(side int) model.Step { return s.Sides[side].Trace.Step(s.At[side]) }

// furthest is the latest position recorded so far.
func (s *Runs) furthest() (last Position) {
	for side, r := range s.Sides {
		last[side] = r.Last()
	}
	return last
}

// frontier is the latest position at which runs that go on are still lined up.
func (s *Runs) frontier() Position {
	last := s.furthest()
	if !s.Split() || s.Sides[0].Over() || s.Sides[1].Over() {
		return last
	}
	if at := s.pair.Partner(0, last[0]); at[1]+margin < last[1] {
		return at // the left run is the one that is behind
	}
	return s.pair.Partner(1, last[1])
}

// Over reports whether every run has ended.
func (s *Runs) Over() bool { return s.Sides[0].Over() && s.Sides[len(s.Sides)-1].Over() }

// AtEnd reports whether every run is at its very last step.
func (s *Runs) AtEnd() bool { return s.Over() && s.At == s.furthest() }

// inputs gives a copy of each run's input.
func (s *Runs) inputs() (inputs []scheduler.Input) {
	for _, r := range s.Sides {
		inputs = append(inputs, r.Input)
	}
	return inputs
}

// Runtimes names the runtime of each side.
func (s *Runs) Runtimes() (names []string) {
	for _, r := range s.Sides {
		names = append(names, r.Input.Runtime)
	}
	return names
}

// recordPast records each run some steps beyond a position, taking at most limit.
func (s *Runs) recordPast(ctx context.Context, at Position, steps int, limit time.Duration) {
	var recording sync.WaitGroup
	for side, r := range s.Sides {
		if length := at[side] + 1 + steps; r.lacks(length) {
			recording.Go(func() { r.recordUpTo(ctx, length, limit) })
		}
	}
	recording.Wait()
	if s.Split() {
		s.pair.Extend()
	}
}

// lineUp gives the position that has one side at a step.
func (s *Runs) lineUp(ctx context.Context, side, step int) Position {
	if !s.Split() {
		return Position{step}
	}
	s.Sides[side].recordUpTo(ctx, step+margin, sliceTime)
	for other := s.Sides[1-side]; ; {
		recorded := other.Trace.Len()
		at := s.pair.Partner(side, step)
		if at[1-side]+margin < recorded || recorded > step+stepBudget {
			return at
		}
		other.recordUpTo(ctx, recorded+sliceSteps, sliceTime)
		if other.Trace.Len() < recorded+margin {
			return s.pair.Partner(side, step) // the other run is over, or too slow to wait for
		}
	}
}

// waiting tells which side stands still on the way to a position, to line up with the other.
func (s *Runs) waiting(at Position) (waits [2]bool) {
	if !s.Split() {
		return waits
	}
	before, moved := s.pair.Move(at, model.Backward)
	for side, r := range s.Sides {
		waits[side] = moved && before[side] == at[side] && r.Trace.Step(at[side]).Kind != model.KindEnd
	}
	return waits
}

// Difference gives the first place where the outputs differ, or nil. known is false while that is
// still being worked out.
func (s *Runs) Difference() (d *compare.Difference, known bool) { return s.difference.Get() }

// Numbering gives the numbers that a side shows, so that a callback has the same one on both.
func (s *Runs) Numbering(side int) words.Numbering {
	if !s.Split() {
		return nil
	}
	return s.pair.Numbering(side)
}

// lookAhead records further steps, and keeps the notes and the difference up with them.
func (s *Runs) lookAhead(pool *work.Pool) {
	for side, r := range s.Sides {
		if at := s.At; !r.Over() && r.Last()-at[side] < lookahead/2 {
			s.ahead.Ask(s.ctx, pool, at, func(ctx context.Context) struct{} {
				s.recordPast(ctx, at, lookahead, lookaheadTime)
				return struct{}{}
			})
		}
	}
	if !s.Ready() {
		return
	}
	for _, r := range s.Sides {
		r.askForNotes(s.ctx, pool)
	}
	if s.Split() {
		s.difference.Ask(s.ctx, pool, s.furthest(), func(context.Context) *compare.Difference {
			if difference, found := s.pair.Difference(); found {
				return &difference
			}
			return nil
		})
	}
}
