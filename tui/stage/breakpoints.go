package stage

import (
	"context"
	"slices"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

// ToggleBreakpoint acts on a line. One on which no statement starts hands its breakpoint to the next.
func (s *Stage) ToggleBreakpoint(at model.Span) {
	if at.Line == 0 {
		s.Notice = words.Say("notice.no-line")
		return
	}
	point := scheduler.Breakpoint{File: at.File, Line: at.Line}
	points := slices.Clone(s.Program.Breakpoints) // runs share the old list
	if !slices.Contains(points, point) && !s.Saved() {
		line, found := s.Run().Input.Program.NextStatementLine(at.File, at.Line)
		if !found {
			s.Notice = words.Say("notice.no-statement")
			return
		}
		point.Line = line
	}
	if i := slices.Index(points, point); i >= 0 {
		s.Program.Breakpoints = slices.Delete(points, i, i+1)
	} else {
		s.Program.Breakpoints = append(points, point)
	}
}

// Continue goes to the nearest statement on a line with a breakpoint. Such lines are never folded
// away, so after a change of breakpoints the program is run again first.
func (s *Stage) Continue(direction int) {
	points := s.Program.Breakpoints
	if len(points) == 0 {
		s.Notice = words.Say("notice.no-breakpoint")
		return
	}
	onward := toNearest(s.SidesByFocus(), direction, matching(func(s model.Step) bool {
		return s.Kind == model.KindStatement && slices.Contains(points, scheduler.Breakpoint{File: s.At.File, Line: s.At.Line})
	}), words.Say("notice.no-breakpoint-ahead"))
	if slices.Equal(points, s.Run().Input.Breakpoints) || !s.Ready() || s.Saved() {
		s.travel(onward)
		return
	}
	inputs := s.inputs()
	for side := range inputs {
		inputs[side].Breakpoints = points
	}
	side, old, step := s.Side, s.Run().Trace, s.At[s.Side]
	s.rerun(inputs, func(ctx context.Context, s *Runs, _ Position) (Position, string) {
		return onward(ctx, s, s.lineUp(ctx, side, s.Sides[side].sameStep(ctx, old, step)))
	})
}

// sameStep finds a step of the same run recorded with other breakpoints, which fold it differently.
// It counts the steps that no folding changes, and then the statements since the last of them.
func (r *Run) sameStep(ctx context.Context, old *model.Trace, step int) int {
	isFixed := func(s model.Step) bool {
		return s.Kind == model.KindStart || s.Kind == model.KindPhase || s.Kind == model.KindEnd
	}
	want, fixed := old.Step(step), 0
	old.Seek(step+1, model.Backward, func(s model.Step) bool {
		if isFixed(s) {
			fixed++
		}
		return false
	})
	seen, counted := 0, -1
	found, _ := r.find(ctx, -1, model.Forward, matching(func(s model.Step) bool {
		if isFixed(s) && s.Index > counted {
			seen, counted = seen+1, s.Index
		}
		return seen > fixed || seen == fixed &&
			(s.Statements > want.Statements || s.Statements == want.Statements && s.Kind == want.Kind)
	}))
	return found
}
