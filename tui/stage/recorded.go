package stage

import (
	"context"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/source"
	"github.com/evtui/evtui/tui/work"
)

// OpenTrace shows the trace that a job makes, at a time on its clock.
func (s *Stage) OpenTrace(makeTrace func() *model.Trace, at time.Duration, opened func()) {
	s.Start(func(context.Context) work.Report {
		trace := makeTrace()
		return func() {
			main := trace.File(0)
			s.close()
			s.Program, s.Side = NewProgram(source.FromText(main.Name, main.Text)), 0
			s.Runs = FromTrace(s.life, s.pool, s.Program, trace, nil).Runs
			opened()
			s.OnRerun()
			s.GoTo(0, trace.Thread(model.MainThread).StepAt(at))
		}
	})
}
