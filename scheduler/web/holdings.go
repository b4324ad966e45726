package web

import (
	"slices"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/loop"
)

// holder reads the parts of a browser that hold tasks.
type holder struct {
	tasks  *taskQueue
	frames *frames
	idle   *idle
	page   *page
	ports  *ports
}

// ListHoldings leaves out the tasks that run none of the program's code.
func (h holder) ListHoldings(all *loop.Holdings) {
	add := func(q model.Queue, tasks ...*task) {
		for _, t := range tasks {
			if !t.unseen {
				all.Add(q, t.Task)
			}
		}
	}
	add(model.Tasks, h.tasks.runnable.Sorted()...)
	add(model.Frames, h.frames.events.due...)
	for _, callback := range h.frames.callbacks.Items() {
		if h.frames.byID[callback.id] != nil {
			add(model.Frames, callback.task)
		}
	}
	for _, t := range slices.Concat(h.tasks.arrivals.Sorted(), h.tasks.lateTimers.Sorted(), h.frames.events.waiting) {
		if !t.unseen {
			*all = append(*all, loop.Held{Task: t.Task, Queue: model.Waiting, Due: t.due.At})
		}
	}
	for _, callback := range h.idle.waiting.Items() {
		if h.idle.byID[callback.id] != nil {
			add(model.Waiting, callback.whenIdle)
		}
	}
	for _, p := range h.ports.all {
		add(model.Waiting, p.held.Items()...)
	}
	add(model.Waiting, h.page.afterLoad...)
}
