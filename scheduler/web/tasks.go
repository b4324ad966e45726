package web

import (
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

var ruleArrival = model.NewRule("browser.arrival")

// priority orders the task queue: higher runs first. A continuation is one above the tasks of its level.
type priority int8

const (
	idlePriority priority = iota - 3
	background
	backgroundContinuation
	normal
	normalContinuation
	userBlocking
	userBlockingContinuation
	inputPriority
)

// task is a callback that waits for a time, or is in the task queue.
type task struct {
	*loop.Task
	loop.HeapSlot
	heap *loop.Heap[*task] // that holds it
	// rule says why it runs when it does.
	rule     model.Rule
	priority priority
	// due is when it may run, and latest orders it among the waiting tasks.
	due, latest, queuedAt loop.Moment
	// place is its turn among tasks of its priority. Timers of one batch share a place.
	place, serial int64
	// nesting is the length of the chain of timers that ends with this one, and 0 for other tasks.
	nesting int
	// isTimer and isPosted mark tasks from the timer functions and from the scheduler object.
	isTimer, isPosted bool
	// unseen keeps a task that runs none of the program's code out of the panes and the steps.
	unseen bool
}

// order is a queued task's whole rank, lowest first.
func (t *task) order() int64 { return int64(inputPriority-t.priority)<<60 | t.place<<30 | t.serial }

// taskQueue holds the runnable tasks, and those that wait for a time.
type taskQueue struct {
	loop    *loop.Thread
	profile *profile
	runner  *runner

	runnable loop.Heap[*task]
	// arrivals are queued the moment they are due, and lateTimers only between tasks.
	arrivals, lateTimers loop.Heap[*task]
	serial               int64
	batch                timerBatch
	justWoke             bool
}

func (q *taskQueue) install() {
	q.runnable.Less, q.runnable.Pure = func(x, y *task) bool { return x.order() < y.order() }, true
	q.arrivals.Less = func(x, y *task) bool {
		return q.loop.Clock.Precedes(x.latest, y.latest, x.serial < y.serial)
	}
	q.lateTimers.Less = q.arrivals.Less
}

// newTask makes a task. Unlike a microtask, it does not inherit the priority of the one that is running.
func (q *taskQueue) newTask(name string, callback engine.Value, rule model.Rule, do func()) *task {
	context := q.loop.Context
	q.loop.Context = nil
	t := &task{Task: q.loop.NewTask(name, callback, do), rule: rule}
	q.loop.Context = context
	return t
}

// ownTask makes a task of the browser's own code. The stack counts as empty during it, so
// microtasks follow each listener or script that it calls.
func (q *taskQueue) ownTask(name string, rule model.Rule, do func()) *task {
	return q.newTask(name, engine.Undefined, rule, func() {
		q.runner.inScript = false
		do()
	})
}

// libraryTask is ownTask for a function of the library.
func (q *taskQueue) libraryTask(name string, function engine.Value, rule model.Rule) *task {
	function.Keep()
	return q.ownTask(name, rule, func() { q.loop.VM.Call(function.Unkeep(), engine.Undefined) })
}

// queue adds a task to the back of the task queue, behind anything that has arrived meanwhile.
func (q *taskQueue) queue(t *task) {
	q.loop.Agent.Collect()
	var arrived model.Rule
	if kind := q.loop.Steps.Kind(); q.loop.Running() == nil && kind != model.KindEvent && kind != model.KindPhase && kind != model.KindWait {
		arrived = ruleArrival // or the move would be put down to the last code that ran
	}
	q.queueDue(&q.arrivals, arrived)
	t.due = q.loop.Clock.Now()
	q.enqueue(t, t.due)
}

func (q *taskQueue) enqueue(t *task, at loop.Moment) {
	t.queuedAt = at
	q.serial++
	t.place, t.serial = q.serial, q.serial
	if q.profile.batchesTimers {
		q.batch.admit(t)
	}
	q.rank(t)
}

// rank puts a task at the place in the queue that its fields give.
func (q *taskQueue) rank(t *task) {
	t.heap = &q.runnable
	t.heap.Put(t)
	if !t.unseen {
		q.loop.PutAt(t.Task, model.Tasks, t.order())
	}
}

// expect has a task queued when its time comes.
func (q *taskQueue) expect(t *task, due loop.Moment) {
	t.due, t.latest = due, due
	q.hold(t, &q.arrivals)
}

func (q *taskQueue) hold(t *task, heap *loop.Heap[*task]) {
	q.serial++
	t.serial, t.heap = q.serial, heap
	heap.Put(t)
	if !t.unseen {
		q.loop.Wait(t.Task, t.due.At, true)
	}
}

// cancel takes a task from wherever it is.
func (q *taskQueue) cancel(t *task) {
	q.unlist(t)
	q.loop.Drop(t.Task)
}

func (q *taskQueue) unlist(t *task) {
	if t.heap != nil {
		t.heap.Remove(t)
		t.heap = nil
	}
}

// queueWhatIsDue is the loop's look at the clock between tasks.
func (q *taskQueue) queueWhatIsDue() {
	arrived, timerDue := ruleArrival, q.profile.rules.timerDue
	if q.justWoke { // the step of the sleep shows the moves
		arrived, timerDue, q.justWoke = 0, 0, false
	}
	q.queueDue(&q.arrivals, arrived)
	q.queueDue(&q.lateTimers, timerDue)
}

// queueDue moves the due tasks of a heap to the task queue, in a step of their own if there is a rule for it.
func (q *taskQueue) queueDue(heap *loop.Heap[*task], rule model.Rule) {
	for heap.Len() > 0 && !q.loop.Clock.Before(q.loop.Clock.Now(), heap.First().due) {
		t := heap.First()
		if rule != 0 && !t.unseen {
			if t.isTimer {
				rule = q.profile.rules.timerDue
			}
			q.loop.Steps.Event(rule, model.NewFact("browser.checks-due"))
			rule = 0
		}
		q.unlist(t)
		if heap == &q.lateTimers {
			q.enqueue(t, q.loop.Clock.Now())
		} else {
			q.enqueue(t, t.due)
		}
	}
}

func firstDue(heap *loop.Heap[*task]) (at loop.Moment, pending bool) {
	if heap.Len() == 0 {
		return at, false
	}
	return heap.First().due, true
}

func (q *taskQueue) nextTimer() (loop.Moment, bool)   { return firstDue(&q.lateTimers) }
func (q *taskQueue) nextArrival() (loop.Moment, bool) { return firstDue(&q.arrivals) }

// next gives the head of the task queue, or nil.
func (q *taskQueue) next() *task {
	if q.runnable.Len() == 0 {
		return nil
	}
	return q.runnable.First()
}

// delay queues a task when a delay has passed since start.
func (q *taskQueue) delay(t *task, start loop.Moment, delay time.Duration) {
	switch due := start.Add(delay); {
	case delay == 0:
		q.queue(t)
	case !q.profile.timersWaitForLoop:
		q.expect(t, due)
	default:
		t.due, t.latest = due, due
		if t.nesting > 0 && delay >= longTimer {
			t.latest = due.Add(q.profile.timerLeeway)
		}
		q.hold(t, &q.lateTimers)
	}
}
