package node

import (
	"cmp"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

var (
	ruleCheckPhase          = model.NewRule("phase.check")
	ruleImmediate           = model.NewRule("immediates.after-poll")
	ruleImmediateAfterThrow = model.NewRule("immediates.after-throw")
	drainEachImmediate      = immediatePolicy{
		drainsEach: true,
		next:       model.NewRule("immediates.in-order"),
		after: drainRules{
			tick:      model.NewRule("ticks.after-immediate"),
			microtask: model.NewRule("microtasks.after-immediate"),
		},
	}
)

// immediatePolicy is how a runtime runs a batch of immediates.
type immediatePolicy struct {
	drainsEach, drainsAfterThrow bool
	bareHandles                  bool       // they have no hasRef
	first, next                  model.Rule // first may be left out
	after                        drainRules
}

// immediates is setImmediate and the check phase.
type immediates struct {
	*loop.Thread
	policy immediatePolicy
	phases *phases
	ticks  *ticks
	errors *uncaughtErrors
	warmUp *warmUp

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

func (is *immediates) set(c engine.Call) engine.Value {
	function := requireFunction(is.Thread, c.Arg(0), "callback")
	is.warmUp.use(firstImmediate)
	callback, i := loop.Hold(function, c.Args(1)...), &immediate{}
	object := is.objectLayout().Wrap(i, function, engine.Bool(false)).Keep()
	i.release = func() {
		object.Set("_destroyed", engine.Bool(true))
		object.Unkeep()
		callback.Release()
	}
	is.add(i, is.NewTask("setImmediate", function, func() {
		is.end(i)
		callback.Call(is.VM, object)
		object.Set("_onImmediate", engine.Null())
	}))
	return object
}

// addEmpty makes sure of one more turn, and so of one more drain.
func (is *immediates) addEmpty() {
	i := &immediate{release: func() {}}
	task := is.NewTask("setImmediate", engine.Undefined, func() { is.end(i) })
	task.Tag = model.TagOwn
	is.add(i, task)
}

func (is *immediates) add(i *immediate, task *loop.Task) {
	i.task = task
	is.setRef(i, true)
	is.queue.Push(i)
	is.Put(task, model.Check)
}

func (is *immediates) end(i *immediate) {
	is.setRef(i, false)
	i.over = true
	i.release()
}

func (is *immediates) clear(c engine.Call) engine.Value {
	if i, ok := engine.Unwrap[*immediate](c.Arg(0)); ok && !i.over {
		c.Arg(0).Set("_onImmediate", engine.Null())
		is.end(i)
		is.Drop(i.task)
	}
	return engine.Undefined
}

func (is *immediates) setRef(i *immediate, referenced bool) {
	switch {
	case i.over || i.referenced == referenced:
		return
	case referenced:
		is.referenced++
	default:
		is.referenced--
	}
	i.referenced = referenced
}

func (is *immediates) objectLayout() *engine.Layout {
	if is.layout == nil {
		prototype, _ := handleClass(is.Thread, "Immediate", is.policy.bareHandles,
			is.setRef, func(i *immediate) bool { return i.referenced })
		if dispose := is.VM.Symbol("dispose"); dispose.IsSymbol() {
			prototype.DefineKey(dispose, is.VM.Function("[Symbol.dispose]", func(c engine.Call) engine.Value {
				return is.Library.Require("timers").Method("clearImmediate", c.This)
			}))
		}
		is.layout = is.VM.NewLayout(prototype, "_onImmediate", "_destroyed")
	}
	return is.layout
}

// checkPhase runs the immediates that were set before it began.
func (is *immediates) checkPhase() {
	queue, policy := &is.queue, &is.policy
	if !is.phases.enter(model.PhaseCheck, ruleCheckPhase, queue.Len() > 0) {
		return
	}
	is.warmUp.use(firstCheck)
	rule := cmp.Or(policy.first, ruleImmediate)
	for range queue.Len() {
		i := queue.Pop()
		if i.over {
			continue
		}
		returned := is.errors.call(i.task, rule)
		rule = policy.next
		if policy.drainsEach && (returned || policy.drainsAfterThrow) {
			is.ticks.drain(policy.after)
		} else if policy.drainsEach && !is.ticks.drained() {
			rule = ruleImmediateAfterThrow
		}
	}
	is.ticks.drain(policy.after)
}
