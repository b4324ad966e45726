package loop

import "github.com/evtui/evtui/scheduler/engine"

// Callback is a JavaScript function held with its arguments, to be called later.
type Callback struct {
	function engine.Value
	args     []engine.Value
}

// Hold keeps a function and its arguments, and takes over the slice.
func Hold(function engine.Value, args ...engine.Value) Callback {
	for _, arg := range args {
		arg.Keep()
	}
	return Callback{function.Keep(), args}
}

// Call calls the function.
func (c Callback) Call(vm *engine.VM, this engine.Value) engine.Value {
	return vm.Call(c.function, this, c.args...)
}

// Release lets go of the function and its arguments when the current scope ends.
func (c Callback) Release() {
	c.function.Unkeep()
	for _, arg := range c.args {
		arg.Unkeep()
	}
}

// Pin holds the function and its arguments until the current scope ends, even if they are released before.
func (c Callback) Pin() { Hold(c.function, c.args...).Release() }

// CallLast calls the function for the last time, and lets go of it.
func (c Callback) CallLast(vm *engine.VM) {
	c.Release()
	c.Call(vm, engine.Undefined)
}

// CallbackTask makes a task that calls a function once.
func (t *Thread) CallbackTask(name string, function engine.Value, args ...engine.Value) *Task {
	callback := Hold(function, args...)
	return t.NewTask(name, function, func() { callback.CallLast(t.VM) })
}
