package stage

import (
	"context"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/work"
)

// A route leads from one position to another. It is followed in the background, and may record
// steps on the way. The notice, if any, says why it ended where it did.
type route func(ctx context.Context, s *Runs, from Position) (to Position, notice string)

const stillRunning = "notice.still-running"

func byStep(direction int) route {
	return func(ctx context.Context, s *Runs, from Position) (Position, string) {
		if direction == model.Forward {
			s.recordPast(ctx, from, 1, timeBudget)
			s.recordPast(ctx, from, margin, glanceTime)
		}
		if !s.Split() {
			return Position{min(max(from[0]+direction, 0), s.Sides[0].Last())}, ""
		}
		if to, moved := s.pair.Move(from, direction); moved {
			return to, ""
		}
		return from, ""
	}
}

// toStep goes to a step of one side, or as near as there is.
func toStep(side, step int) route {
	return func(ctx context.Context, s *Runs, _ Position) (Position, string) {
		if step <= 0 {
			s.recordPast(ctx, Position{}, margin, glanceTime)
			return Position{}, ""
		}
		r, notice := s.Sides[side], ""
		r.recordUpTo(ctx, step+1, untilStopped)
		if step > r.Last() && r.Over() {
			notice = words.Count("notice.run-length", r.Last()+1)
		}
		return s.lineUp(ctx, side, min(step, r.Last())), notice
	}
}

// recordUntil records all the runs, within the budget, and reports whether the test came to hold.
func (s *Runs) recordUntil(ctx context.Context, test func() bool) bool {
	ctx, cancel := context.WithTimeout(ctx, timeBudget)
	defer cancel()
	for steps, start := 0, s.furthest(); !test(); {
		if s.Over() || steps >= stepBudget || ctx.Err() != nil {
			return false
		}
		s.recordPast(ctx, s.furthest(), min(sliceSteps, stepBudget-steps), work.Tick)
		now := s.furthest()
		steps = max(now[0]-start[0], now[1]-start[1])
	}
	return true
}

func toEnd(ctx context.Context, s *Runs, _ Position) (Position, string) {
	if !s.recordUntil(ctx, s.Over) {
		return s.frontier(), words.Say(stillRunning)
	}
	return s.furthest(), ""
}

func toDifference(ctx context.Context, s *Runs, from Position) (Position, string) {
	var parts Position
	differs := func() bool {
		difference, found := s.pair.Difference()
		parts = difference.Parts
		return found
	}
	switch {
	case s.recordUntil(ctx, differs):
		return parts, ""
	case s.Over():
		return from, words.Say("notice.same-output")
	default:
		return from, words.Say("notice.no-difference-yet")
	}
}

// toNearest goes to the nearest step that a finder finds on any of some sides. With none left, it
// goes to the start or the end, and says so if there is a notice for that.
func toNearest(sides []int, direction int, look finder, noneLeft string) route {
	return func(ctx context.Context, s *Runs, from Position) (nearest Position, notice string) {
		found := false
		for _, side := range sides {
			if step, ok := s.Sides[side].find(ctx, from[side], direction, look); ok {
				at := s.lineUp(ctx, side, step)
				if !found || direction*(at[0]+at[1]) < direction*(nearest[0]+nearest[1]) {
					nearest, found = at, true
				}
			}
		}
		switch {
		case found:
			return nearest, ""
		case direction == model.Backward:
			return Position{}, noneLeft
		case s.Over():
			return s.furthest(), noneLeft
		default:
			return s.frontier(), words.Say(stillRunning)
		}
	}
}
