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

// microtasks follows the engine's own queue of jobs.
type microtasks struct {
	host     FIFO[*Task] // the tasks behind the engine's host jobs
	shown    FIFO[shownJob]
	runJob   func() // the VM's RunJob, bound once
	watching bool
	pauses   pauses
	// origins holds, by the promise that it works towards, what a future job inherits.
	origins     map[engine.PromiseID]origin
	lastSettled engine.PromiseID
	resumed     engine.PromiseID // the result of the running await's function, until that is settled
}

// shownJob is a microtask of a recorded run.
type shownJob struct {
	task *Task
	job  engine.Job
}

// origin is where a then was called, or an async function.
type origin struct {
	name    string
	at      model.Span
	context *Context
	mark    model.Mark // of the then or the async call, once it has been shown
}

func (m *microtasks) keepContext(promise engine.PromiseID, context *Context) {
	if from := m.origins[promise]; from.context != context {
		from.context = context
		m.origins[promise] = from
	}
}

func (m *microtasks) keepMark(promise engine.PromiseID, mark model.Mark) {
	if from, known := m.origins[promise]; known && from.mark != mark {
		from.mark = mark
		m.origins[promise] = from
	}
}

// HasMicrotask reports whether any microtask is queued.
func (l *Loop) HasMicrotask() bool { return l.VM.HasJob() }

// QueueMicrotask adds a task to the queue that promises use.
func (l *Loop) QueueMicrotask(t *Task) {
	l.microtasks.host.Push(t)
	l.VM.ReserveJob()
	t.in = model.Microtasks
	l.countHeld(t, true)
	if l.Recording() {
		l.effect()
		l.showNewJobs()
	}
}

// RunMicrotask runs the first microtask, which must exist. Only a queued task can throw: what a
// promise's callback throws rejects a promise instead.
func (l *Loop) RunMicrotask(rule model.Rule) *engine.Exception {
	m := &l.microtasks
	var next shownJob
	if l.Recording() {
		l.settleStep()
		next = m.shown.Pop()
	} else if m.watching {
		next.job = l.VM.NextJob()
	}
	if l.VM.NextJobIsHost() {
		l.VM.RunJob()
		t := m.host.Pop()
		return l.Run(t, cmp.Or(t.rule, rule))
	}
	t := next.task
	if t == nil {
		t = &Task{Do: m.runJob, in: model.Microtasks, context: m.origins[next.job.Promise].context}
	}
	t.repeats = l.usage.repeats
	// The first of a drain keeps the rule that says why it began.
	if latest := l.usage.latest; latest != nil && latest.ranFrom == model.Microtasks {
		rule = ruleFor(next.job.Kind, rule)
	}
	return l.Run(t, rule)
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
func (l *Loop) showNewJobs() {
	m := &l.microtasks
	for l.VM.HasUnseenJob() {
		job := l.VM.SeeJob()
		var t *Task
		if job.Kind == engine.HostJob {
			t = m.host.Items()[m.host.Len()-1]
		} else {
			t = m.pauses.resume(job)
			t.Do, t.in, t.context = l.jobRunner(job), model.Microtasks, m.origins[job.Promise].context
		}
		m.shown.Push(shownJob{t, job})
		l.moves++
		l.config.Recorder.Move(l.register(t), model.Microtasks, l.moves, false)
		if t.FollowsPromise() {
			m.keepMark(job.Promise, t.mark)
		}
	}
}

// jobRunner gives the work of a job in a recorded run, where an await also shows its next pause.
func (l *Loop) jobRunner(job engine.Job) func() {
	if job.Kind != engine.AwaitJob || !job.Paused.Valid() {
		return l.microtasks.runJob
	}
	result, body := job.Promise, job.Paused.Code()
	return func() {
		m := &l.microtasks
		m.resumed = result
		m.runJob()
		l.leaveAsyncCall(result, body, m.resumed != 0)
	}
}

func (l *Loop) labelJob(job engine.Job) model.Label {
	from := l.microtasks.origins[job.Promise]
	label := model.Label{Name: from.name, At: from.at}
	switch job.Kind {
	case engine.ReactionJob:
		l.nameCallback(&label, job.Handler)
		if from.name == "" { // only for await and yield* call then unseen, on the items of a plain iterator
			label.Name = model.NameUnwrap
		} else if from.name == "then" && label.Callback == "" && job.Handler.Code() == 0 {
			label.Library = "Promise" // one of the functions that finally makes
		}
	case engine.RelayJob:
		label.Name, label.Skipped = cmp.Or(label.Name, "then"), true
	case engine.AwaitJob:
		label.Name = model.NameAwait
		if !job.Paused.Valid() {
			break
		}
		l.nameCallback(&label, job.Paused.Function())
		if job.Paused.Function().FunctionName() == "<eval>" {
			label.Tag = model.TagModule
		}
		if l.scripts.visible(job.Paused) {
			label.At = l.spanOf(job.Paused)
		}
	case engine.ThenableJob:
		label.Name, label.At = model.NameThenable, l.Here()
	case engine.AdoptJob:
		label.Name = model.NameAdopt
	default:
		label.Name = model.NameEngine
	}
	if label.At.Line == 0 {
		label.At = l.Here()
	}
	return label
}
