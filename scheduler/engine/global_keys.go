package engine

import (
	"modernc.org/libc"
	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/model"
)

// RefuseGlobalKeys ends the run, as not modelled, if the global object's keys are listed. It has only those in use.
func (vm *VM) RefuseGlobalKeys() {
	class := vm.class(int(at[qjs.TJSObject](vm.Global().address()).Fclass_id))
	at[qjs.TJSClassExoticMethods](class.Fexotic).Fget_own_property_names = codePointer(refuseKeys)
}

func refuseKeys(_ *libc.TLS, ctx, _, _ uintptr, _ rawValue) int32 {
	vmOf(ctx).hooks.Unmodelled(model.NewFact("browser.unmodelled.window-keys"))
	return -1
}
