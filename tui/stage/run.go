package stage

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/evtui/evtui/internal/analysis/diagnose"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/tui/work"
)

const (
	// One key takes a run at most this much further. Pressing it again goes on.
	stepBudget = 1_000_000
	timeBudget = 5 * time.Second

	// A search for a step records a slice of the run, looks through it, and repeats.
	sliceSteps = 20_000
	sliceTime  = 15 * time.Millisecond

	glanceTime   = 5 * time.Millisecond // for steps that are useful to have, but not needed
	untilStopped = time.Duration(math.MaxInt64)
)

// Run is one program on one runtime, recorded as far as anyone has asked.
type Run struct {
	Input scheduler.Input
	Trace *model.Trace

	scheduler *scheduler.Scheduler // nil for a saved trace
	notes     work.Later[int, []diagnose.Note]
}

// Over reports whether the whole run is recorded.
func (r *Run) Over() bool {
	_, over := r.Trace.End()
	return over
}

// Last is the latest step recorded so far.
func (r *Run) Last() int { return max(r.Trace.Len()-1, 0) }

func (r *Run) lacks(length int) bool { return r.Trace.Len() < length && !r.Over() }

// recordUpTo records steps for a limited time, since one step can take any time at all.
func (r *Run) recordUpTo(ctx context.Context, length int, limit time.Duration) {
	if r.lacks(length) {
		ctx, cancel := context.WithTimeout(ctx, limit)
		defer cancel()
		r.scheduler.Advance(ctx, length)
	}
}

// A finder looks for the nearest recorded step of some sort beyond from.
type finder func(t *model.Trace, from, direction int) (step int, found bool)

// matching makes a finder of a test.
func matching(test func(model.Step) bool) finder {
	return func(t *model.Trace, from, direction int) (int, bool) { return t.Seek(from, direction, test) }
}

// find records as much of the run as the finder needs, within the budget. If it finds nothing,
// it gives the furthest step that it looked at.
func (r *Run) find(ctx context.Context, from, direction int, look finder) (step int, found bool) {
	ctx, cancel := context.WithTimeout(ctx, timeBudget)
	defer cancel()
	for limit := r.Trace.Len() + stepBudget; ; {
		over, last := r.Over(), r.Last()
		if step, found := look(r.Trace, from, direction); found {
			return step, true
		}
		if direction == model.Backward {
			return 0, false
		}
		if over || last+1 >= limit || ctx.Err() != nil {
			return last, false
		}
		from = max(from, last)
		r.recordUpTo(ctx, min(last+sliceSteps, limit), sliceTime)
	}
}

// Notes lists the warnings found so far.
func (r *Run) Notes() []diagnose.Note {
	notes, _ := r.notes.Get()
	return notes
}

func (r *Run) askForNotes(ctx context.Context, pool *work.Pool) *work.Answer[[]diagnose.Note] {
	return r.notes.Ask(ctx, pool, r.Trace.Len(), func(context.Context) []diagnose.Note {
		return slices.DeleteFunc(diagnose.All(r.Trace), IsRoutine)
	})
}

// IsRoutine reports whether a note is true of healthy programs too, and so is no warning.
func IsRoutine(note diagnose.Note) bool { return note.Kind == diagnose.KeepsAlive }
