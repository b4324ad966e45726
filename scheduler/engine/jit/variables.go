package jit

import (
	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/scheduler/engine/layout"
)

func (e *emitter) slotOf(v layout.Variable) int {
	if v.Space == layout.Local {
		return int(e.function.bytecode.Farg_count) + v.Index
	}
	return v.Index
}

// A variable is a slot of the function, or an input that functions share.
type variable struct {
	operand
	backing  *input // nil for a callee's slot
	writable bool
}

func variableAt(e *emitter, v layout.Variable) variable {
	if v.Space == layout.Outer {
		return inputAt(e, path{toOuter, e.function.input, v.Index})
	}
	slot := e.slotOf(v)
	own := variable{writable: true}
	if e.function.input == rootOwner {
		if own = inputAt(e, path{step(v.Space), rootOwner, v.Index}); own.backing.shared {
			return own
		}
		if e.slots[slot].kind == unreached {
			e.slots[slot] = own.typ
		}
	}
	own.operand = operand{e.slots[slot], place{slotBank, slot}}
	return own
}

func inputAt(e *emitter, p path) variable {
	i, look := e.reach(p)
	require(!look.getter)
	return variable{operand{e.inputs[i].typ, place{inputBank, i}}, &e.inputs[i], look.writable}
}

// initialized gives a variable's value, which the interpreter must see if that would be an error.
func (v variable) initialized(e *emitter) operand {
	if require(v.kind != uninitialized && v.kind != mixed); v.kind == primitive {
		e.get(v.as(i32))
		e.with32(qjs.EJS_TAG_UNINITIALIZED, i32Eq)
		e.guard()
	}
	return v.operand
}

func (v variable) assign(e *emitter, value operand) {
	require(v.writable && (v.bank == slotBank || v.isPrimitive() && value.isPrimitive()))
	if v.backing != nil && !v.backing.written {
		v.backing.written, e.changed = true, true
	}
	if v.bank == slotBank {
		e.slots[v.n], v.typ = value.typ, value.typ
	} else {
		e.widen(&v.backing.typ, value.typ)
		v.typ = v.backing.typ
	}
	e.move(value, v.operand)
}

func accessVariable(e *emitter, name layout.Variable, access layout.Access) {
	v := variableAt(e, name)
	if access == layout.Get {
		if site, end, isProbe := probeAt(e.bytecode, e.offset); isProbe && v.class == e.host.ProbeClass {
			passProbe(e, site, end)
		} else {
			e.replace(0, v.initialized(e))
		}
		return
	}
	value := e.peek(0)
	switch e.bytecode[e.offset] {
	case qjs.EOP_put_loc_check, qjs.EOP_set_loc_check, qjs.EOP_put_var_ref_check, qjs.EOP_put_var:
		if v.kind == mixed {
			v.kind = primitive // only its tag is looked at
		}
		v.initialized(e)
	}
	if v.assign(e, value); access == layout.Put {
		e.replace(1)
	}
}

// probeAt matches the instructions of a probe, whatever variable they read.
func probeAt(code []byte, offset int) (site int32, end int, matches bool) {
	if code[offset] != qjs.EOP_get_var {
		return 0, 0, false
	}
	offset += layout.InstructionSize(qjs.EOP_get_var)
	n, isInteger := integerIn(code[offset:])
	offset += layout.InstructionSize(code[offset])
	return int32(n), offset + 1, isInteger && n >= 0 && code[offset] == qjs.EOP_get_array_el
}

// variableInstruction translates the other instructions on variables, properties and constants.
func variableInstruction(e *emitter, code []byte) bool {
	local := func() variable { return variableAt(e, layout.Variable{Space: layout.Local, Index: layout.Index(code)}) }
	switch op := code[0]; op {
	case qjs.EOP_undefined:
		e.replace(0, operand{typ: typ{kind: undefined}})
	case qjs.EOP_null:
		e.replace(0, operand{typ: typ{kind: null}})
	case qjs.EOP_push_false, qjs.EOP_push_true:
		e.i32(int32(op - qjs.EOP_push_false))
		e.replace(0, e.keep(typ{kind: boolean}))
	case qjs.EOP_push_const, qjs.EOP_push_const8:
		e.replace(0, constantAt(e, layout.Index(code)))
	case qjs.EOP_push_atom_value:
		require(layout.Operand(code) > 0) // or else it is an index
		e.replace(0, inputAt(e, path{toAtom, rootOwner, layout.Index(code)}).operand)
	case qjs.EOP_push_this:
		this, strict := e.function.this, e.function.bytecode.Fjs_mode&qjs.MJS_MODE_STRICT != 0
		require(e.function.input != rootOwner && (strict || this.class != 0))
		e.replace(0, operand{typ: this})
	case qjs.EOP_get_var_undef:
		e.replace(0, variableAt(e, layout.Variable{Space: layout.Outer, Index: layout.Index(code)}).initialized(e))
	case qjs.EOP_set_loc_uninitialized:
		local().assign(e, operand{typ: typ{kind: uninitialized}})
	case qjs.EOP_close_loc:
		require(e.function.input != rootOwner) // a compiled call has made no closure
	case qjs.EOP_inc_loc:
		local().assign(e, arithmetic(e, qjs.EOP_add, local().operand, e.constant(1)))
	case qjs.EOP_dec_loc:
		local().assign(e, arithmetic(e, qjs.EOP_sub, local().operand, e.constant(1)))
	case qjs.EOP_add_loc:
		local().assign(e, arithmetic(e, qjs.EOP_add, local().operand, e.peek(0)))
		e.replace(1)
	case qjs.EOP_get_field:
		e.replace(1, propertyOf(e, e.peek(0), code).operand)
	case qjs.EOP_get_field2:
		e.replace(0, propertyOf(e, e.peek(0), code).operand)
	case qjs.EOP_put_field:
		require(e.peek(1).class != 0)
		propertyOf(e, e.peek(1), code).assign(e, e.peek(0))
		e.replace(2)
	default:
		return false
	}
	return true
}

func propertyOf(e *emitter, object operand, code []byte) variable {
	require(object.kind == fixed)
	return inputAt(e, path{toProperty, object.input, layout.Index(code)})
}

func constantAt(e *emitter, index int) operand {
	value := layout.View[rawValue](e.function.bytecode.Fcpool, index+1)[index]
	switch t := primitiveType(value); t.kind {
	case integer:
		return e.constant(int64(numberIn(value)))
	case float:
		e.f64(numberIn(value))
		return e.keep(t)
	default:
		return inputAt(e, path{toConstant, e.function.input, index}).operand
	}
}
