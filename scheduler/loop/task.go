package loop

import (
	"time"

	"github.com/evtui/evtui/model"
)

// Task is a callback on its way through the queues, or an open handle. It runs at most once.
// Set its Label before it first waits or is queued.
type Task struct {
	// Do is what running the task does. It may throw.
	Do func()

	serial  uint64 // tells apart the tasks that the program made, in any kind of run
	context *Context
	repeats int
	due     time.Duration
	id      model.TaskID
	mark    model.Mark // until it has an id, that of the callback that it carries on
	after   model.Mark
	rule    model.Rule // of a microtask that no line of the program names
	in      model.Queue
	ranFrom model.Queue
	held    bool // it counts towards the memory limit

	// Prompt is set for a task that the runtime makes by itself.
	Prompt model.Prompt
	// Label comes last, so that what every run reads lies together.
	model.Label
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
