package loop

import (
	"slices"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
)

// Holder is a runtime that can list what its own structures hold, so that the panes can be checked against them.
type Holder interface {
	// ListHoldings adds each queue's tasks in the order in which they would run. It must change nothing, and
	// must not rely on what the panes were told.
	ListHoldings(all *Holdings)
}

// Holdings are the tasks in a runtime's own structures.
type Holdings []Held

// Held is a task in the structure behind a queue.
type Held struct {
	Task  *Task // nil for a job of the engine's that has no task
	Queue model.Queue
	// Due is when its time comes, and Reached when that of all that is ahead of it in its timer list has too.
	Due, Reached time.Duration
}

// Add lists tasks that wait for no time.
func (h *Holdings) Add(q model.Queue, tasks ...*Task) {
	for _, t := range tasks {
		*h = append(*h, Held{Task: t, Queue: q})
	}
}

// AddBatch lists what is left of a batch that a phase is working through: what has neither started nor become a microtask.
func (h *Holdings) AddBatch(q model.Queue, batch ...*Task) {
	for _, t := range batch {
		if t.ranFrom == model.NoQueue && !slices.Contains(*h, Held{Task: t, Queue: model.Microtasks}) {
			h.Add(q, t)
		}
	}
}

// Observed reports whether an Observer watches the run.
func (t *Thread) Observed() bool { return t.run.config.Observer != nil }

// Holdings lists the engine's jobs, and all that the runtime holds.
func (t *Thread) Holdings() (all Holdings) {
	host, shown := t.Microtasks.host.Items(), t.Microtasks.shown.Items()
	// A task starts just before the engine takes its job off the list.
	starting := t.Steps.kind == model.KindStart && t.running.ranFrom == model.Microtasks && t.running.serial == 0
	for job := range t.VM.Jobs() {
		if starting {
			starting = false
			continue
		}
		var task *Task
		if job.Kind == engine.HostJob {
			task, host = host[0], host[1:]
		} else if i := slices.IndexFunc(shown, func(s shownJob) bool { return s.job == job }); i >= 0 {
			task, shown = shown[i].task, shown[i+1:]
		}
		all.Add(model.Microtasks, task)
	}
	if t.Holder != nil { // a Worker may end before its runtime has begun
		t.Holder.ListHoldings(&all)
	}
	return all
}

// ID names the task in the trace, once it has been shown.
func (t *Task) ID() model.TaskID { return t.id }
