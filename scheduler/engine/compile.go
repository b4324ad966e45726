package engine

import qjs "modernc.org/libquickjs"

// Goal says how text is to be parsed.
type Goal int32

// The goals.
const (
	AsScript Goal = qjs.MJS_EVAL_TYPE_GLOBAL
	AsModule Goal = qjs.MJS_EVAL_TYPE_MODULE
)

// Compile parses code without running it. The name is what its frames report as their Script.
func (vm *VM) Compile(code, name string, goal Goal) (compiled Value) {
	vm.withText(code, func(text uintptr) {
		vm.withText(name, func(filename uintptr) {
			flags := int32(goal) | qjs.MJS_EVAL_FLAG_COMPILE_ONLY
			compiled = vm.own(qjs.XJS_Eval(vm.tls, vm.ctx, text, qjs.Tsize_t(len(code)), filename, flags))
		})
	})
	return compiled
}

// Run runs compiled code. A script gives its completion value, and a module a promise.
func (vm *VM) Run(compiled Value) Value {
	return vm.own(qjs.XJS_EvalFunction(vm.tls, vm.ctx, retain(compiled.raw())))
}

// ScriptNamed gives the Script of code compiled under a name.
func (vm *VM) ScriptNamed(name string) Script { return Script(vm.atom(name)) }
