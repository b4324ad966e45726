package node

import (
	"slices"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/loop"
)

// ListHoldings lists every timer under Timers, due or not.
func (h *host) ListHoldings(all *loop.Holdings) {
	all.Add(model.Ticks, h.ticks.queue.Items()...)
	for _, list := range h.timers.lists.Sorted() {
		reached := list.expiry.At
		for t := list.first; t != nil; t = t.next {
			reached = max(reached, t.due().At)
			*all = append(*all, loop.Held{Task: t.task, Queue: model.Timers, Due: t.due().At, Reached: reached})
		}
	}
	if h.io.sequel != nil {
		all.Add(model.IO, h.io.sequel)
	}
	all.AddBatch(model.IO, h.poll.batch...)
	for _, p := range h.ports.all {
		if p.receiving {
			all.Add(model.IO, p.messages.Items()...)
		} else {
			all.Add(model.Waiting, p.messages.Items()...)
		}
	}
	all.Add(model.Pending, h.io.pending.Items()...)
	for _, i := range h.immediates.queue.Items() {
		if !i.over {
			all.Add(model.Check, i.task)
		}
	}
	for _, t := range slices.Backward(slices.Concat(h.io.closing, h.io.closed)) {
		all.AddBatch(model.Close, t)
	}
	all.Add(model.Waiting, h.io.ready...)
	all.Add(model.Waiting, h.io.signals...)
	for _, job := range h.pool.jobs.Sorted() {
		all.Add(model.Waiting, job.task)
	}
	for _, open := range h.io.handles {
		if !open.closed {
			all.Add(model.Waiting, open.task)
		}
	}
}
