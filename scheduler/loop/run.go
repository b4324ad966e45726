package loop

import (
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/evtui/evtui/model"
)

// Runtime is one modelled runtime.
type Runtime struct {
	model.Runtime
	// Main runs the program to its end.
	Main func(*Thread) model.End
	// Has reports whether the real runtime has a global, a member such as fs.rm, or a module such as node:fs.
	Has func(api string) bool
}

// Config says what to do with a run as it goes. All of it is optional but the Gate.
type Config struct {
	Gate *Gate
	// Recorder receives the steps.
	Recorder *model.Recorder
	// Print receives what the program writes to the console.
	Print func(model.Stream, string)
	// Hint receives evtui's own remarks.
	Hint func(model.Fact)
	// Search makes the run note which other choices could change it.
	Search bool
	// Observer watches a recorded run from the inside.
	Observer Observer
	// Runtimes lists every runtime, so that a hint can name one that has what this one lacks.
	Runtimes func() []Runtime
}

// Run is one run of a program.
type Run struct {
	input   Input
	runtime model.Runtime
	config  Config

	crew    crew
	chooser Chooser
	draws   draws
	limiter Limiter
	hints   []model.Fact // given so far
	over    atomic.Bool  // the trace has been finished, perhaps from outside

	running *Thread
}

// halted is the panic that ends a run early.
type halted struct{ end model.End }

func halt(end model.End) { panic(halted{end}) }

// New prepares a run.
func New(in Input, runtime model.Runtime, config Config) *Run {
	in.Limits = in.Limits.WithDefaults()
	if in.Start.IsZero() {
		in.Start = time.Date(2026, time.January, 1, 12, 0, 0, 0, time.UTC)
	}
	r := &Run{input: in, runtime: runtime, config: config}
	r.limiter = Limiter{limits: in.Limits, gate: config.Gate}
	r.draws = draws{seed: in.Seed, chooser: &r.chooser}
	if len(in.Choices) > 0 && in.Choices[0].Point == model.DrawsPoint {
		r.draws.series, in.Choices = in.Choices[0].Option, in.Choices[1:]
	}
	r.chooser.start(in, config.Search)
	r.crew.run = r
	return r
}

// Play runs the program under a runtime, on the calling goroutine, and frees its memory.
func (r *Run) Play(main func(*Thread) model.End) (end model.End) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		stop, frozen := recover(), r.config.Gate.loan.end()
		switch early, isHalt := stop.(halted); {
		case stop == nil:
		case isHalt:
			end = early.end
		case frozen:
			end = r.limiter.stopped(r.running.Source.LastStatement())
		default:
			end = model.End{
				Reason: model.Faulted, Code: model.ExitNotModelled, Stack: string(debug.Stack()),
				Message: model.NewFact("end.bug", model.Text(fmt.Sprint(stop))),
			}
		}
		r.finish(end)
	}()
	growStack(0)
	if r.config.Recorder != nil {
		r.config.Recorder.Conceal(r.input.Env)
		r.config.Recorder.AddFile(0, r.input.Program.File(0))
	}
	return r.begin(r.crew.add(nil)).play(main)
}

// begin gives a thread its engine.
func (r *Run) begin(a *Agent) *Thread {
	t := newThread(r, a)
	r.switchTo(t)
	t.boot()
	return t
}

// switchTo points the shared parts at the thread that is to run.
func (r *Run) switchTo(t *Thread) {
	r.running, r.limiter.source, r.chooser.show = t, t.Source, t.Steps.showChoice
	r.config.Gate.loan.begin(t.VM)
	if limit := r.input.Limits.Memory; limit > 0 {
		t.VM.SetMemoryLimit(max(1, limit-r.crew.parked))
	}
}

func (r *Run) finish(end model.End) {
	if r.running == nil {
		r.finishTrace(end)
		return
	}
	r.running.Steps.finish(end)
	if r.config.Observer != nil && end.Reason <= model.WaitingForever {
		r.config.Observer.Ended(r.running)
	}
	r.crew.disband()
}

// finishTrace closes the trace without a last step.
func (r *Run) finishTrace(end model.End) {
	if r.config.Recorder != nil && !r.over.Swap(true) {
		r.config.Recorder.Finish(end)
	}
}

// Abandon ends a stopped run from outside, when it is busy or blocked outside the engine. It reads
// none of the run's state, and neither may its caller. The run ends when it next looks at its gate.
func (r *Run) Abandon() model.End {
	end := r.limiter.stoppedEnd(model.Span{}, wholeProgram)
	r.finishTrace(end)
	return end
}

// Outcome gives what a finished searching run has learned, without its output and end.
func (r *Run) Outcome() model.Outcome {
	c := &r.chooser
	c.timing.Drew = r.draws.used
	return model.Outcome{
		Causes: append(r.draws.causes(), c.causes...), Timing: c.timing, Truncated: c.truncated, Schedule: c.schedule,
	}
}

// growStack makes room for a usual run while the goroutine's stack is still cheap to copy, rather
// than in several doublings deep inside the engine. Its argument is always 0.
//
//go:noinline
func growStack(index int) byte {
	if index == 0 {
		return 0
	}
	var room [48 << 10]byte
	room[index] = 1
	return room[index/2]
}
