package engine

// Nothing in this file runs a program's code: no getter, no trap and no conversion.

import (
	"bytes"
	"iter"
	"slices"
	"unsafe"

	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/scheduler/engine/layout"
)

// isExotic marks, in an object's flags, that its class has a say in its properties.
const isExotic = 0x8

// IsClass reports whether v was written as a class.
func (v Value) IsClass() bool {
	code := v.Code()
	if code == 0 || code.Script() == 0 || qjs.XJS_IsConstructor(v.vm.tls, v.vm.ctx, v.raw()) == 0 {
		return false
	}
	debug := &code.bytecode().Fdebug
	return debug.Fsource != 0 && bytes.HasPrefix(view[byte](debug.Fsource, int(debug.Fsource_len)), []byte("class"))
}

// ClassName is the engine's name for an object's class, such as "Uint8Array".
func (v Value) ClassName() string { return v.vm.atomName(v.vm.class(int(v.class())).Fclass_name) }

func (v Value) shape() *qjs.TJSShape { return at[qjs.TJSShape](at[qjs.TJSObject](v.address()).Fshape) }

// hold wraps a value that an object holds, so that it outlives any change to that object.
func (vm *VM) hold(raw rawValue) Value { return vm.own(retain(raw)) }

func (vm *VM) holdObject(address uintptr) Value {
	return vm.hold(rawOf(qjs.EJS_TAG_OBJECT, uint64(address)))
}

// Prototype is what an object inherits from, or null. It passes over the links that Resolve adds.
func (v Value) Prototype() Value {
	for v.IsObject() && v.shape().Fproto != 0 {
		if v = v.vm.holdObject(v.shape().Fproto); v.class() != classResolver {
			return v
		}
	}
	return Null()
}

// Chain yields an object and then its prototypes.
func (v Value) Chain() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for link := v; link.IsObject() && yield(link); {
			link = link.Prototype()
		}
	}
}

// Inherits reports whether prototype is one of v's prototypes.
func (v Value) Inherits(prototype Value) bool {
	for link := range v.Prototype().Chain() {
		if link == prototype {
			return true
		}
	}
	return false
}

// Property is an own property of an object.
type Property struct {
	Value, Getter, Setter Value
	Enumerable            bool
	Uninitialized         bool // a module's export that has no value yet
}

// Own finds an own property by name. A proxy has none.
func (v Value) Own(name string) (Property, bool) {
	if !v.IsObject() {
		return Property{}, false
	}
	return v.ownProperty(v.vm.atom(name))
}

// OwnKey is Own for a key that is a string, a number or a symbol.
func (v Value) OwnKey(key Value) (Property, bool) {
	if !v.IsObject() {
		return Property{}, false
	}
	if key.rawTag() == qjs.EJS_TAG_INT && key.Int() >= 0 {
		return v.ownProperty(qjs.TJSAtom(key.bits) | integerAtom)
	}
	atom := v.vm.keyAtom(key)
	defer qjs.XJS_FreeAtom(v.vm.tls, v.vm.ctx, atom)
	return v.ownProperty(atom)
}

// ownData reads an own property that is not an accessor, running no JavaScript.
func (v Value) ownData(name qjs.TJSAtom) Value {
	if !v.IsObject() {
		return Undefined
	}
	property, _ := v.ownProperty(name)
	return property.Value
}

func (v Value) ownProperty(atom qjs.TJSAtom) (Property, bool) {
	if v.class() == qjs.EJS_CLASS_PROXY {
		return Property{}, false
	}
	flags, slot := v.slot(atom)
	if slot != nil && flags&qjs.MJS_PROP_TMASK == qjs.MJS_PROP_NORMAL {
		return Property{Value: v.vm.hold(*slot), Enumerable: flags&qjs.MJS_PROP_ENUMERABLE != 0}, true
	}
	if slot == nil && atom&integerAtom == 0 && int(v.class()) < len(kinds) {
		return Property{}, false // the engine's own classes keep only elements outside the shape
	}
	vm, status := v.vm, int32(0)
	found := output[qjs.TJSPropertyDescriptor](vm, func(descriptor uintptr) {
		status = qjs.XJS_GetOwnProperty(vm.tls, vm.ctx, descriptor, v.raw(), atom)
	})
	if status < 0 {
		vm.release(qjs.XJS_GetException(vm.tls, vm.ctx))
		return Property{Enumerable: true, Uninitialized: true}, true
	}
	if status == 0 {
		return Property{}, false
	}
	return Property{
		Value: vm.own(found.Fvalue), Getter: vm.own(found.Fgetter), Setter: vm.own(found.Fsetter),
		Enumerable: found.Fflags&qjs.MJS_PROP_ENUMERABLE != 0,
	}, true
}

// slot looks a key up in the hash table of an object's shape, which is several times faster than
// asking the engine for a descriptor.
func (v Value) slot(atom qjs.TJSAtom) (flags uint32, value *rawValue) {
	return layout.Slot(v.address(), atom)
}

// OwnKeys lists an object's own keys in the language's order. Indices are numbers.
func (v Value) OwnKeys() []Value {
	if !v.IsObject() || v.class() == qjs.EJS_CLASS_PROXY {
		return nil
	}
	vm := v.vm
	if v.address() == vm.Global().address() && at[qjs.TJSObject](v.address()).F__ccgo16&isExotic != 0 {
		return v.NamedKeys() // which passes over RefuseGlobalKeys
	}
	vm.hooks.Poll()
	var table uintptr
	count := output[uint32](vm, func(count uintptr) {
		table = output[uintptr](vm, func(table uintptr) {
			vm.check(qjs.XJS_GetOwnPropertyNames(vm.tls, vm.ctx, table, count, v.raw(),
				qjs.MJS_GPN_STRING_MASK|qjs.MJS_GPN_SYMBOL_MASK))
		})
	})
	keys := make([]Value, count)
	for i, entry := range view[qjs.TJSPropertyEnum](table, int(count)) {
		if entry.Fatom&integerAtom != 0 {
			keys[i] = Int(int(entry.Fatom &^ integerAtom))
		} else {
			keys[i] = vm.own(qjs.XJS_AtomToValue(vm.tls, vm.ctx, entry.Fatom))
		}
	}
	qjs.XJS_FreePropertyEnum(vm.tls, vm.ctx, table, count)
	return keys
}

// NamedKeys is OwnKeys without the indices, and takes no longer for a long array than for a short one.
func (v Value) NamedKeys() []Value {
	object := at[qjs.TJSObject](v.address())
	flags := object.F__ccgo16
	object.F__ccgo16 &^= isExotic // the engine lists packed elements only for an exotic object
	defer func() { object.F__ccgo16 = flags }()
	return slices.DeleteFunc(v.OwnKeys(), Value.IsNumber)
}

// ToStringTag is the symbol of that name.
func (vm *VM) ToStringTag() Value {
	return vm.own(qjs.XJS_AtomToValue(vm.tls, vm.ctx, qjs.EJS_ATOM_Symbol_toStringTag))
}

// Description is a symbol's description.
func (v Value) Description() string {
	atom := v.vm.keyAtom(v)
	defer qjs.XJS_FreeAtom(v.vm.tls, v.vm.ctx, atom)
	return v.vm.own(qjs.XJS_AtomToString(v.vm.tls, v.vm.ctx, atom)).String()
}

// Unboxed is the primitive in a box, or the time of a Date.
func (v Value) Unboxed() Value {
	return v.vm.hold(*payload[rawValue](v))
}

// Proxied gives the parts of a proxy.
func (v Value) Proxied() (target, handler Value, revoked bool) {
	proxy := at[qjs.TJSProxyData](opaqueOf(v.raw()))
	return v.vm.hold(proxy.Ftarget), v.vm.hold(proxy.Fhandler), proxy.Fis_revoked != 0
}

// Pattern gives the source and the flags of a regular expression.
func (v Value) Pattern() (source, flags string) {
	regexp := payload[qjs.TJSRegExp](v)
	bits := qjs.Xlre_get_flags(v.vm.tls, regexp.Fbytecode+unsafe.Sizeof(qjs.TJSString{}))
	for i, bit := range [...]int32{
		qjs.MLRE_FLAG_INDICES, qjs.MLRE_FLAG_GLOBAL, qjs.MLRE_FLAG_IGNORECASE, qjs.MLRE_FLAG_MULTILINE,
		qjs.MLRE_FLAG_DOTALL, qjs.MLRE_FLAG_UNICODE, qjs.MLRE_FLAG_UNICODE_SETS, qjs.MLRE_FLAG_STICKY,
	} {
		if bits&bit != 0 {
			flags += "dgimsuvy"[i : i+1]
		}
	}
	return v.vm.borrow(rawOf(qjs.EJS_TAG_STRING, uint64(regexp.Fpattern))).String(), flags
}

// Size is the number of entries in a Map or a Set.
func (v Value) Size() int { return int(at[qjs.TJSMapState](opaqueOf(v.raw())).Frecord_count) }

// Yields tells which parts of an entry a Map or Set iterator gives.
func (v Value) Yields() (keys, values bool) {
	kind := at[qjs.TJSMapIteratorData](opaqueOf(v.raw())).Fkind
	return kind != qjs.EJS_ITERATOR_KIND_VALUE, kind != qjs.EJS_ITERATOR_KIND_KEY
}

// Entries yields the keys and values of a Map or a Set, or those that an iterator over one has left.
// No JavaScript may run until the last has been yielded.
func (v Value) Entries() iter.Seq2[Value, Value] {
	return func(yield func(key, value Value) bool) {
		const linkOffset = unsafe.Offsetof(qjs.TJSMapRecord{}.Flink)
		collection, from := v, uintptr(0)
		if kind := v.Kind(); kind == KindMapIterator || kind == KindSetIterator {
			iterator := at[qjs.TJSMapIteratorData](opaqueOf(v.raw()))
			if collection, from = v.vm.borrow(iterator.Fobj), iterator.Fcur_record; !collection.IsObject() {
				return
			}
		}
		head := opaqueOf(collection.raw()) + unsafe.Offsetof(qjs.TJSMapState{}.Frecords)
		link := at[qjs.Tlist_head](head)
		if from != 0 {
			link = &at[qjs.TJSMapRecord](from).Flink
		}
		for link.Fnext != head {
			record := at[qjs.TJSMapRecord](link.Fnext - linkOffset)
			link = &record.Flink
			if deleted := record.F__ccgo4 != 0; deleted {
				continue
			}
			key, value := v.vm.hold(record.Fkey), v.vm.hold(record.Fvalue)
			if collection.Kind() == KindSet {
				value = key
			}
			if !yield(key, value) {
				return
			}
		}
	}
}
