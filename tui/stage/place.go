package stage

import (
	"context"
	"strings"

	"github.com/evtui/evtui/model"
)

// place is where the person is in a run, in terms that outlast an edit or a change of runtime.
type place struct {
	side   int
	step   model.Step
	atEnd  bool
	text   string     // of the main file
	task   model.Task // running at the step, or last before it
	visits int        // steps like this one in the task, up to and including it
}

// place gives the current place. A program that does not load has none, and hands on the last one.
func (s *Stage) place() place {
	r := s.Run()
	if end, _ := r.Trace.End(); end.Reason == model.Invalid || !s.Ready() {
		return s.Program.place
	}
	p := place{side: s.Side, step: s.Step(s.Side), text: r.Input.Program.Text}
	p.atEnd = r.Over() && p.step.Index == r.Last()
	if start, found := r.Trace.Seek(p.step.Index+1, model.Backward, func(s model.Step) bool {
		if p.resembles(s) {
			p.visits++
		}
		return s.Kind == model.KindStart
	}); found {
		p.task = r.Trace.Task(r.Trace.Step(start).Task)
	}
	s.Program.place = p
	return p
}

func (p *place) resembles(s model.Step) bool {
	return s.Kind == p.step.Kind && s.At.File == p.step.At.File && s.At.Line == p.step.At.Line
}

// follow renumbers the place's lines for a new text.
func (p *place) follow(text string) {
	old, now := strings.Split(p.text, "\n"), strings.Split(text, "\n")
	for _, at := range []*model.Span{&p.step.At, &p.task.At, &p.task.Code} {
		for _, line := range []*int32{&at.Line, &at.EndLine} {
			if at.File == 0 && *line > 0 && int(*line) <= len(old) {
				*line = int32(sameLine(old, now, int(*line)-1) + 1)
			}
		}
	}
}

// toPlace goes to the same line of the same callback, or as near to that as the new run allows.
func toPlace(p place) route {
	return func(ctx context.Context, s *Runs, from Position) (Position, string) {
		side := min(p.side, len(s.Sides)-1)
		r, step := s.Sides[side], p.step.Index
		r.recordUpTo(ctx, step+1, timeBudget)
		r.recordUpTo(ctx, 2*step+margin, sliceTime)
		if p.atEnd && r.Over() {
			return toEnd(ctx, s, from)
		}
		p.follow(r.Input.Program.Text)
		task, found := r.Trace.Counterpart(p.task)
		if p.task.Started == 0 { // the script, whatever a runtime calls it
			task, found = model.Task{}, true
		}
		if found {
			step = p.within(r.Trace, task.Started)
		}
		return toStep(side, min(step, r.Last()))(ctx, s, from)
	}
}

// within finds the place in the callback that starts at a step, or else goes as many steps into it.
func (p *place) within(t *model.Trace, start int) int {
	visits, last := 0, start
	t.Seek(start-1, model.Forward, func(s model.Step) bool {
		if s.Kind == model.KindStart && s.Index > start {
			return true
		}
		last = s.Index
		if p.resembles(s) {
			visits++
		}
		return visits == p.visits
	})
	if visits == p.visits {
		return last
	}
	return min(last, start+p.step.Index-p.task.Started)
}

// sameLine gives the line of now that has the text and the count of earlier copies of old[line].
// A line that was itself edited keeps its number.
func sameLine(old, now []string, line int) int {
	copies := 0
	for _, text := range old[:line] {
		if text == old[line] {
			copies++
		}
	}
	for n, text := range now {
		if text == old[line] {
			if copies--; copies < 0 {
				return n
			}
		}
	}
	return min(line, len(now)-1)
}
