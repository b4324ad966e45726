package engine

import (
	"strings"

	qjs "modernc.org/libquickjs"
)

// AddDefaultPrepareStackTrace makes Error.prepareStackTrace start as a function that words a stack in the usual way.
func (vm *VM) AddDefaultPrepareStackTrace() {
	prepare := vm.Function("ErrorPrepareStackTrace", func(c Call) Value {
		lines := []string{errorHeading(c.Arg(0))}
		for _, site := range c.Arg(1).Items() {
			lines = append(lines, site.String())
		}
		return vm.String(strings.Join(lines, "\n    at "))
	})
	prepare.define(qjs.EJS_ATOM_length, Int(2), qjs.MJS_PROP_CONFIGURABLE)
	vm.errors.class.DefineHidden("prepareStackTrace", prepare)
	vm.errors.defaultPrepare = prepare.Keep()
}
