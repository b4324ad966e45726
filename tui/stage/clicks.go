package stage

import (
	"context"
	"slices"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

// Click runs the page again with one more click, now or as soon as the element has its listener,
// and goes to the first step that this changes.
func (s *Stage) Click(element model.Clickable) {
	side, old := s.Side, s.Run().Trace
	now := min(max(s.At[side], element.Step), s.Run().Last())
	inputs := s.inputs()
	for n := range inputs {
		in := &inputs[n]
		in.Choices = nil
		in.Clicks = append(slices.Clone(in.Clicks), scheduler.Click{Selector: element.Selector, At: old.Step(now).Time})
	}
	changed := func(t *model.Trace, from, _ int) (int, bool) {
		for step := from + 1; step < t.Len(); step++ {
			if step >= old.Len() || words.Describe(t, step, nil) != words.Describe(old, step, nil) {
				return step, true
			}
		}
		return from, false
	}
	s.rerun(inputs, func(ctx context.Context, s *Runs, _ Position) (Position, string) {
		step, _ := s.Sides[side].find(ctx, element.Step, model.Forward, changed)
		return s.lineUp(ctx, side, step), ""
	})
}
