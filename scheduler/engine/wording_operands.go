package engine

// The engine does not say which values an operation failed on. This file finds them again.

import (
	"encoding/binary"
	"slices"

	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/scheduler/engine/layout"
)

// history gives the failing instruction and those before it, the latest first.
func (f failure) history() (instructions [][]byte) {
	if f.builtin != "" || !f.frame.Valid() || f.frame.Code() == 0 {
		return nil
	}
	const most = 5
	code, failed := f.frame.Code().instructions(), int(f.frame.Instruction().Offset)
	for offset := 0; offset <= failed && offset < len(code); offset += layout.InstructionSize(code[offset]) {
		instructions = append(instructions[max(0, len(instructions)-most+1):], code[offset:])
	}
	slices.Reverse(instructions)
	return instructions
}

// op is the failing instruction.
func (f failure) op() byte {
	if history := f.history(); history != nil {
		return history[0][0]
	}
	return qjs.EOP_invalid
}

// operand finds an operator's last operand, or the one before, if those are variables or simple literals.
func (f failure) operand(fromLast int) (Value, bool) {
	history := f.history()
	if len(history) < fromLast+2 {
		return Undefined, false
	}
	switch code := history[fromLast+1]; code[0] {
	case qjs.EOP_push_atom_value:
		return f.vm.String(f.vm.atomName(binary.NativeEndian.Uint32(code[1:]))), true
	case qjs.EOP_null:
		return Null(), true
	default:
		return f.frame.variableIn(code)
	}
}

// parameter finds the argument that a pattern in a function's head was taking apart.
func (f failure) parameter() (Value, bool) {
	for _, code := range f.history() {
		if op := code[0]; op == qjs.EOP_get_arg || op >= qjs.EOP_get_arg0 && op <= qjs.EOP_get_arg3 {
			return f.frame.variableIn(code)
		} else if op == qjs.EOP_get_field || op == qjs.EOP_get_field2 {
			break
		}
	}
	return Undefined, false
}

// spreadsIntoCall reports whether the failure is in the last argument of a call.
func (f failure) spreadsIntoCall() bool {
	if f.op() != qjs.EOP_append {
		return false
	}
	code := f.history()[0]
	for code = code[1:]; slices.Contains([]byte{qjs.EOP_drop, qjs.EOP_undefined, qjs.EOP_swap, qjs.EOP_perm3}, code[0]); {
		code = code[1:]
	}
	return code[0] == qjs.EOP_apply
}

// target finds the value whose property the operation named.
func (f failure) target() (Value, bool) {
	if f.builtin != "" {
		return f.vm.errors.receiver, f.vm.errors.receiver.IsArray()
	}
	// In `a.b += 1` the context names the property's value, and has no key.
	if target, found := f.frame.lookUp(f.Callee); found && f.Key != "" || f.message != "%s is read-only" {
		return target, found
	}
	isLiteral := func(code []byte) bool { return code[0] == qjs.EOP_define_field }
	if f.Callee == "Object.freeze(...)" && slices.ContainsFunc(f.history(), isLiteral) { // it has been freed
		return f.vm.Object(), true
	}
	return f.vm.frozenWith(f.name)
}

func (f failure) argument(i int) Value { return f.frame.argument(i) }

// argument gives an argument of a built-in's frame, or undefined.
func (f Frame) argument(i int) Value {
	return Call{vm: f.vm, args: view[rawValue](f.state().Farg_buf, int(f.state().Farg_count))}.Arg(i)
}

// key is the property that the operation named, or "" if that cannot be told.
func (f failure) key() string {
	if !f.KeyIsVar {
		return f.Key
	}
	if value, found := f.frame.lookUp(f.Key); found {
		return value.brief()
	}
	return ""
}
