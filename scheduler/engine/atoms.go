package engine

import (
	"unsafe"

	qjs "modernc.org/libquickjs"
)

// atomTable holds the engine's ids for property names, until the VM closes.
type atomTable struct {
	byName map[string]qjs.TJSAtom
	// recent goes by where a name's bytes are. Most names are constants, which then need no hashing.
	recent [61]struct {
		name string
		atom qjs.TJSAtom
	}
}

// atom gives the engine's id for a property name.
func (vm *VM) atom(name string) qjs.TJSAtom {
	recent := &vm.atoms.recent[uintptr(unsafe.Pointer(unsafe.StringData(name)))%uintptr(len(vm.atoms.recent))]
	if recent.name == name && recent.atom != 0 {
		return recent.atom
	}
	atom, known := vm.atoms.byName[name]
	if !known {
		vm.withText(name, func(text uintptr) {
			atom = qjs.XJS_NewAtomLen(vm.tls, vm.ctx, text, qjs.Tsize_t(len(name)))
		})
		vm.atoms.byName[name] = atom
	}
	recent.name, recent.atom = name, atom
	return atom
}
