package node

import (
	"sync"

	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

// inContext runs f in an async context, which the tasks that f makes then have.
func inContext(l *loop.Thread, context *loop.Context, f func()) {
	outer := l.Context
	l.Context = context
	f()
	l.Context = outer
}

// installAsyncStorage gives js/async_hooks.js the loop's async context, as an opaque object.
func (n *natives) installAsyncStorage() {
	n.Host.Func("context", func(engine.Call) engine.Value { return n.VM.Wrap(engine.Null(), n.Context) })
	n.Host.Action("inContext", func(c engine.Call) {
		context, _ := engine.Unwrap[*loop.Context](c.Arg(0))
		inContext(n.Thread, context, func() { n.VM.Call(c.Arg(1), engine.Undefined) })
	})
	carrier := sync.OnceValue(n.Microtasks.NewContextCarrier)
	n.Host.Action("carryContext", func(engine.Call) { carrier() })
	n.Host.Action("restoreContext", func(c engine.Call) {
		context, _ := engine.Unwrap[*loop.Context](c.Arg(0))
		carrier().Set(context)
	})
	n.Host.Action("setInContext", func(c engine.Call) { carrier().Set(n.Context.With(c.Arg(0).Int(), c.Arg(1))) })
	n.Host.Func("getFromContext", func(c engine.Call) engine.Value {
		if value, known := n.Context.Get(c.Arg(0).Int()); known {
			return value
		}
		return c.Arg(1)
	})
}
