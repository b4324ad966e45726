package layout

import (
	"encoding/binary"
	_ "unsafe" // for linkname

	qjs "modernc.org/libquickjs"
)

// opcodes describes each instruction. The compiler's temporary ones sit in the middle of it.
//
//go:linkname opcodes modernc.org/libquickjs._opcode_info
var opcodes [qjs.EOP_COUNT + qjs.EOP_TEMP_END - qjs.EOP_TEMP_START]qjs.TJSOpCode

// InstructionSize is the length of an instruction with its operands.
func InstructionSize(op byte) int {
	if op >= qjs.EOP_TEMP_START {
		return int(opcodes[int(op)+qjs.EOP_TEMP_END-qjs.EOP_TEMP_START].Fsize)
	}
	return int(opcodes[op].Fsize)
}

// IsGoto reports whether an instruction always jumps.
func IsGoto(op byte) bool { return op == qjs.EOP_goto || op == qjs.EOP_goto8 || op == qjs.EOP_goto16 }

// IsJump reports whether an instruction may jump.
func IsJump(op byte) bool {
	return IsGoto(op) || op == qjs.EOP_if_false || op == qjs.EOP_if_true || op == qjs.EOP_if_false8 || op == qjs.EOP_if_true8
}

// Operand gives the one signed operand of the first instruction of code.
func Operand(code []byte) int {
	switch operand := code[1:InstructionSize(code[0])]; len(operand) {
	case 1:
		return int(int8(operand[0]))
	case 2:
		return int(int16(binary.NativeEndian.Uint16(operand)))
	default:
		return int(int32(binary.NativeEndian.Uint32(operand)))
	}
}

// Index gives the one unsigned operand of the first instruction of code.
func Index(code []byte) int { return Operand(code) & (1<<(8*(InstructionSize(code[0])-1)) - 1) }

// JumpTarget gives the offset that the jump at an offset leads to.
func JumpTarget(code []byte, offset int) int { return offset + 1 + Operand(code[offset:]) }

// A Space is one of the lists of variables that a function has.
type Space uint8

// The spaces.
const (
	Argument Space = iota
	Local
	Outer // of enclosing functions, and globals
)

// A Variable is named by an instruction.
type Variable struct {
	Space Space
	Index int
}

// An Access is what an instruction does with a variable.
type Access uint8

// The kinds of access.
const (
	NoAccess Access = iota
	Get
	Put // pops the value
	Set // leaves it on the stack
)

// VariableIn gives the variable that the first instruction of code simply reads or assigns, if any.
func VariableIn(code []byte) (Variable, Access) {
	const shortForms = 4 // of each access, for the first variables
	short := func(space Space, first byte) (Variable, Access) {
		return Variable{space, int(code[0]-first) % shortForms}, Get + Access(code[0]-first)/shortForms
	}
	long := func(space Space, first byte) (Variable, Access) {
		return Variable{space, Index(code)}, Get + Access(code[0]-first)
	}
	switch op := code[0]; {
	case op >= qjs.EOP_get_loc0 && op <= qjs.EOP_set_loc3:
		return short(Local, qjs.EOP_get_loc0)
	case op >= qjs.EOP_get_arg0 && op <= qjs.EOP_set_arg3:
		return short(Argument, qjs.EOP_get_arg0)
	case op >= qjs.EOP_get_var_ref0 && op <= qjs.EOP_set_var_ref3:
		return short(Outer, qjs.EOP_get_var_ref0)
	case op >= qjs.EOP_get_loc8 && op <= qjs.EOP_set_loc8:
		return long(Local, qjs.EOP_get_loc8)
	case op >= qjs.EOP_get_loc && op <= qjs.EOP_set_loc:
		return long(Local, qjs.EOP_get_loc)
	case op >= qjs.EOP_get_loc_check && op <= qjs.EOP_set_loc_check:
		return long(Local, qjs.EOP_get_loc_check)
	case op >= qjs.EOP_get_arg && op <= qjs.EOP_set_arg:
		return long(Argument, qjs.EOP_get_arg)
	case op >= qjs.EOP_get_var_ref && op <= qjs.EOP_set_var_ref:
		return long(Outer, qjs.EOP_get_var_ref)
	case op == qjs.EOP_get_var_ref_check, op == qjs.EOP_put_var_ref_check:
		return long(Outer, qjs.EOP_get_var_ref_check)
	case op == qjs.EOP_get_var, op == qjs.EOP_put_var:
		return long(Outer, qjs.EOP_get_var)
	}
	return Variable{}, NoAccess
}
