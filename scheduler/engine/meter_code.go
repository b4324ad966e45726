package engine

import (
	"encoding/binary"

	qjs "modernc.org/libquickjs"
)

// instructionCosts is what each instruction takes once V8 has optimised it. One that is left out is free.
var instructionCosts = [256]cost{
	qjs.EOP_add: 0.3 * ns, qjs.EOP_add_loc: 0.3 * ns, qjs.EOP_sub: 0.2 * ns, qjs.EOP_mul: 0.5 * ns,
	qjs.EOP_div: 1.2 * ns, qjs.EOP_mod: 1.5 * ns, qjs.EOP_pow: 8 * ns,
	qjs.EOP_shl: 0.2 * ns, qjs.EOP_sar: 0.2 * ns, qjs.EOP_shr: 0.2 * ns,
	qjs.EOP_and: 0.2 * ns, qjs.EOP_or: 0.1 * ns, qjs.EOP_xor: 0.2 * ns,
	qjs.EOP_lt: 0.2 * ns, qjs.EOP_lte: 0.2 * ns, qjs.EOP_gt: 0.2 * ns, qjs.EOP_gte: 0.2 * ns,
	qjs.EOP_eq: 0.3 * ns, qjs.EOP_neq: 0.3 * ns, qjs.EOP_strict_eq: 0.3 * ns, qjs.EOP_strict_neq: 0.3 * ns,
	qjs.EOP_instanceof: 2 * ns, qjs.EOP_in: 6 * ns, qjs.EOP_delete: 40 * ns,

	qjs.EOP_get_var: 0.2 * ns, qjs.EOP_put_var: 0.5 * ns, qjs.EOP_put_var_ref_check: 0.5 * ns,
	qjs.EOP_get_field: 0.4 * ns, qjs.EOP_get_field2: 0.3 * ns, qjs.EOP_put_field: 0.7 * ns, qjs.EOP_get_length: 0.2 * ns,
	qjs.EOP_get_private_field: 0.5 * ns, qjs.EOP_put_private_field: 1 * ns,
	qjs.EOP_get_array_el: 0.4 * ns, qjs.EOP_get_array_el2: 0.4 * ns, qjs.EOP_get_array_el3: 0.4 * ns,
	qjs.EOP_put_array_el: 0.7 * ns,

	qjs.EOP_call: 1.2 * ns, qjs.EOP_call0: 1.2 * ns, qjs.EOP_call1: 1.2 * ns, qjs.EOP_call2: 1.2 * ns, qjs.EOP_call3: 1.2 * ns,
	qjs.EOP_tail_call: 1.2 * ns, qjs.EOP_call_method: 0.6 * ns, qjs.EOP_tail_call_method: 0.6 * ns, qjs.EOP_apply: 6 * ns,

	qjs.EOP_object: 7 * ns, qjs.EOP_define_field: 2 * ns, qjs.EOP_array_from: 12 * ns, qjs.EOP_rest: 4 * ns,
	qjs.EOP_call_constructor: 6 * ns, qjs.EOP_fclosure: 10 * ns, qjs.EOP_fclosure8: 10 * ns, qjs.EOP_regexp: 10 * ns,
	qjs.EOP_define_method: 5 * ns, qjs.EOP_define_array_el: 10 * ns, qjs.EOP_define_class: 300 * ns,
	qjs.EOP_append: 20 * ns, qjs.EOP_copy_data_properties: 30 * ns,

	qjs.EOP_for_of_start: 2 * ns, qjs.EOP_for_of_next: 1.5 * ns, qjs.EOP_for_in_start: 20 * ns, qjs.EOP_for_in_next: 5 * ns,
	qjs.EOP_yield: 8 * ns, qjs.EOP_yield_star: 20 * ns, qjs.EOP_await: 15 * ns, qjs.EOP_return_async: 20 * ns,
}

// estimate prices a stretch of instructions, by what they are and by the variables that they read.
type estimate struct {
	cost                cost
	instructions, beats int

	text    bool // a string has been read
	growing bool // a long one, to which the statement may append
	pieces  int  // the string literals so far
	digits  int  // of the largest bigint read, in words
	keyed   int  // the properties of the plain object that may be about to be indexed, plus 1
}

// estimateStatement prices the code from the probe that a frame is at to the next one. Both sides
// of a conditional expression count.
func estimateStatement(frame Frame) (e estimate) {
	const most = 80
	code, offset := frame.Code().instructions(), int(frame.Instruction().Offset)+1
	if op := code[offset]; op == qjs.EOP_if_false || op == qjs.EOP_if_false8 { // a probe gives undefined
		offset = jumpTarget(code, offset)
	}
	for furthest := offset; offset < len(code) && e.instructions < most && !frame.isProbe(code[offset:]); {
		op := code[offset]
		e.add(frame, code[offset:])
		if isJump(op) {
			target := jumpTarget(code, offset)
			if target <= offset {
				break
			}
			if isGoto(op) && furthest <= offset {
				offset = target
				continue
			}
			furthest = max(furthest, target)
		} else if isExit(op) && furthest <= offset {
			break
		}
		offset += instructionSize(op)
	}
	return e
}

func isGoto(op byte) bool { return op == qjs.EOP_goto || op == qjs.EOP_goto8 || op == qjs.EOP_goto16 }

func isJump(op byte) bool {
	return isGoto(op) || op == qjs.EOP_if_false || op == qjs.EOP_if_true || op == qjs.EOP_if_false8 || op == qjs.EOP_if_true8
}

func isExit(op byte) bool {
	return op == qjs.EOP_return || op == qjs.EOP_return_undef || op == qjs.EOP_return_async || op == qjs.EOP_throw ||
		op == qjs.EOP_tail_call || op == qjs.EOP_tail_call_method
}

// estimateFunction prices the start of a frame's function.
func estimateFunction(frame Frame) (e estimate) {
	const most = 200
	for code := frame.Code().instructions(); len(code) > 0 && e.instructions < most; {
		e.add(frame, code)
		if op := code[0]; op == qjs.EOP_drop || op == qjs.EOP_if_false8 || op == qjs.EOP_if_true8 {
			e.text, e.growing, e.pieces, e.digits, e.keyed = false, false, 0, 0, 0
		}
		code = code[instructionSize(code[0]):]
	}
	return e
}

func (c Code) instructions() []byte {
	return view[byte](c.bytecode().Fbyte_code_buf, int(c.bytecode().Fbyte_code_len))
}

func (f Frame) isProbe(code []byte) bool { return f.readBy(code).class() == classProbe }

// add prices the first instruction of code.
func (e *estimate) add(frame Frame, code []byte) {
	const (
		concatCost = 12 * ns
		keptCost   = 45 * ns // the collector copies each piece that a long string holds on to
		bigIntCost = 15 * ns
		wordCost   = 1 * ns
		keyedCost  = 12 * ns
	)
	op := code[0]
	e.instructions++
	e.cost += instructionCosts[op]
	if isJump(op) {
		e.beats++
	}
	switch op {
	case qjs.EOP_call, qjs.EOP_call0, qjs.EOP_call1, qjs.EOP_call2, qjs.EOP_call3, qjs.EOP_call_method,
		qjs.EOP_tail_call, qjs.EOP_tail_call_method, qjs.EOP_call_constructor:
		e.beats++
	case qjs.EOP_push_atom_value, qjs.EOP_push_empty_string:
		e.text = true
		e.pieces++
	case qjs.EOP_get_field, qjs.EOP_get_field2, qjs.EOP_get_length:
		e.growing = e.growing && e.pieces > 0 // else it was the long string's own length or method
		e.text, e.keyed = false, 0            // what was read is not itself the operand
	case qjs.EOP_add, qjs.EOP_add_loc, qjs.EOP_sub, qjs.EOP_mul, qjs.EOP_div, qjs.EOP_mod:
		e.note(frame.readBy(code))
		if adds := op == qjs.EOP_add || op == qjs.EOP_add_loc; adds && e.growing {
			e.cost, e.pieces = e.cost+keptCost*cost(1+e.pieces), 0
		} else if adds && e.text {
			e.cost += concatCost
		} else if e.digits > 0 {
			e.cost += bigIntCost + cost(e.digits)*wordCost
		}
	case qjs.EOP_get_array_el, qjs.EOP_get_array_el2, qjs.EOP_get_array_el3, qjs.EOP_put_array_el:
		if e.keyed > 0 {
			e.cost += keyedCost + 4*cacheMisses(e.keyed) // its key is looked up among all strings too
		}
	default:
		e.note(frame.readBy(code))
	}
}

func (e *estimate) note(read Value) {
	const longString = 100_000
	switch {
	case read.IsString():
		e.text, e.growing = true, e.growing || read.size() > longString
	case read.rawTag() == qjs.EJS_TAG_BIG_INT:
		e.digits = max(e.digits, read.size())
	case read.class() == qjs.EJS_CLASS_OBJECT:
		e.keyed = 1 + read.size()
	}
}

// readBy gives the present value of the variable that the first instruction of code reads, if any.
func (f Frame) readBy(code []byte) Value {
	value, _ := f.variableIn(code)
	return value
}

func (f Frame) variableIn(code []byte) (Value, bool) {
	local := func(slots uintptr, i int) (Value, bool) {
		raw := *at[rawValue](slots + uintptr(i)*valueSize)
		return f.vm.borrow(raw), raw.Ftag != qjs.EJS_TAG_UNINITIALIZED
	}
	outer := func(i int) (Value, bool) {
		return local(at[qjs.TJSVarRef](view[uintptr](f.Function().closure().references, i+1)[i]).Fpvalue, 0)
	}
	wide := func() int { return int(binary.NativeEndian.Uint16(code[1:])) }
	switch op := int(code[0]); op {
	case qjs.EOP_get_loc, qjs.EOP_get_loc_check:
		return local(f.state().Fvar_buf, wide())
	case qjs.EOP_get_loc8, qjs.EOP_add_loc:
		return local(f.state().Fvar_buf, int(code[1]))
	case qjs.EOP_get_loc0, qjs.EOP_get_loc1, qjs.EOP_get_loc2, qjs.EOP_get_loc3:
		return local(f.state().Fvar_buf, op-qjs.EOP_get_loc0)
	case qjs.EOP_get_arg:
		return local(f.state().Farg_buf, wide())
	case qjs.EOP_get_arg0, qjs.EOP_get_arg1, qjs.EOP_get_arg2, qjs.EOP_get_arg3:
		return local(f.state().Farg_buf, op-qjs.EOP_get_arg0)
	case qjs.EOP_get_var, qjs.EOP_get_var_ref, qjs.EOP_get_var_ref_check:
		return outer(wide())
	case qjs.EOP_get_var_ref0, qjs.EOP_get_var_ref1, qjs.EOP_get_var_ref2, qjs.EOP_get_var_ref3:
		return outer(op - qjs.EOP_get_var_ref0)
	}
	return Undefined, false
}
