package engine

import (
	"slices"
	"strings"
	"unsafe"

	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/scheduler/source"
)

// Variable is a name that a frame can see, with its value.
type Variable struct {
	Name     string
	Value    Value
	Captured bool
	// Home is the same for all who see one variable. It moves once, if a closure outlives the variable's scope.
	Home uintptr
}

// Variables lists a frame's parameters and the locals in scope, and then what it uses of enclosing scopes,
// the program's own globals included. It runs no JavaScript.
func (f Frame) Variables() (variables []Variable) {
	vm, code := f.vm, f.Code().bytecode()
	unit, shown := vm.UnitOf(f.Code().Script()), map[qjs.TJSAtom]bool{}
	add := func(atom qjs.TJSAtom, home uintptr, captured bool) {
		raw := *at[rawValue](home)
		if name := vm.atomName(atom); raw.Ftag != qjs.EJS_TAG_UNINITIALIZED && isWritten(name) && !shown[atom] &&
			(unit == nil || unit.Writes(name)) {
			shown[atom] = true
			variables = append(variables, Variable{name, vm.borrow(raw), captured, home})
		}
	}
	for _, slot := range f.slotsInScope() {
		add(slot.name, slot.home, false)
	}
	references := view[uintptr](f.Function().closure().references, int(code.Fclosure_var_count))
	for i, outer := range view[qjs.TJSClosureVar](code.Fclosure_var, len(references)) {
		const kindBits = 0x7
		kind, reference := outer.F__ccgo0&kindBits, at[qjs.TJSVarRef](references[i])
		isGlobal := kind == qjs.EJS_CLOSURE_GLOBAL || kind == qjs.EJS_CLOSURE_GLOBAL_REF
		if !isGlobal || reference.Fis_lexical != 0 || vm.isDeclaredGlobal(outer.Fvar_name) {
			ownsIt := kind == qjs.EJS_CLOSURE_GLOBAL_DECL || kind == qjs.EJS_CLOSURE_MODULE_DECL ||
				kind == qjs.EJS_CLOSURE_MODULE_IMPORT
			add(outer.Fvar_name, reference.Fpvalue, !ownsIt)
		}
	}
	return variables
}

// A slot holds a parameter or a local. The engine gives each declaration its own for the whole call.
type slot struct {
	name qjs.TJSAtom
	home uintptr
}

// slotsInScope lists the slots that the frame's current statement can see.
func (f Frame) slotsInScope() (slots []slot) {
	const isLexical, kindShift = 0x2, 4
	code, state := f.Code().bytecode(), f.state()
	homes := func(first uintptr, count uint16) (all []uintptr) {
		for i := range uintptr(count) {
			all = append(all, first+i*unsafe.Sizeof(rawValue{}))
		}
		return all
	}
	values := slices.Concat(homes(state.Farg_buf, code.Farg_count), homes(state.Fvar_buf, code.Fvar_count))
	var names []qjs.TJSAtom
	wide, scoped := map[qjs.TJSAtom]uintptr{}, map[qjs.TJSAtom][]uintptr{}
	for i, definition := range view[qjs.TJSBytecodeVarDef](code.Fvardefs, len(values)) {
		name := definition.Fvar_name
		if _, known := wide[name]; !known && scoped[name] == nil {
			names = append(names, name)
		}
		if definition.F__ccgo8&isLexical != 0 || definition.F__ccgo8>>kindShift == qjs.EJS_VAR_CATCH {
			scoped[name] = append(scoped[name], values[i])
		} else {
			wide[name] = values[i]
		}
	}

	p := f.vm.placeOf(f.Instruction())
	if p.unit == nil {
		return nil
	}
	scope := p.unit.ScopeAt(p.line, p.col)
	for _, name := range names {
		value, visible := wide[name]
		if candidates := scoped[name]; candidates != nil {
			switch which, count := scope.Binding(f.vm.atomName(name)); {
			case which >= 0 && count == len(candidates):
				value, visible = candidates[which], true
			case which >= 0 || count == 0 && !visible: // a class has two slots, and a function in a block no declaration
				value, visible = candidates[len(candidates)-1], true
			}
		}
		if visible {
			slots = append(slots, slot{name, value})
		}
	}
	return slots
}

// isWritten tells the program's own names from the engine's, the probes' and a CommonJS wrapper's.
func isWritten(name string) bool {
	switch name {
	case "", "this", "arguments", "new.target", "this.active_func", "exports", "require", "module",
		"__filename", "__dirname":
		return false
	}
	return !strings.HasPrefix(name, "<") && !strings.HasPrefix(name, "#") && !strings.HasPrefix(name, source.ProbeName)
}

// isDeclaredGlobal reports whether the program made a global: built-in ones are not enumerable.
func (vm *VM) isDeclaredGlobal(name qjs.TJSAtom) (declared bool) {
	vm.Scope(func() {
		property, found := vm.Global().ownProperty(name)
		declared = found && property.Enumerable
	})
	return declared
}
