package web

import (
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

var (
	ruleMicrotask = model.NewRule("browser.microtasks",
		"A browser empties its microtask queue after each task, before it takes the next.")
	ruleAfterListener = model.NewRule("browser.microtasks-after-listener",
		"The stack is empty after a listener that the browser itself called, so microtasks run before the next listener.")
	ruleAfterFrameCallback = model.NewRule("browser.microtasks-in-frame",
		"The stack is empty after each of a frame's callbacks, so microtasks run before the next one and before the paint.")
)

func (b *browser) installCallbacks() {
	b.Globals.Action("queueMicrotask", func(c engine.Call) {
		b.QueueMicrotask(b.CallbackTask("queueMicrotask", b.functionArgument(c, "queueMicrotask")))
	})
	b.Host.Action("invoke", func(c engine.Call) { b.invoke(c.Arg(0), c.Args(1)...) })
	b.Host.Func("label", func(c engine.Call) engine.Value {
		return b.VM.Wrap(engine.Null(), b.NewLabel(c.Arg(0).String(), c.Arg(1)))
	})
	b.Host.Action("queueMutationMicrotask", func(c engine.Call) { b.QueueMicrotask(b.labelled(c.Arg(1), c.Arg(0), 0).Task) })
}

// labelled makes a task that calls a function, under a label from host.label.
func (b *browser) labelled(label, function engine.Value, rule model.Rule) *task {
	t := &task{Task: b.CallbackTask("", function), rule: rule}
	t.Label, _ = engine.Unwrap[model.Label](label)
	return t
}

// expectArgument refuses a call of one of the window's functions that has no argument.
func (b *browser) expectArgument(c engine.Call, api string) {
	if c.Len() == 0 {
		b.VM.Fail(engine.TypeError, "Failed to execute '%s' on 'Window': 1 argument required, but only 0 present.", api)
	}
}

// functionArgument gives a call's first argument, which must be a function.
func (b *browser) functionArgument(c engine.Call, api string) engine.Value {
	if !c.Arg(0).IsFunction() {
		b.VM.Fail(engine.TypeError, "Failed to execute '%s' on 'Window': parameter 1 is not of type 'Function'.", api)
	}
	return c.Arg(0)
}

// run runs a task, a script or a frame callback, reports what it throws, and then runs the microtasks.
func (b *browser) run(t *loop.Task, rule model.Rule) {
	outer := b.inScript
	b.inScript = true
	if thrown := b.Run(t, rule); thrown != nil {
		b.report(thrown.Value, t.At)
	}
	b.inScript = outer
	if outer {
		return
	}
	if b.Phase() == model.PhaseRender {
		b.checkpoint(ruleAfterFrameCallback)
	} else {
		b.checkpoint(ruleMicrotask)
	}
}

// invoke calls a listener for the library. Microtasks follow only if none of the program's code is
// beneath it on the stack: that is the difference between a real click and element.click().
func (b *browser) invoke(function engine.Value, args ...engine.Value) {
	outer := b.inScript
	b.inScript = true
	if thrown := b.VM.Try(func() { b.VM.Call(function, engine.Undefined, args...) }); thrown != nil {
		b.report(thrown.Value, b.Here())
	}
	b.inScript = outer
	if !outer {
		b.checkpoint(ruleAfterListener)
	}
}

// checkpoint is the standard's microtask checkpoint.
func (b *browser) checkpoint(rule model.Rule) {
	if b.HasMicrotask() {
		phase := b.Phase()
		b.SetPhase(model.PhaseMicrotasks)
		b.inScript = true
		for b.HasMicrotask() {
			b.VM.Scope(func() {
				if thrown := b.RunMicrotask(rule); thrown != nil {
					b.report(thrown.Value, b.Here())
				}
			})
		}
		b.inScript = false
		b.SetPhase(phase)
	}
	b.queueRejectionReport()
	b.listClickable()
}
