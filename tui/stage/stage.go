// Package stage holds what is being studied: a program, its one or two runs, the position in them,
// and the searches for other orders. It draws nothing. Whatever runs the engine or walks a trace
// happens in the background, so no method waits.
package stage

import (
	"context"

	"github.com/evtui/evtui/internal/analysis/compare"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/tui/work"
)

// Stage is the current program and its runs.
type Stage struct {
	*Runs
	Program *Program
	Side    int        // the one that keys act on
	Because model.Fact // why the runtime was chosen, if the person did not name it
	Notice  string     // a short answer to the last key
	Remark  string     // a longer one, which stays until the next move
	Job     work.Job
	// OnMove is called when the position has changed, and OnRerun when the runs have.
	OnMove, OnRerun func()

	life     context.Context // outlasts a rerun
	pool     *work.Pool
	settings scheduler.Input // what every run shares: seed, limits and the like
	searches searches
	dropped  string // the runtime that last left the split view
}

// New puts a program on one or two runtimes. The input's choices and clicks are for the first.
func New(ctx context.Context, pool *work.Pool, p *Program, in scheduler.Input, runtimes []string) (*Stage, error) {
	s := &Stage{Program: p, OnMove: func() {}, OnRerun: func() {}, life: ctx, pool: pool, settings: in}
	inputs := s.usualInputs(runtimes)
	inputs[0].Choices, inputs[0].Clicks = in.Choices, in.Clicks
	var err error
	s.Runs, err = newRuns(ctx, inputs)
	return s, err
}

// FromTrace puts a trace that has ended on a stage, where nothing can be run again. A second, unless nil, stands beside it.
func FromTrace(ctx context.Context, pool *work.Pool, p *Program, trace, second *model.Trace) *Stage {
	side := func(t *model.Trace) *Run {
		return &Run{Trace: t, Input: scheduler.Input{Program: p.Program(), Runtime: t.Runtime.Name}}
	}
	runs := &Runs{Sides: []*Run{side(trace)}}
	if second != nil {
		runs.Sides, runs.pair = append(runs.Sides, side(second)), compare.NewPair(trace, second)
	}
	runs.ctx, runs.cancel = context.WithCancel(ctx)
	return &Stage{Runs: runs, Program: p, OnMove: func() {}, OnRerun: func() {}, life: ctx, pool: pool}
}

// Saved reports whether the stage shows a saved trace.
func (s *Stage) Saved() bool { return s.Sides[0].scheduler == nil }

// Close stops the runs.
func (s *Stage) Close() { s.close() }

// Run is the run on the side that keys act on.
func (s *Stage) Run() *Run { return s.Sides[s.Side] }

// SidesByFocus lists the sides, with the one that keys act on first.
func (s *Stage) SidesByFocus() []int { return []int{s.Side, 1 - s.Side}[:len(s.Sides)] }

// SyntaxError gives the fault that kept the run from starting, if any.
func (s *Stage) SyntaxError() *model.SyntaxError {
	end, _ := s.Run().Trace.End()
	return end.Syntax
}

// usualInputs gives the usual run of the current program on each runtime.
func (s *Stage) usualInputs(runtimes []string) (inputs []scheduler.Input) {
	for _, name := range runtimes {
		in := s.settings
		in.Program, in.Runtime, in.Choices, in.Clicks = s.Program.Program(), name, nil, nil
		in.Breakpoints = s.Program.Breakpoints
		inputs = append(inputs, in)
	}
	return inputs
}

// Open shows a program from its start.
func (s *Stage) Open(p *Program, runtimes []string) {
	s.Program, s.Side, s.Because = p, 0, model.Fact{}
	s.rerun(s.usualInputs(runtimes), toStep(0, 0))
}

// RunEdits runs the program again if the runs are of an older text.
func (s *Stage) RunEdits() {
	if s.Run().Input.Program != s.Program.Program() {
		s.Reset()
	}
}

// Reset goes back to the usual runs, with no click or choice, and keeps the place.
func (s *Stage) Reset() { s.rerun(s.usualInputs(s.Runtimes()), toPlace(s.place())) }

// Start begins a job, which ends with the runs at the latest.
func (s *Stage) Start(do func(ctx context.Context) work.Report) { s.Job.Start(s.ctx, s.pool, do) }

// travel follows a route, as a job.
func (s *Stage) travel(follow route) {
	runs, from := s.Runs, s.At
	s.Remark = ""
	s.Start(func(ctx context.Context) work.Report {
		if !runs.Ready() {
			runs.recordPast(ctx, Position{}, 0, untilStopped)
		}
		if !runs.Ready() {
			return nil
		}
		to, notice := follow(ctx, runs, from)
		waits := runs.waiting(to)
		return func() {
			runs.At, runs.Waits = to, waits
			if notice != "" {
				s.Notice = notice
			}
			s.OnMove()
		}
	})
}

// rerun replaces the runs, and follows a route from their start.
func (s *Stage) rerun(inputs []scheduler.Input, follow route) {
	runs, err := newRuns(s.life, inputs)
	if err != nil {
		s.Notice = err.Error()
		return
	}
	s.close()
	s.searches.keepOnly(inputs)
	s.Runs, s.Side = runs, min(s.Side, len(inputs)-1)
	s.OnRerun()
	s.travel(follow)
}

// AskAhead starts the background work for what the panes show, unless it is done or under way.
func (s *Stage) AskAhead(inspecting bool) {
	s.lookAhead(s.pool)
	if !s.Ready() || s.Saved() {
		return
	}
	for side, r := range s.Sides {
		if r.Over() {
			s.AskForOrders(side)
		}
	}
	if inspecting {
		in, step := s.Run().Input, s.At[s.Side]
		s.inspection.Ask(s.ctx, s.pool, inspectionKey{s.Side, step}, func(ctx context.Context) Inspection {
			state, err := scheduler.Inspect(ctx, in, step)
			return Inspection{state, err}
		})
	}
}

type inspectionKey struct{ side, step int }

// Inspection is the program's variables and promises, which take a replay.
type Inspection struct {
	model.Inspection
	Err error
}

// Inspection gives the state at this step, or until the replay is done, at an earlier one.
func (s *Stage) Inspection() (state Inspection, fresh bool) { return s.inspection.Get() }
