package loop

import (
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
)

const (
	taskCost      = time.Microsecond
	microtaskCost = 50 * time.Nanosecond // also a tick's
)

// A pane shows its tasks by an order, which is a time, or a rank above a count of moves.
const (
	rankShift   = 40
	lastInOrder = 1 << 62
)

// NewTask makes a task that is scheduled from the running line, in the current async context.
// The callback only lends its name, and may be undefined.
func (t *Thread) NewTask(name string, callback engine.Value, do func()) *Task {
	return t.InitTask(new(Task), name, callback, do)
}

// InitTask is NewTask for a zero task that is part of something else, which saves a miss of the cache.
func (t *Thread) InitTask(task *Task, name string, callback engine.Value, do func()) *Task {
	task.Label, task.Do, task.context = t.Source.NewLabel(name, callback), do, t.Context
	t.made++
	task.serial = t.made
	if t.running != nil {
		task.repeats = t.running.repeats
	}
	return task
}

// Running is the task being run, or nil.
func (t *Thread) Running() *Task { return t.running }

// Wait shows a task as waiting, until due, or for something other than time if due is 0. Call it
// again to change whether the task keeps the process alive.
func (t *Thread) Wait(task *Task, due time.Duration, keepsAlive bool) {
	task.due, t.Clock.spins = due, 0
	order := int64(due)
	if due == 0 {
		order = lastInOrder
	}
	t.move(task, model.Waiting, order, !keepsAlive)
}

// Put shows a task at the back of a queue, taking it from wherever it was.
func (t *Thread) Put(task *Task, q model.Queue) { t.PutRanked(task, q, 0) }

// PutRanked is Put for a queue with priorities: the task goes behind every task of the same or a
// lower rank. Ranks lie within ±2^22.
func (t *Thread) PutRanked(task *Task, q model.Queue, rank int) {
	t.move(task, q, int64(rank)<<rankShift+t.Steps.nextOrder(), false)
}

// PutFirst shows a task at the front of a queue.
func (t *Thread) PutFirst(task *Task, q model.Queue) {
	t.move(task, q, -lastInOrder-t.Steps.nextOrder(), false)
}

// PutAt is Put for a queue whose runtime keeps its own order: the lowest is shown first.
func (t *Thread) PutAt(task *Task, q model.Queue, order int64) { t.move(task, q, order, false) }

// Drop shows that a task has left its queue without running.
func (t *Thread) Drop(task *Task) {
	if task.in != model.NoQueue {
		t.move(task, model.NoQueue, 0, false)
	}
}

func (t *Thread) move(task *Task, to model.Queue, order int64, unref bool) {
	if t.Steps.Recording() {
		t.Steps.effect()
		t.run.config.Recorder.Move(t.Steps.register(task), to, order, unref)
	}
	task.in = to
	t.Limiter.countHeld(task, to != model.NoQueue)
}

// Run takes a task from its queue and runs it, for the reason that rule gives. It returns what the
// task threw, if anything, which lives in the caller's scope. Tasks may run inside one another.
func (t *Thread) Run(task *Task, rule model.Rule) *engine.Exception {
	outer, context := t.running, t.Context
	t.start(task, rule)
	thrown := t.VM.Try(task.Do)
	if thrown != nil {
		t.ThrowContext = t.Context
	}
	if t.Steps.Recording() {
		t.Steps.settle()
	}
	t.running, t.Context = outer, context
	return thrown
}

func (t *Thread) start(task *Task, rule model.Rule) {
	t.Limiter.poll()
	if t.Steps.Recording() {
		t.Steps.settle()
	}
	if task.in == model.NoQueue && t.running == nil && task.Prompt.Kind == model.Scheduling {
		task.Prompt.Kind = model.Unprompted
	}
	task.ranFrom, task.in = task.in, model.NoQueue
	t.Limiter.countHeld(task, false)
	t.running, t.Context = task, task.context
	if !task.ranFrom.IsMicro() && !t.VM.Top().Valid() {
		t.VM.BetweenTasks()
	}
	t.repeats, t.latest = task.repeats, task
	t.inPhase++
	t.Limiter.countCallback(task)
	t.Source.hearProbes()
	if task.ranFrom.IsMicro() {
		t.Clock.Spend(microtaskCost)
	} else {
		t.Clock.Spend(taskCost)
	}
	t.Chooser.began(t, task)
	if t.Steps.Recording() {
		t.Steps.beginTask(task, rule)
	}
}
