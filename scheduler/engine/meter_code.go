package engine

import (
	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/scheduler/engine/layout"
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

// estimateStatement prices the code from the probe that ends at an offset to the next one. Both sides
// of a conditional expression count.
func estimateStatement(code []byte, offset int, values variables) (e estimate) {
	const most = 80
	if op := code[offset]; op == qjs.EOP_if_false || op == qjs.EOP_if_false8 { // a probe gives undefined
		offset = layout.JumpTarget(code, offset)
	}
	for furthest := offset; offset < len(code) && e.instructions < most && values.readBy(code[offset:]).class() != classProbe; {
		op := code[offset]
		e.add(values, code[offset:])
		if layout.IsJump(op) {
			target := layout.JumpTarget(code, offset)
			if target <= offset {
				break
			}
			if layout.IsGoto(op) && furthest <= offset {
				offset = target
				continue
			}
			furthest = max(furthest, target)
		} else if isExit(op) && furthest <= offset {
			break
		}
		offset += layout.InstructionSize(op)
	}
	return e
}

func isExit(op byte) bool {
	return op == qjs.EOP_return || op == qjs.EOP_return_undef || op == qjs.EOP_return_async || op == qjs.EOP_throw ||
		op == qjs.EOP_tail_call || op == qjs.EOP_tail_call_method
}

// estimateFunction prices the start of a frame's function.
func estimateFunction(frame Frame) (e estimate) {
	const most = 200
	for code := frame.Code().instructions(); len(code) > 0 && e.instructions < most; {
		e.add(frame.variable, code)
		if op := code[0]; op == qjs.EOP_drop || op == qjs.EOP_if_false8 || op == qjs.EOP_if_true8 {
			e.text, e.growing, e.pieces, e.digits, e.keyed = false, false, 0, 0, 0
		}
		code = code[layout.InstructionSize(code[0]):]
	}
	return e
}

func (c Code) instructions() []byte {
	return view[byte](c.bytecode().Fbyte_code_buf, int(c.bytecode().Fbyte_code_len))
}

// add prices the first instruction of code.
func (e *estimate) add(values variables, code []byte) {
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
	if layout.IsJump(op) {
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
		e.note(values.readBy(code))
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
		e.note(values.readBy(code))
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

// variables gives the present value of each variable that some code can see.
type variables func(layout.Variable) Value

// readBy gives the value of the variable that the first instruction of code reads, if any.
func (value variables) readBy(code []byte) Value {
	if code[0] == qjs.EOP_add_loc {
		return value(layout.Variable{Space: layout.Local, Index: layout.Index(code)})
	} else if v, access := layout.VariableIn(code); access == layout.Get {
		return value(v)
	}
	return Undefined
}

func (f Frame) variable(v layout.Variable) Value {
	address := f.state().Fvar_buf + uintptr(v.Index)*valueSize
	switch v.Space {
	case layout.Argument:
		address = f.state().Farg_buf + uintptr(v.Index)*valueSize
	case layout.Outer:
		address = at[qjs.TJSVarRef](view[uintptr](f.Function().closure().references, v.Index+1)[v.Index]).Fpvalue
	case layout.Local:
	}
	return f.vm.borrow(*at[rawValue](address))
}

// variableIn gives the value of the initialised variable that the first instruction of code reads, if any.
func (f Frame) variableIn(code []byte) (Value, bool) {
	if v, access := layout.VariableIn(code); access == layout.Get {
		return f.variable(v), f.variable(v).rawTag() != qjs.EJS_TAG_UNINITIALIZED
	}
	return Undefined, false
}
