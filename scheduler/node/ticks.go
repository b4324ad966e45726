package node

import (
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

// drainRules explain why a tick or a microtask runs at some point of the loop.
type drainRules struct{ tick, microtask model.Rule }

var (
	afterScript = drainRules{
		tick: model.NewRule("ticks.after-script",
			"When the script ends, the nextTick queue is emptied first, ahead of any promise."),
		microtask: model.NewRule("microtasks.after-script",
			"After the script and its ticks, all microtasks run before the loop starts."),
	}
	afterCallback = drainRules{
		tick: model.NewRule("ticks.after-callback",
			"After each callback the nextTick queue is emptied first, ahead of any promise."),
		microtask: model.NewRule("microtasks.after-callback",
			"After each callback and its ticks, all microtasks run before the loop goes on."),
	}
	afterMicrotasks = drainRules{
		tick: model.NewRule("ticks.after-microtasks",
			"A tick queued by a microtask waits until the microtask queue is empty."),
		microtask: model.NewRule("microtasks.after-ticks",
			"Ticks and microtasks take turns, each queue running until it is empty."),
	}
)

func (h *host) installTicks() {
	h.Host.Func("nextTick", h.nextTick)
	h.Host.Action("reportError", func(c engine.Call) {
		err := c.Arg(0).Keep()
		h.queueTick(h.NewTask("rethrow", engine.Undefined, func() { h.VM.Throw(err.Unkeep()) }))
	})
	h.Globals.Action("queueMicrotask", func(c engine.Call) {
		h.QueueMicrotask(h.CallbackTask("queueMicrotask", h.requireFunction(c.Arg(0), "callback")))
	})
}

func (h *host) nextTick(c engine.Call) engine.Value {
	callback := h.requireFunction(c.Arg(0), "callback")
	if !h.process.exiting {
		h.queueTick(h.CallbackTask("nextTick", callback, c.Args(1)...))
	}
	return engine.Undefined
}

func (h *host) queueTick(t *loop.Task) {
	if !h.ticked {
		h.ticked = true
		h.Blame(h.flavor.costs.firstTick, "clock.first-tick")
		h.Spend(h.flavor.costs.firstTick)
	}
	h.ticks.Push(t)
	h.Put(t, model.Ticks)
}

// drainTicksFirst is Node's drain: both queues, then the reports of rejections, and all over again
// if there were any.
func (h *host) drainTicksFirst(rules drainRules) {
	for h.emptyQueues(rules) && h.reportRejections() {
		rules = afterCallback
	}
}

// emptyQueues runs all ticks, then all microtasks, until both queues are empty. It reports false if
// a tick threw and so cut that short.
func (h *host) emptyQueues(rules drainRules) bool {
	for h.runTicks(rules.tick) {
		h.runMicrotasks(rules.microtask)
		if h.ticks.Len() == 0 {
			return true
		}
		rules = afterMicrotasks
	}
	return false
}

// runTicks empties the nextTick queue, and reports false if a tick threw before it had.
func (h *host) runTicks(rule model.Rule) bool {
	for h.ticks.Len() > 0 {
		if !h.callOwingDrain(h.ticks.Pop(), rule) {
			return false
		}
	}
	return true
}

func (h *host) runMicrotasks(rule model.Rule) {
	for h.HasMicrotask() {
		h.VM.Scope(func() {
			if thrown := h.RunMicrotask(rule); thrown != nil {
				h.raise(thrown.Value)
			}
		})
		if h.flavor.afterMicrotask != nil {
			h.flavor.afterMicrotask(h)
		}
	}
}
