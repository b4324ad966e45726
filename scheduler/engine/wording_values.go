package engine

import (
	"slices"
	"strings"

	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/scheduler/source"
)

// brief describes a value as V8's messages do, running no JavaScript.
func (v Value) brief() string {
	switch {
	case v.IsSymbol():
		return "Symbol(" + v.Description() + ")"
	case !v.IsObject():
		return v.String()
	case v.Code() != 0:
		debug := &v.Code().bytecode().Fdebug
		return source.Strip(string(view[byte](debug.Fsource, int(debug.Fsource_len))))
	case v.IsFunction():
		return "function " + v.FunctionName() + "() { [native code] }"
	case v.IsArray():
		return "[object Array]"
	}
	return "#<" + v.constructorName() + ">"
}

func (v Value) constructorName() string {
	for link := range v.Chain() {
		if name := link.ownData(qjs.EJS_ATOM_constructor).FunctionName(); name != "" {
			return name
		}
	}
	return "Object"
}

// typeName is typeof, for a primitive that has properties.
func (v Value) typeName() string {
	switch {
	case v.IsNumber():
		return "number"
	case v.IsBool():
		return "boolean"
	case v.IsString():
		return "string"
	case v.IsBigInt():
		return "bigint"
	case v.IsSymbol():
		return "symbol"
	}
	return "object"
}

// typed is brief, after the value's type.
func (v Value) typed() string {
	switch {
	case v.IsUndefined():
		return "undefined"
	case v.IsString():
		return `string "` + v.String() + `"`
	case v.IsObject(), v.IsSymbol(), v.IsBigInt():
		return v.typeName()
	}
	return v.typeName() + " " + v.brief()
}

// lookUp finds the value of a name, or of a path such as this.a.b, running no JavaScript.
func (f Frame) lookUp(path string) (value Value, found bool) {
	if !f.Valid() || f.Code() == 0 {
		return Undefined, false
	}
	names := strings.Split(path, ".")
	for _, slot := range f.slotsInScope() {
		if names[0] == "this" && slot.name == qjs.EJS_ATOM_this && (*at[rawValue](slot.home)).Ftag != qjs.EJS_TAG_UNINITIALIZED {
			value, found = f.vm.borrow(*at[rawValue](slot.home)), true
		}
	}
	for _, variable := range f.Variables() {
		if variable.Name == names[0] {
			value, found = variable.Value, true
		}
	}
	for _, name := range names[1:] {
		property, owned := value.Own(name)
		value, found = property.Value, found && owned && property.Getter.IsUndefined()
	}
	return value, found
}

// frozenWith finds a frozen object that has a property, if all such objects would be described alike.
func (vm *VM) frozenWith(name string) (found Value, alike bool) {
	const typeBits = 0x7f
	var frozen []Value
	key := vm.keyAtom(vm.String(name))
	defer qjs.XJS_FreeAtom(vm.tls, vm.ctx, key)
	for address := range links(vm.objectList()) {
		object := vm.borrow(rawOf(qjs.EJS_TAG_OBJECT, uint64(address)))
		if *at[uint8](address - gcTypeOffset)&typeBits == qjs.EJS_GC_OBJ_TYPE_JS_OBJECT {
			if flags, slot := object.slot(key); slot != nil && flags&(qjs.MJS_PROP_WRITABLE|qjs.MJS_PROP_TMASK) == 0 {
				frozen = append(frozen, vm.hold(object.raw()))
			}
		}
	}
	if len(frozen) == 0 {
		return Undefined, false
	}
	return frozen[0], !slices.ContainsFunc(frozen, func(v Value) bool { return v.brief() != frozen[0].brief() })
}
