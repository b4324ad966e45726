package node

import (
	"slices"
	"strings"
	"time"

	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

const (
	systemCallCost = 2 * time.Microsecond
	// tripCost is the time to wake a pool thread, make a system call there and hear back.
	tripCost = 40 * time.Microsecond
)

// An effect is what a job does on its thread, which comes before its callback does.
type effect struct {
	at   time.Duration
	work loop.Callback
	done bool
}

// effects holds the file jobs on the pool that have not yet touched the file system.
type effects struct {
	loop.FIFO[*effect]
	applying bool
}

// sendToPool is host.poolJob(api, stage, cost, subject, work, callback, continues): one trip to the thread pool.
func (h *host) sendToPool(c engine.Call) {
	api, stage := c.Arg(0).String(), c.Arg(1).String()
	name := api[strings.LastIndexByte(api, '.')+1:]
	// Jobs that run side by side slow each other a little, so equal ones do not end at the same instant.
	cost := milliseconds(c.Arg(2))
	cost += cost / 100 * time.Duration(min(h.pool.jobs.Len(), defaultThreads-1))
	e, callback := &effect{work: loop.Hold(c.Arg(4))}, loop.Hold(c.Arg(5))
	t := h.NewTask(name, c.Arg(3), func() {
		h.apply(e)
		callback.CallLast(h.VM)
	})
	if !strings.EqualFold(name, stage) {
		t.Stage = stage
	}
	if c.Arg(6).Bool() {
		t.CarryOn(h.Running())
	}
	if slices.ContainsFunc(h.flavor.directResults, func(prefix string) bool { return strings.HasPrefix(api, prefix) }) {
		h.markDirect(t)
	}
	if cost < 0 { // the answer is known without a thread
		h.addKnownResult(t)
		return
	}
	if h.flavor.splitsFileJobs && strings.HasSuffix(stage, "and close") &&
		h.Toss(func() string { return t.String() + " took a second trip" }) {
		rest := t.Again()
		t.Do = func() { h.work(rest, tripCost) }
	}
	e.at = h.work(t, tripCost+cost).At
	if cost == 0 {
		h.builtins.effects.Push(e)
	}
}

func (h *host) apply(e *effect) {
	all := &h.builtins.effects
	if !e.done {
		e.done, all.applying = true, true
		e.work.CallLast(h.VM)
		all.applying = false
	}
	for all.Len() > 0 && all.Peek().done {
		all.Pop()
	}
}

// catchUp lets the main thread see what the pool has done by now, though no callback has said so yet.
func (h *host) catchUp() {
	for all := &h.builtins.effects; !all.applying && all.Len() > 0 && all.Peek().at <= h.Now().At; {
		h.apply(all.Peek())
	}
}
