package web

import (
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

var (
	ruleMicrotask          = model.NewRule("browser.microtasks")
	ruleAfterListener      = model.NewRule("browser.microtasks-after-listener")
	ruleAfterFrameCallback = model.NewRule("browser.microtasks-in-frame")
)

// runner calls the program's code, and runs the microtasks whenever the stack is empty again.
type runner struct {
	loop   *loop.Thread
	errors *errorReporter

	// afterCheckpoint ends each microtask checkpoint.
	afterCheckpoint func()
	// inScript is set while the program's code is on the stack, or a microtask checkpoint is.
	inScript bool
}

func (rn *runner) install() {
	rn.loop.Globals.Action("queueMicrotask", func(c engine.Call) {
		rn.loop.Microtasks.Queue(rn.loop.CallbackTask("queueMicrotask", functionArgument(rn.loop, c, "queueMicrotask")))
	})
	rn.loop.Globals.Action("reportError", func(c engine.Call) {
		expectArgument(rn.loop, c, "reportError")
		rn.report(c.Arg(0), rn.loop.Source.Here())
	})
	rn.loop.Host.Action("reportError", func(c engine.Call) { rn.report(c.Arg(0), rn.loop.Source.Here()) })
	rn.loop.Host.Action("invoke", func(c engine.Call) { rn.invoke(c.Arg(0), c.Args(1)...) })
	rn.loop.Host.Func("label", func(c engine.Call) engine.Value {
		return rn.loop.VM.Wrap(engine.Null(), rn.loop.Source.NewLabel(c.Arg(0).String(), c.Arg(1)))
	})
	rn.loop.Host.Action("queueMutationMicrotask", func(c engine.Call) { rn.loop.Microtasks.Queue(labelled(rn.loop, c.Arg(1), c.Arg(0), 0).Task) })
}

// labelled makes a task that calls a function, under a label from host.label.
func labelled(l *loop.Thread, label, function engine.Value, rule model.Rule) *task {
	t := &task{Task: l.CallbackTask("", function), rule: rule}
	t.Label, _ = engine.Unwrap[model.Label](label)
	return t
}

// expectArgument refuses a call of one of the window's functions that has no argument.
func expectArgument(l *loop.Thread, c engine.Call, api string) {
	if c.Len() == 0 {
		l.VM.Throw(l.Library.Require("webidl").Method("noArgument", l.VM.String(api)))
	}
}

// functionArgument gives a call's first argument, which must be a function.
func functionArgument(l *loop.Thread, c engine.Call, api string) engine.Value {
	if !c.Arg(0).IsFunction() {
		l.Library.Require("webidl").Method("expectFunction", c.Arg(0), l.VM.String(api), l.VM.String("Window"))
	}
	return c.Arg(0)
}

// run runs a task, a script or a frame callback, reports what it throws, and then runs the microtasks.
func (rn *runner) run(t *loop.Task, rule model.Rule) {
	outer := rn.inScript
	rn.inScript = true
	if thrown := rn.loop.Run(t, rule); thrown != nil {
		rn.report(thrown.Value, t.At)
	}
	rn.inScript = outer
	if outer {
		return
	}
	if rn.loop.Phase() == model.PhaseRender {
		rn.checkpoint(ruleAfterFrameCallback)
	} else {
		rn.checkpoint(ruleMicrotask)
	}
}

// invoke calls a listener for the library. Microtasks follow only if none of the program's code is
// beneath it on the stack: that is the difference between a real click and element.click().
func (rn *runner) invoke(function engine.Value, args ...engine.Value) {
	outer := rn.inScript
	rn.inScript = true
	if thrown := rn.loop.VM.Try(func() { rn.loop.VM.Call(function, engine.Undefined, args...) }); thrown != nil {
		rn.report(thrown.Value, rn.loop.Source.Here())
	}
	rn.inScript = outer
	if !outer {
		rn.checkpoint(ruleAfterListener)
	}
}

// report reports an exception. No microtasks run between the listeners of its error event.
func (rn *runner) report(thrown engine.Value, near model.Span) {
	outer := rn.inScript
	rn.inScript = true
	rn.errors.report(thrown, near)
	rn.inScript = outer
}

// checkpoint is the standard's microtask checkpoint.
func (rn *runner) checkpoint(rule model.Rule) {
	if rn.loop.Microtasks.Any() {
		phase := rn.loop.Phase()
		rn.loop.SetPhase(model.PhaseMicrotasks)
		rn.inScript = true
		for rn.loop.Microtasks.Any() {
			rn.loop.VM.Scope(func() {
				if thrown := rn.loop.Microtasks.RunNext(rule); thrown != nil {
					rn.report(thrown.Value, rn.loop.Source.Here())
				}
			})
		}
		rn.inScript = false
		rn.loop.SetPhase(phase)
	}
	rn.afterCheckpoint()
}

// placeOfListener gives the line that adds a listener, or that holds its code if it is an attribute.
func placeOfListener(l *loop.Thread, code engine.Value) model.Span {
	if code.IsString() {
		return model.Span{Line: max(1, l.Source.Find(code.String()).Line)}
	}
	return l.Source.Here()
}
