// Package scheduler runs a program under a modelled runtime: step by step for the screen, or whole
// for a command. Every run is a pure function of its [Input].
package scheduler

import (
	"context"
	"sync"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/source"
)

// The types that describe a run.
type (
	Input      = loop.Input
	Limits     = loop.Limits
	Click      = loop.Click
	Breakpoint = loop.Breakpoint
	Program    = source.Program
)

// DefaultSlip is the usual value of Input.Slip.
const DefaultSlip = loop.DefaultSlip

// DefaultLimits gives the limits that a zero Limits stands for.
func DefaultLimits() Limits { return loop.DefaultLimits() }

// Scheduler records one run lazily, on a goroutine of its own, so a program that never ends can be
// stepped. Its methods may be called from any goroutine.
type Scheduler struct {
	trace   *model.Trace
	gate    *loop.Gate
	start   func()
	turn    chan struct{} // held by the one Advance that is moving the run
	stopped chan struct{}
	over    chan struct{}
	close   func()
}

// New prepares a run without starting it. Of the input's limits, only Memory, Output and Steps
// apply: the caller decides how far to go.
func New(in Input) (*Scheduler, error) {
	runtime, err := lookUp(in.Runtime)
	if err != nil {
		return nil, err
	}
	in.Limits = unhurried(in.Limits)
	trace, recorder := model.NewTrace(runtime.Runtime)
	s := &Scheduler{
		trace: trace, gate: loop.NewGate(0),
		turn: make(chan struct{}, 1), stopped: make(chan struct{}), over: make(chan struct{}),
	}
	s.start = sync.OnceFunc(func() {
		go func() {
			defer close(s.over)
			loop.New(in, runtime.Runtime, loop.Config{Gate: s.gate, Recorder: &recorder, Runtimes: registry}).Play(runtime.Main)
		}()
	})
	s.close = sync.OnceFunc(func() {
		s.gate.Stop(loop.Cancel)
		close(s.stopped)
	})
	return s, nil
}

// unhurried lifts the limits that only keep a command from running too long.
func unhurried(limits Limits) Limits {
	return Limits{
		Time: -1, Callbacks: -1, Repeats: -1, Lines: -1, Memory: limits.Memory, Output: limits.Output, Steps: limits.Steps,
	}
}

// Trace is the run's record so far. It may be read while the run advances.
func (s *Scheduler) Trace() *model.Trace { return s.trace }

// Step records one more step, and reports whether there was one.
func (s *Scheduler) Step() bool {
	length := s.trace.Len()
	s.Advance(context.Background(), length+1)
	return s.trace.Len() > length
}

// Advance runs until the trace has length steps, the run ends, or ctx is done, and then pauses the
// run. It reports whether the run can go on.
func (s *Scheduler) Advance(ctx context.Context, length int) bool {
	if ctx.Err() != nil {
		return s.canGoOn()
	}
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return s.canGoOn()
	}
	s.gate.SetGoal(length)
	defer s.gate.SetGoal(0)
	s.start()
	for s.trace.Len() < length && s.canGoOn() && ctx.Err() == nil {
		select {
		case <-s.gate.Paused():
		case <-s.over:
		case <-s.stopped:
		case <-ctx.Done():
		}
	}
	return s.canGoOn()
}

func (s *Scheduler) canGoOn() bool {
	select {
	case <-s.stopped:
		return false
	default:
		_, over := s.trace.End()
		return !over
	}
}

// Close ends the run, even inside a built-in, and frees its engine. It does not wait.
func (s *Scheduler) Close() { s.close() }
