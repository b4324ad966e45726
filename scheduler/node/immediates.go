package node

import (
	"cmp"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

var (
	ruleCheckPhase = model.NewRule("phase.check",
		"The check phase runs the immediates that are queued when it begins; later ones wait a turn.")
	ruleImmediate = model.NewRule("immediates.after-poll",
		"Immediates run in the check phase, straight after poll and before the loop looks at its timers again.")
	ruleImmediateAfterThrow = model.NewRule("immediates.after-throw",
		"A throw skips the ticks and microtasks after its callback, so the next immediate goes first.")
	drainEachImmediate = immediatePolicy{
		drainsEach: true,
		next:       model.NewRule("immediates.in-order", "Immediates run in the order that they were set."),
		after: drainRules{
			tick: model.NewRule("ticks.after-immediate",
				"The nextTick queue is emptied after every single immediate (in Node, since version 11)."),
			microtask: model.NewRule("microtasks.after-immediate",
				"All microtasks run after every single immediate, before the next one (in Node, since version 11)."),
		},
	}
)

// immediatePolicy is how a runtime runs a batch of immediates.
type immediatePolicy struct {
	drainsEach, drainsAfterThrow bool
	first, next                  model.Rule // first may be left out
	after                        drainRules
}

type immediates struct {
	queue      loop.FIFO[*immediate]
	referenced int
	layout     *engine.Layout
}

type immediate struct {
	task       *loop.Task
	release    func()
	referenced bool
	over       bool // it has started, or was cleared
}

func (h *host) setImmediate(c engine.Call) engine.Value {
	function := h.requireFunction(c.Arg(0), "callback")
	h.use(firstImmediate)
	callback, i := loop.Hold(function, c.Args(1)...), &immediate{}
	object := h.immediateLayout().Wrap(i, function, engine.Bool(false)).Keep()
	i.release = func() {
		object.Set("_destroyed", engine.Bool(true))
		object.Unkeep()
		callback.Release()
	}
	h.queueImmediate(i, h.NewTask("setImmediate", function, func() {
		h.endImmediate(i)
		callback.Call(h.VM, object)
		object.Set("_onImmediate", engine.Null())
	}))
	return object
}

// queueEmptyImmediate makes sure of one more turn, and so of one more drain.
func (h *host) queueEmptyImmediate() {
	i := &immediate{release: func() {}}
	task := h.NewTask("setImmediate", engine.Undefined, func() { h.endImmediate(i) })
	task.Tag = "the runtime's own"
	h.queueImmediate(i, task)
}

func (h *host) queueImmediate(i *immediate, task *loop.Task) {
	i.task = task
	h.setImmediateRef(i, true)
	h.immediates.queue.Push(i)
	h.Put(task, model.Check)
}

func (h *host) endImmediate(i *immediate) {
	h.setImmediateRef(i, false)
	i.over = true
	i.release()
}

func (h *host) clearImmediate(c engine.Call) engine.Value {
	if i, ok := engine.Unwrap[*immediate](c.Arg(0)); ok && !i.over {
		c.Arg(0).Set("_onImmediate", engine.Null())
		h.endImmediate(i)
		h.Drop(i.task)
	}
	return engine.Undefined
}

func (h *host) setImmediateRef(i *immediate, referenced bool) {
	switch {
	case i.over || i.referenced == referenced:
		return
	case referenced:
		h.immediates.referenced++
	default:
		h.immediates.referenced--
	}
	i.referenced = referenced
}

func (h *host) immediateLayout() *engine.Layout {
	if h.immediates.layout == nil {
		prototype, _ := handleClass(h, "Immediate", h.setImmediateRef, func(i *immediate) bool { return i.referenced })
		if dispose := h.VM.Symbol("dispose"); dispose.IsSymbol() {
			prototype.DefineKey(dispose, h.VM.Function("[Symbol.dispose]", func(c engine.Call) engine.Value {
				return h.Require("timers").Method("clearImmediate", c.This)
			}))
		}
		h.immediates.layout = h.VM.NewLayout(prototype, "_onImmediate", "_destroyed")
	}
	return h.immediates.layout
}

// checkPhase runs the immediates that were set before it began.
func (h *host) checkPhase(policy immediatePolicy) {
	queue := &h.immediates.queue
	if !h.enter(model.PhaseCheck, ruleCheckPhase, queue.Len() > 0) {
		return
	}
	h.use(firstCheck)
	rule := cmp.Or(policy.first, ruleImmediate)
	for range queue.Len() {
		i := queue.Pop()
		if i.over {
			continue
		}
		returned := h.call(i.task, rule)
		rule = policy.next
		if policy.drainsEach && (returned || policy.drainsAfterThrow) {
			h.drain(policy.after)
		} else if policy.drainsEach {
			rule = ruleImmediateAfterThrow
		}
	}
	h.drain(policy.after)
}
