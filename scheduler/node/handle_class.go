package node

import (
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

// handleClass makes the prototype of objects that wrap a T and have ref, unref and, unless they are bare,
// hasRef. It also gives a maker of further methods.
func handleClass[T any](l *loop.Thread, name string, bare bool, setRef func(T, bool), hasRef func(T) bool) (
	prototype engine.Value, method func(name string, f func(T) engine.Value) engine.Value) {
	class, prototype := l.VM.Class(name, func(engine.Call) engine.Value {
		l.NotModelled(model.NewFact("unmodelled.constructor", model.Text(name)))
		return engine.Undefined
	})
	onHandle := func(name string, f func(this engine.Value, handle T) engine.Value) engine.Value {
		return l.VM.Function(name, func(c engine.Call) engine.Value {
			if handle, ok := engine.Unwrap[T](c.This); ok {
				return f(c.This, handle)
			}
			return c.This
		})
	}
	for _, name := range []string{"ref", "unref"} {
		prototype.DefineHidden(name, onHandle(name, func(this engine.Value, handle T) engine.Value {
			setRef(handle, name == "ref")
			return this
		}))
	}
	method = func(name string, f func(T) engine.Value) engine.Value {
		return onHandle(name, func(_ engine.Value, handle T) engine.Value { return f(handle) })
	}
	if !bare {
		prototype.DefineHidden("hasRef", method("hasRef", func(it T) engine.Value { return engine.Bool(hasRef(it)) }))
	}
	prototype.DefineKey(l.VM.SymbolFor("nodejs.util.inspect.custom"), l.VM.Function("inspect", func(c engine.Call) engine.Value {
		if depth := c.Arg(0); !depth.IsNumber() || depth.Float() >= 0 {
			l.NotModelled(model.NewFact("unmodelled.printed-handle", model.Text(name)))
		}
		return c.This
	}))
	l.Library.Names().MatchClass(class)
	return prototype, method
}
