package engine

import "github.com/evtui/evtui/model"

// Disposal gives DisposableStack, AsyncDisposableStack or SuppressedError.
func (vm *VM) Disposal(class string) Value { return vm.script("using").Get(class) }

// checkDisposed stops the run if a module has failed with resources that no try block could guard.
func (vm *VM) checkDisposed() {
	if using, loaded := vm.builtins.exports["using"]; loaded {
		using.Method("moduleFailed")
	}
}

// refuseTypeMetadata stops the run where emitDecoratorMetadata would have an effect, as evtui knows no types.
func (vm *VM) refuseTypeMetadata(Call) Value {
	if vm.Global().Get("Reflect").Get("metadata").IsFunction() {
		vm.hooks.Unmodelled(model.NewFact("project.metadata"))
	}
	return Undefined
}
