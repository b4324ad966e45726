package loop

import (
	"iter"
	"runtime/debug"
	"slices"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
)

// RuleWorkerStarts is why a Worker's script runs.
var RuleWorkerStarts = model.NewRule("thread.starts")

var ruleThreadEnds = model.NewRule("thread.ends")

// crew is the threads of a run. Each Worker is a coroutine, which the main thread resumes while it is paused itself.
type crew struct {
	run     *Run
	alive   []*Agent // the main thread first
	started int
	current *Agent
	parked  int // bytes in the engines of the others
	memory  engine.SharedMemory
	waiters []*waiter
}

// Worker is what a runtime says of a thread that is to start.
type Worker struct {
	// Script names the task that runs its file.
	Script model.Label
	// Main runs its loop, from the given task on, which has been announced. It may also end with Thread.Halt.
	Main func(t *Thread, script *Task) model.End
	// Ended is called on the thread as it ends, even if it never began. It must not run JavaScript.
	Ended func(end model.End)
	// EndCost is how long the thread takes to end.
	EndCost time.Duration
}

// worker is what only a Worker's Agent has.
type worker struct {
	plan           Worker
	script         *Task
	parent         *Agent
	resume         func() (struct{}, bool)
	stop           func()
	yield          func(struct{}) bool
	doomed, ending bool
}

// threadOver is the panic that unwinds a Worker's stack.
type threadOver struct{}

func (c *crew) add(parent *Agent) *Agent {
	a := &Agent{ID: model.ThreadID(c.started), crew: c, worker: worker{parent: parent}}
	a.clock.chooser, a.clock.keepPace = &c.run.chooser, a.keepPace
	c.alive, c.started = append(c.alive, a), c.started+1
	return a
}

// Spawn makes a Worker's thread, which does nothing until Start.
func (a *Agent) Spawn(plan Worker) *Agent {
	t := a.thread
	if a.crew.started > model.MostWorkers {
		at := t.Source.Here()
		halt(model.End{
			Reason: model.OverLimit, Code: model.ExitNeverEnds, At: at,
			Message: model.NewFact("thread.too-many", t.Limiter.starter(at), model.Quantity(model.MostWorkers)),
		})
	}
	a.Sync()
	child := a.crew.add(a)
	child.plan, child.untimed, t.Limiter.startedAt = plan, true, t.Source.Here()
	t.Limiter.threads++
	if t.Steps.effect(); t.Steps.Recording() {
		t.Steps.recorder.AddThread()
	}
	child.script = a.Announce(child, plan.Script)
	child.resume, child.stop = iter.Pull(child.live)
	return child
}

// Start has a Worker begin after about the usual time.
func (a *Agent) Start(child *Agent, usual time.Duration, r Range) {
	if !child.doomed {
		cause := func() model.Fact { return model.NewFact("thread.cause.start", child.ID.Name()) }
		due := a.clock.Expect(a.clock.Now().Add(usual), r, cause)
		delays := a.thread.Chooser.Operations.Begin(a.thread, child.script, model.WorkerStart, due)
		child.next, child.untimed = due.Add(delays.Total()), false
	}
}

// Terminate ends a Worker wherever it is, before it can do anything more.
func (a *Agent) Terminate(child *Agent) {
	if a.Sync(); child.state != ended && !child.ending {
		child.doomed = true
		a.wake(child)
	}
}

// live is a Worker's whole life.
func (a *Agent) live(yield func(struct{}) bool) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if stop := recover(); stop != nil && stop != (threadOver{}) {
			panic(stop)
		}
	}()
	a.yield, a.clock.base, a.caughtUp = yield, a.next, a.next.At
	t := a.crew.run.begin(a)
	a.endIfDoomed()
	t.Halt(t.play(func(t *Thread) model.End { return a.plan.Main(t, a.script) }))
}

func (a *Agent) endIfDoomed() {
	if a.doomed && !a.ending {
		a.clock.Block(a.next)
		a.end(model.End{Reason: model.Cancelled})
	}
}

// end does not return.
func (a *Agent) end(end model.End) {
	t := a.thread
	if a.ending = true; t.Steps.Recording() {
		t.Steps.settle()
	}
	t.running = nil
	t.SetPhase(model.PhaseExit)
	a.clock.Spend(a.plan.EndCost)
	a.Sync()
	t.Steps.Event(ruleThreadEnds, endOfThread(t, end))
	a.plan.Ended(end)
	for _, other := range a.crew.alive {
		if other.parent == a {
			other.doomed = true
			a.wake(other)
		}
	}
	a.state, a.letters = ended, FIFO[func()]{}
	panic(threadOver{})
}

func endOfThread(t *Thread, end model.End) model.Fact {
	switch {
	case end.Reason == model.Cancelled:
		return model.NewFact("thread.ends.terminated")
	case end.Reason != model.Finished:
		return model.NewFact("thread.ends.failed")
	case end.At.Line != 0:
		return model.NewFact("thread.ends.by-line", t.Source.Where(end.At))
	}
	return model.NewFact("thread.ends.idle")
}

// earliest gives the thread that is to go on: the given one in a tie, and the main one if all wait for each other.
func (c *crew) earliest(first *Agent, before func(a, b Moment) bool) *Agent {
	for _, a := range c.alive {
		if a != first && !a.untimed && (first.untimed || before(a.next, first.next)) {
			first = a
		}
	}
	if first.untimed {
		return c.alive[0]
	}
	return first
}

// handOver lets another thread run, and returns when it is this one's turn again.
func (a *Agent) handOver(next *Agent) {
	c, t := a.crew, a.thread
	if t.Steps.Recording() {
		t.Steps.showJobs()
	}
	used := t.VM.Memory()
	c.current, c.parked = next, c.parked+used
	if a.ID == model.MainThread {
		c.runWorkers()
	} else if !a.yield(struct{}{}) {
		panic(threadOver{})
	}
	c.parked -= used
	c.run.switchTo(t)
	t.Limiter.poll()
	a.endIfDoomed()
}

// runWorkers goes on until it is the main thread's turn.
func (c *crew) runWorkers() {
	main := c.alive[0]
	for a := c.current; a != main; a = c.current {
		if _, goesOn := a.resume(); !goesOn {
			c.run.switchTo(main.thread)
			c.release(a)
			c.alive = slices.DeleteFunc(c.alive, func(other *Agent) bool { return other == a })
			c.waiters = slices.DeleteFunc(c.waiters, func(w *waiter) bool { return w.agent == a })
			c.current = c.earliest(main, main.clock.Before)
		}
	}
}

// release frees a thread's engine.
func (c *crew) release(a *Agent) {
	if t := a.thread; t != nil {
		c.run.draws.end(t.VM, t.randomState)
		t.VM.Close()
		t.Limiter.threads--
		a.thread, t.VM = nil, nil
	}
}

// disband ends every thread, as the run is over.
func (c *crew) disband() {
	for _, a := range c.alive {
		if a.stop != nil {
			a.stop()
		}
		c.release(a)
	}
	c.memory.Close()
}
