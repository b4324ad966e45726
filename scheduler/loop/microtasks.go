package loop

import (
	"cmp"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
)

// The rules for the jobs that no line of the program names.
var (
	ruleAwait    = model.NewRule("microtask.await")
	ruleThenable = model.NewRule("microtask.thenable")
	ruleAdopt    = model.NewRule("microtask.adopt")
	ruleRelay    = model.NewRule("microtask.relay")
)

// Microtasks follows the engine's own queue of jobs.
type Microtasks struct {
	vm       *engine.VM
	steps    *Steps
	limiter  *Limiter
	promises *promises
	runTask  func(*Task, model.Rule) *engine.Exception

	host   FIFO[*Task] // the tasks behind the engine's host jobs
	shown  FIFO[shownJob]
	runJob func() // the VM's RunJob, bound once
}

func newMicrotasks(steps *Steps, limiter *Limiter, runTask func(*Task, model.Rule) *engine.Exception) *Microtasks {
	vm := steps.source.vm
	m := &Microtasks{vm: vm, steps: steps, limiter: limiter, runTask: runTask, runJob: vm.RunJob}
	m.promises = &promises{vm: vm, source: steps.source, steps: steps}
	steps.showJobs = m.showNewJobs
	return m
}

// shownJob is a microtask of a recorded run.
type shownJob struct {
	task *Task
	job  engine.Job     // as the engine describes it
	kind engine.JobKind // as it is shown
}

// Any reports whether any microtask is queued.
func (m *Microtasks) Any() bool { return m.vm.HasJob() }

// Queue adds a task to the queue that promises use.
func (m *Microtasks) Queue(t *Task) {
	m.host.Push(t)
	m.vm.ReserveJob()
	t.in = model.Microtasks
	m.limiter.countHeld(t, true)
	if m.steps.Recording() {
		m.steps.effect()
		m.showNewJobs()
	}
}

// RunNext runs the first microtask, which must exist. Only a queued task can throw: what a
// promise's callback throws rejects a promise instead.
func (m *Microtasks) RunNext(rule model.Rule) *engine.Exception {
	var next shownJob
	if m.steps.Recording() {
		m.steps.settle()
		next = m.shown.Pop()
	} else if m.promises.watching {
		next.job = m.vm.NextJob()
	}
	if m.vm.NextJobIsHost() {
		m.vm.RunJob()
		t := m.host.Pop()
		return m.runTask(t, cmp.Or(t.rule, rule))
	}
	t := next.task
	if t == nil {
		t = &Task{Do: m.runJob, in: model.Microtasks, context: m.promises.origins.Get(next.job.Promise).context}
	}
	t.repeats = m.steps.now.repeats
	// The first of a drain keeps the rule that says why it began.
	if latest := m.steps.now.latest; latest != nil && latest.ranFrom == model.Microtasks {
		rule = ruleFor(next.kind, rule)
	}
	return m.runTask(t, rule)
}

func ruleFor(kind engine.JobKind, usual model.Rule) model.Rule {
	switch kind {
	case engine.AwaitJob:
		return ruleAwait
	case engine.ThenableJob:
		return ruleThenable
	case engine.AdoptJob:
		return ruleAdopt
	case engine.RelayJob:
		return ruleRelay
	default:
		return usual
	}
}

// showNewJobs records the jobs that the engine has queued since it was last asked.
func (m *Microtasks) showNewJobs() {
	for m.vm.HasUnseenJob() {
		seen := m.vm.SeeJob()
		job := m.promises.pauses.recognise(seen)
		var t *Task
		if job.Kind == engine.HostJob {
			t = m.host.Items()[m.host.Len()-1]
		} else {
			t = m.promises.pauses.resume(job)
			t.Do, t.in, t.context = m.jobRunner(job), model.Microtasks, m.promises.origins.Get(job.Promise).context
		}
		m.shown.Push(shownJob{t, seen, job.Kind})
		m.steps.show(t, model.Microtasks)
		if t.FollowsPromise() {
			m.promises.origins.keepMark(job.Promise, t.mark)
		}
	}
}

// jobRunner gives the work of a job in a recorded run, where an await also shows its next pause.
func (m *Microtasks) jobRunner(job engine.Job) func() {
	if job.Kind != engine.AwaitJob {
		return m.runJob
	}
	result, frame, holder := job.Promise, job.Paused, job.Handler
	if job.Generator.IsObject() {
		holder = job.Generator
	}
	return func() { m.resume(result, frame, holder) }
}

// resume runs an await's job. The holder keeps the frame alive: it is the generator, or else the job's handler.
func (m *Microtasks) resume(result engine.PromiseID, frame engine.Frame, holder engine.Value) {
	var body engine.Code
	if frame.Valid() {
		body = frame.Code()
	}
	holder.Keep()
	m.promises.resumed = result
	m.runJob()
	next := engine.Job{Promise: m.promises.resumed, Paused: frame}
	if !holder.IsFunction() { // having answered one call, a generator goes straight on to any that is queued
		next = m.vm.GeneratorJob(holder)
	}
	if next.Promise != 0 {
		m.promises.pauseAgain(next.Promise, next.Paused)
	} else {
		m.promises.leaveAsyncCall(result, body, false)
	}
	holder.Release()
}

// RanDry is for a loop that has nothing left to do: no promise that is still pending can settle.
func (m *Microtasks) RanDry() {
	if m.steps.Recording() {
		for promise := range m.vm.Promises() {
			m.promises.pauses.abandon(promise)
		}
	}
}
