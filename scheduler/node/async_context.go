package node

import (
	"sync"

	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

// inContext runs f in an async context, which the tasks that f makes then have.
func (h *host) inContext(context *loop.Context, f func()) {
	outer := h.Context
	h.Context = context
	f()
	h.Context = outer
}

// installAsyncStorage gives js/async_hooks.js the loop's async context, as an opaque object.
func (h *host) installAsyncStorage() {
	h.Host.Func("context", func(engine.Call) engine.Value { return h.VM.Wrap(engine.Null(), h.Context) })
	carrier := sync.OnceValue(h.NewContextCarrier)
	h.Host.Action("carryContext", func(engine.Call) { carrier() })
	h.Host.Action("restoreContext", func(c engine.Call) {
		context, _ := engine.Unwrap[*loop.Context](c.Arg(0))
		carrier().Set(context)
	})
	h.Host.Action("setInContext", func(c engine.Call) { carrier().Set(h.Context.With(c.Arg(0).Int(), c.Arg(1))) })
	h.Host.Func("getFromContext", func(c engine.Call) engine.Value {
		if value, known := h.Context.Get(c.Arg(0).Int()); known {
			return value
		}
		return c.Arg(1)
	})
}
