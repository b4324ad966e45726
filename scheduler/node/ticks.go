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
		tick:      model.NewRule("ticks.after-script"),
		microtask: model.NewRule("microtasks.after-script"),
	}
	afterCallback = drainRules{
		tick:      model.NewRule("ticks.after-callback"),
		microtask: model.NewRule("microtasks.after-callback"),
	}
	afterModule     = drainRules{tick: model.NewRule("ticks.after-module"), microtask: afterMicrotasks.microtask}
	afterThrow      = drainRules{tick: ruleAfterThrow, microtask: ruleAfterThrow}
	afterReport     = drainRules{tick: ruleAfterReport, microtask: ruleAfterReport}
	afterMicrotasks = drainRules{
		tick:      model.NewRule("ticks.after-microtasks"),
		microtask: model.NewRule("microtasks.after-ticks"),
	}
	ruleAfterReport = model.NewRule("rejection.after-report")
	ruleAfterThrow  = model.NewRule("ticks.after-throw")
	ruleNestedTick  = model.NewRule("ticks.nested")
)

// ticks is the nextTick queue, and the drain of it and of the microtasks that follows a callback.
type ticks struct {
	*loop.Thread
	errors     *uncaughtErrors
	rejections *rejections
	process    *process
	warmUp     *warmUp
	// drainQueues is the runtime's way to drain.
	drainQueues func(drainRules)
	// afterMicrotask may be nil.
	afterMicrotask func()

	queue  loop.FIFO[*loop.Task]
	hasRun bool
}

func (ts *ticks) install() {
	ts.Host.Func("nextTick", ts.nextTick)
	ts.Host.Action("carryOnByTick", func(c engine.Call) {
		t := ts.CallbackTask("nextTick", c.Arg(0), c.Args(1)...)
		t.CarryOn(ts.Running())
		ts.add(t)
	})
	ts.Host.Action("reportError", func(c engine.Call) {
		err := c.Arg(0).Keep()
		ts.add(ts.NewTask("rethrow", engine.Undefined, func() { ts.VM.Throw(err.Unkeep()) }))
	})
	ts.Globals.Action("queueMicrotask", func(c engine.Call) {
		ts.Microtasks.Queue(ts.CallbackTask("queueMicrotask", requireFunction(ts.Thread, c.Arg(0), "callback")))
	})
}

func (ts *ticks) nextTick(c engine.Call) engine.Value {
	callback := requireFunction(ts.Thread, c.Arg(0), "callback")
	if !ts.process.exiting {
		ts.add(ts.CallbackTask("nextTick", callback, c.Args(1)...))
	}
	return engine.Undefined
}

func (ts *ticks) add(t *loop.Task) {
	ts.warmUp.chargeFirstTick()
	ts.queue.Push(t)
	ts.Put(t, model.Ticks)
}

// drainTicksFirst is Node's drain: both queues, then the reports of rejections, and all over again
// if there were any.
func (ts *ticks) drainTicksFirst(rules drainRules) {
	for ts.emptyQueues(rules) && ts.rejections.report() {
		rules = afterReport
	}
}

// emptyQueues runs all ticks, then all microtasks, until both queues are empty. It reports false if
// a tick threw and so cut that short.
func (ts *ticks) emptyQueues(rules drainRules) bool {
	for ts.run(rules.tick) {
		ts.runMicrotasks(rules.microtask)
		if ts.queue.Len() == 0 {
			return true
		}
		rules = afterMicrotasks
	}
	return false
}

// run empties the nextTick queue, and reports false if a tick threw before it had.
func (ts *ticks) run(rule model.Rule) bool {
	for older := ts.queue.Len(); ts.queue.Len() > 0; older-- {
		if ts.hasRun = true; older == 0 {
			rule = ruleNestedTick
		}
		if !ts.errors.callOwingDrain(ts.queue.Pop(), rule) {
			return false
		}
	}
	return true
}

func (ts *ticks) runMicrotasks(rule model.Rule) {
	for ts.Microtasks.Any() {
		if rule == ruleModuleMicrotask && ts.hasRun { // Bun's first ticks have cut in
			rule = afterMicrotasks.microtask
		}
		ts.VM.Scope(func() {
			if thrown := ts.Microtasks.RunNext(rule); thrown != nil {
				ts.errors.fromDrain, ts.ThrowContext = true, ts.errors.policy.microtaskContext.of(ts.ThrowContext)
				ts.errors.raise(thrown.Value)
			}
		})
		if ts.afterMicrotask != nil {
			ts.afterMicrotask()
		}
	}
}

// callAndDrain runs a callback as the runtime runs one for I/O.
func (ts *ticks) callAndDrain(t *loop.Task, rule model.Rule) {
	if ts.errors.callOwingDrain(t, rule) {
		ts.drain(afterCallback)
	}
}

func (ts *ticks) drain(rules drainRules) {
	ts.drainQueues(rules)
	ts.warmUp.chargeDrain()
}

// drained reports whether a drain would find nothing to do.
func (ts *ticks) drained() bool {
	return ts.queue.Len() == 0 && !ts.Microtasks.Any() && !ts.rejections.any()
}

// queueAsReaction makes an I/O callback a promise's reaction: a microtask whose error is a rejection.
func (ts *ticks) queueAsReaction(t *loop.Task) {
	callback := t.Do
	t.Do = func() {
		if thrown := ts.VM.Try(callback); thrown != nil {
			ts.errors.reject(thrown.Value)
		}
	}
	ts.Microtasks.Queue(t)
}
