package engine

// What an accessor written in Go can learn of the code that reads it, and how it takes a property's place.

import (
	"strings"

	qjs "modernc.org/libquickjs"
)

// LibraryPrefix starts the name that each of evtui's own files is compiled under.
const LibraryPrefix = "evtui:"

// InLibrary reports whether the innermost JavaScript that is running is evtui's own.
func (vm *VM) InLibrary() bool {
	for f := vm.Top(); f.Valid(); f = f.Caller() {
		if code := f.Code(); code != 0 {
			script := code.Script()
			return vm.UnitOf(script) == nil && (script == 0 || strings.HasPrefix(vm.atomName(qjs.TJSAtom(script)), LibraryPrefix))
		}
	}
	return false
}

// TypeTest reports whether the property being read goes straight to typeof, and whether that is only
// compared with "undefined".
func (vm *VM) TypeTest() (asksType, asksIfDefined bool) {
	f := vm.Top()
	if !f.Valid() || f.Code() == 0 {
		return false, false
	}
	next := *at[uint8](f.state().Fcur_pc)
	asksIfDefined = next == qjs.EOP_typeof_is_undefined
	return asksIfDefined || next == qjs.EOP_typeof || next == qjs.EOP_typeof_is_function, asksIfDefined
}

// Has is the `in` operator.
func (v Value) Has(name string) bool {
	found := qjs.XJS_HasProperty(v.vm.tls, v.vm.ctx, v.raw(), v.vm.atom(name))
	v.vm.check(found)
	return found > 0
}

// HasResolver reports whether Resolve has been called on an object.
func (v Value) HasResolver() bool {
	inherited := v.shape().Fproto
	return inherited != 0 && at[qjs.TJSObject](inherited).Fclass_id == classResolver
}

// DefineProperty gives an object a configurable own property, if it can take one. The key is any value.
func (v Value) DefineProperty(key Value, p Property) {
	vm, flags := v.vm, int32(qjs.MJS_PROP_CONFIGURABLE)
	if p.Enumerable {
		flags |= qjs.MJS_PROP_ENUMERABLE
	}
	atom := vm.keyAtom(key)
	defer qjs.XJS_FreeAtom(vm.tls, vm.ctx, atom)
	if p.Getter.IsUndefined() {
		v.define(atom, p.Value, flags|qjs.MJS_PROP_WRITABLE)
		return
	}
	vm.check(qjs.XJS_DefinePropertyGetSet(vm.tls, vm.ctx, v.raw(), atom, retain(p.Getter.raw()), retain(p.Setter.raw()), flags))
}
