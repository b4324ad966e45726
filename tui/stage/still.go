package stage

import (
	"context"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/presets"
	"github.com/evtui/evtui/scheduler/source"
	"github.com/evtui/evtui/tui/work"
)

// Still puts one or two traces that have ended on a stage with no screen, and does at once what a screen does in
// the background. The inputs, if the traces were not saved ones, are for finding a short run's other orders.
func Still(ctx context.Context, lesson *presets.Preset, runs ...*Run) *Stage {
	var traces [2]*model.Trace
	for side, r := range runs {
		traces[side] = r.Trace
	}
	main := traces[0].File(0)
	s := FromTrace(ctx, &work.Pool{Inline: true}, NewProgram(source.FromText(main.Name, main.Text)), traces[0], traces[1])
	s.Program.Preset = lesson
	for side, r := range runs {
		s.Sides[side].Input.Choices = r.Input.Choices
		if end, _ := r.Trace.End(); r.Input.Program != nil && end.Reason.RanToEnd() && r.Trace.Len() <= lookahead {
			s.searchOrders(side, r.Input)
		}
	}
	s.lookAhead(s.pool)
	return s
}

// Stand puts a still stage at a position.
func (s *Stage) Stand(at Position) { s.At, s.Waits = at, s.waiting(at) }

// Walk lists the positions from where the first run is at one step until it has passed another, or at most some.
func (s *Stage) Walk(first, last, most int) (positions []Position) {
	at, _ := toStep(0, first)(s.ctx, s.Runs, Position{})
	for at[0] <= last && len(positions) < most && (positions == nil || at != positions[len(positions)-1]) {
		positions = append(positions, at)
		at, _ = byStep(1)(s.ctx, s.Runs, at)
	}
	return positions
}
