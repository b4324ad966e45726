package loop

import (
	"cmp"
	"strings"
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

// Task is a callback on its way through the queues, or an open handle. It runs at most once.
// Set its Label before it first waits or is queued.
type Task struct {
	model.Label
	// Do is what running the task does. It may throw.
	Do func()
	// Prompt is set for a task that the runtime makes by itself.
	Prompt model.Prompt

	id      model.TaskID
	mark    model.Mark // until it has an id, that of the callback that it carries on
	after   model.Mark
	serial  uint64     // tells apart the tasks that the program made, in any kind of run
	rule    model.Rule // of a microtask that no line of the program names
	context *Context
	repeats int
	due     time.Duration
	in      model.Queue
	ranFrom model.Queue
	held    bool // it counts towards the memory limit
}

// NewTask makes a task that is scheduled from the running line, in the current async context.
// The callback only lends its name, and may be undefined.
func (l *Loop) NewTask(name string, callback engine.Value, do func()) *Task {
	t := &Task{Label: l.NewLabel(name, callback), Do: do, context: l.Context}
	l.made++
	t.serial = l.made
	if l.running != nil {
		t.repeats = l.running.repeats
	}
	return t
}

// NewLabel labels a callback that is scheduled from the running line.
func (l *Loop) NewLabel(name string, callback engine.Value) model.Label {
	label := model.Label{Name: name, At: l.Here()}
	l.nameCallback(&label, callback)
	return label
}

// nameCallback fills in what a label says of its function.
func (l *Loop) nameCallback(label *model.Label, function engine.Value) {
	label.Callback = callbackName(function)
	code := function.Code()
	if code == 0 {
		label.Callback = cmp.Or(label.Callback, function.SettlerName())
	}
	if !l.Recording() || code.Script() == 0 {
		return
	}
	if code.Script() != l.scripts.latest {
		label.Library = l.libraryOf(code.Script())
	}
	if label.Library == "" {
		label.Code = l.steps.bodies.of(l.VM, code)
	}
}

// bodies remembers where each function's code is written.
type bodies map[engine.Code]model.Span

func (b *bodies) of(vm *engine.VM, code engine.Code) model.Span {
	body, known := (*b)[code]
	if !known && vm.UnitOf(code.Script()) != nil {
		if *b == nil {
			*b = bodies{}
		}
		body = vm.BodyOf(code)
		(*b)[code] = body
	}
	return body
}

// callbackName is a function's name, unless that would say nothing to the program's author.
func callbackName(function engine.Value) string {
	name := strings.TrimPrefix(function.FunctionName(), "bound ")
	if name == "<eval>" {
		return ""
	}
	return name
}

// Again makes the next round of a task: the same label, context and work. It keeps the mark, if
// no other task has that by the time it is shown.
func (t *Task) Again() *Task {
	return &Task{Label: t.Label, Do: t.Do, mark: t.mark, context: t.context, serial: t.serial, repeats: t.repeats}
}

// CarryOn shows a new task as the next stage of an earlier one's callback, under the same mark.
func (t *Task) CarryOn(earlier *Task) { t.mark = earlier.mark }

// Mark is the task's number in a recorded run, once it has been shown.
func (t *Task) Mark() model.Mark { return t.mark }

// CountRepeat marks a timer or frame as one more link in a chain, which Limits.Repeats bounds.
func (t *Task) CountRepeat() { t.repeats++ }

// In is the queue that holds the task now.
func (t *Task) In() model.Queue { return t.in }

// Running is the task being run, or nil.
func (l *Loop) Running() *Task { return l.running }

// Wait shows a task as waiting, until due, or for something other than time if due is 0. Call it
// again to change whether the task keeps the process alive.
func (l *Loop) Wait(t *Task, due time.Duration, keepsAlive bool) {
	t.due, l.clock.spins = due, 0
	order := int64(due)
	if due == 0 {
		order = lastInOrder
	}
	l.move(t, model.Waiting, order, !keepsAlive)
}

// Put shows a task at the back of a queue, taking it from wherever it was.
func (l *Loop) Put(t *Task, q model.Queue) { l.PutRanked(t, q, 0) }

// PutRanked is Put for a queue with priorities: the task goes behind every task of the same or a
// lower rank. Ranks lie within ±2^22.
func (l *Loop) PutRanked(t *Task, q model.Queue, rank int) {
	l.moves++
	l.move(t, q, int64(rank)<<rankShift+l.moves, false)
}

// PutFirst shows a task at the front of a queue.
func (l *Loop) PutFirst(t *Task, q model.Queue) {
	l.moves++
	l.move(t, q, -lastInOrder-l.moves, false)
}

// PutAt is Put for a queue whose runtime keeps its own order: the lowest is shown first.
func (l *Loop) PutAt(t *Task, q model.Queue, order int64) { l.move(t, q, order, false) }

// Drop shows that a task has left its queue without running.
func (l *Loop) Drop(t *Task) {
	if t.in != model.NoQueue {
		l.move(t, model.NoQueue, 0, false)
	}
}

func (l *Loop) move(t *Task, to model.Queue, order int64, unref bool) {
	if l.Recording() {
		l.effect()
		l.config.Recorder.Move(l.register(t), to, order, unref)
	}
	t.in = to
	l.countHeld(t, to != model.NoQueue)
}

func (l *Loop) register(t *Task) model.TaskID {
	if t.id == model.NoTask {
		t.id, t.mark = l.config.Recorder.AddTask(l.config.Recorder.Label(t.Label), t.due, t.mark, t.after)
		if t.Prompt.Kind != model.Scheduling {
			l.config.Recorder.SetPrompt(t.id, t.Prompt)
		}
	}
	return t.id
}

// Run takes a task from its queue and runs it, for the reason that rule gives. It returns what the
// task threw, if anything, which lives in the caller's scope. Tasks may run inside one another.
func (l *Loop) Run(t *Task, rule model.Rule) *engine.Exception {
	outer, context := l.running, l.Context
	l.start(t, rule)
	thrown := l.VM.Try(t.Do)
	if thrown != nil {
		l.ThrowContext = l.Context
	}
	if l.Recording() {
		l.settleStep()
	}
	l.running, l.Context = outer, context
	return thrown
}

func (l *Loop) start(t *Task, rule model.Rule) {
	l.poll()
	if l.Recording() {
		l.settleStep()
	}
	if t.in == model.NoQueue && l.running == nil && t.Prompt.Kind == model.Scheduling {
		t.Prompt.Kind = model.Unprompted
	}
	t.ranFrom, t.in = t.in, model.NoQueue
	l.countHeld(t, false)
	l.running, l.Context = t, t.context
	l.countCallback(t)
	l.hearProbes()
	if t.ranFrom.IsMicro() {
		l.Spend(microtaskCost)
	} else {
		l.Spend(taskCost)
	}
	l.chooser.schedule = mix(l.chooser.schedule, t.serial)
	if l.Recording() {
		l.beginTask(t, rule)
	}
}
