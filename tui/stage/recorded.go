package stage

import (
	"context"
	"time"

	"github.com/evtui/evtui/internal/analysis/compare"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/scheduler/source"
	"github.com/evtui/evtui/tui/work"
)

// SetBeside puts the model's run, if there is one, beside a recording that has just been put on the stage.
func (s *Stage) SetBeside(modelled *model.Trace) {
	if modelled != nil {
		s.Sides = append(s.Sides, &Run{Trace: modelled, Input: scheduler.Input{Program: s.Program.Program(), Runtime: modelled.Runtime.Name}})
		s.pair = compare.NewPair(s.Sides[0].Trace, modelled)
	}
}

// OpenTrace shows the trace that a job makes, at a time on its clock.
func (s *Stage) OpenTrace(makeTrace func() *model.Trace, at time.Duration, opened func()) {
	s.Start(func(context.Context) work.Report {
		trace := makeTrace()
		return func() {
			main := trace.File(0)
			s.close()
			s.Program, s.Side = NewProgram(source.FromText(main.Name, main.Text)), 0
			s.Runs = FromTrace(s.life, s.pool, s.Program, trace).Runs
			opened()
			s.OnRerun()
			s.GoTo(0, trace.Thread(model.MainThread).StepAt(at))
		}
	})
}
