package jit

import (
	"encoding/binary"
	"math"
	"slices"
	"strconv"
)

// A wasmType is one of WebAssembly's types of value.
type wasmType byte

const (
	i32  wasmType = 0x7f
	i64  wasmType = 0x7e
	f64  wasmType = 0x7c
	void wasmType = 0x40
)

// An opcode is one of WebAssembly's instructions, under its name there.
type opcode byte

const (
	opUnreachable, opDrop                    opcode = 0x00, 0x1a
	opBlock, opLoop, opIf, opElse, opEnd     opcode = 0x02, 0x03, 0x04, 0x05, 0x0b
	opBr, opBrIf, opReturn, opCall, opSelect opcode = 0x0c, 0x0d, 0x0f, 0x10, 0x1b
	localGet, localSet, globalGet, globalSet opcode = 0x20, 0x21, 0x23, 0x24
	i32Const, i64Const, f64Const             opcode = 0x41, 0x42, 0x44
	i32Load, i64Load, f32Load, f64Load       opcode = 0x28, 0x29, 0x2a, 0x2b
	i32Load8U, i32Load16U                    opcode = 0x2d, 0x2f
	i64Load8S, i64Load8U                     opcode = 0x30, 0x31
	i64Load16S, i64Load16U                   opcode = 0x32, 0x33
	i64Load32S, i64Load32U                   opcode = 0x34, 0x35
	i32Store, i64Store, f32Store, f64Store   opcode = 0x36, 0x37, 0x38, 0x39
	i32Store8, i32Store16                    opcode = 0x3a, 0x3b
	i32Eqz, i32Eq, i32Ne, i32LtS             opcode = 0x45, 0x46, 0x47, 0x48
	i32GtS, i32GtU, i32LeS, i32LeU, i32GeS   opcode = 0x4a, 0x4b, 0x4c, 0x4d, 0x4e
	i64Eq, i64Ne, i64LtS, i64LtU, i64GtS     opcode = 0x51, 0x52, 0x53, 0x54, 0x55
	i64GtU, i64LeS, i64LeU, i64GeS, i64GeU   opcode = 0x56, 0x57, 0x58, 0x59, 0x5a
	f64Eq, f64Ne, f64Lt, f64Gt, f64Le, f64Ge opcode = 0x61, 0x62, 0x63, 0x64, 0x65, 0x66
	i32Add, i32Sub, i32Mul                   opcode = 0x6a, 0x6b, 0x6c
	i32And, i32Or, i32Xor                    opcode = 0x71, 0x72, 0x73
	i32Shl, i32ShrS, i32ShrU                 opcode = 0x74, 0x75, 0x76
	i64Add, i64Sub, i64Mul, i64DivS, i64RemS opcode = 0x7c, 0x7d, 0x7e, 0x7f, 0x81
	i64And, i64Or, i64Xor                    opcode = 0x83, 0x84, 0x85
	i64Shl, i64ShrS, i64ShrU                 opcode = 0x86, 0x87, 0x88
	f64Abs, f64Neg, f64Ceil, f64Floor        opcode = 0x99, 0x9a, 0x9b, 0x9c
	f64Trunc, f64Nearest, f64Sqrt            opcode = 0x9d, 0x9e, 0x9f
	f64Add, f64Sub, f64Mul, f64Div           opcode = 0xa0, 0xa1, 0xa2, 0xa3
	f64Min, f64Max, f64Copysign              opcode = 0xa4, 0xa5, 0xa6
	i32WrapI64, i64ExtendI32S, i64ExtendI32U opcode = 0xa7, 0xac, 0xad
	f32DemoteF64, f64ConvertI64S, f64Promote opcode = 0xb6, 0xb9, 0xbb
	i64ReinterpretF64, f64ReinterpretI64     opcode = 0xbd, 0xbf
	saturating, i64TruncF64S                 opcode = 0xfc, 0x06 // the two make one instruction
)

// A bank is a family of registers. Those from inputBank on are globals, and the others locals.
type bank uint8

const (
	slotBank    bank = iota // a function's arguments and variables
	stackBank               // its operand stack
	scratchBank             // values that last for one instruction
	frameBank
	ownAllowanceBank // the root's copies, which are quicker to count in
	inputBank
	tagBank   // of a fixed input
	dataBank  // where an input's elements or characters are
	countBank // and how many
	sampleBank
	allowanceBank
	runBank
)

// A place holds one JavaScript value, in a register for each of its parts.
type place struct {
	bank bank
	n    int
}

type register struct {
	place
	typ wasmType
}

func (p place) as(typ wasmType) register { return register{p, typ} }

// registers numbers locals or globals in the order of their first use.
type registers []register

func (rs *registers) index(r register) int {
	i := slices.Index(*rs, r)
	if i < 0 {
		i, *rs = len(*rs), append(*rs, r)
	}
	return i
}

// An assembler writes the body of one function.
type assembler struct {
	code            []byte
	locals, globals *registers
	depth           int // of open blocks
	plainEnd        int // of the latest instruction that has no operand
}

func (a *assembler) op(ops ...opcode) {
	for _, op := range ops {
		a.code = append(a.code, byte(op))
		a.plainEnd = len(a.code)
	}
}

// negate turns round the truth that is on the stack, if it can by changing the comparison that gave it.
func (a *assembler) negate() {
	opposites := [][2]opcode{
		{i32Eq, i32Ne}, {i32LtS, i32GeS}, {i32GtU, i32LeU}, {i64Eq, i64Ne}, {i64LtS, i64GeS}, {i64GtS, i64LeS},
		{i64LtU, i64GeU}, {i64GtU, i64LeU}, {f64Eq, f64Ne},
	}
	for _, pair := range opposites {
		if i := slices.Index(pair[:], opcode(a.code[len(a.code)-1])); i >= 0 && a.plainEnd == len(a.code) {
			a.code[len(a.code)-1] = byte(pair[1-i])
			return
		}
	}
	a.op(i32Eqz)
}

func (a *assembler) indexed(op opcode, index int) {
	a.code = unsigned(append(a.code, byte(op)), index)
}

func (a *assembler) i32(n int32) { a.code = signed(append(a.code, byte(i32Const)), int64(n)) }
func (a *assembler) i64(n int64) { a.code = signed(append(a.code, byte(i64Const)), n) }

func (a *assembler) f64(x float64) {
	a.code = binary.LittleEndian.AppendUint64(append(a.code, byte(f64Const)), math.Float64bits(x))
}

// with32, with64 and withFloat apply instructions to what is on the stack and a constant.
func (a *assembler) with32(n int32, ops ...opcode)      { a.i32(n); a.op(ops...) }
func (a *assembler) with64(n int64, ops ...opcode)      { a.i64(n); a.op(ops...) }
func (a *assembler) withFloat(x float64, ops ...opcode) { a.f64(x); a.op(ops...) }

// get pushes a register, and then applies instructions.
func (a *assembler) get(r register, ops ...opcode) {
	if r.bank >= inputBank {
		a.indexed(globalGet, a.globals.index(r))
	} else {
		a.indexed(localGet, a.locals.index(r))
	}
	a.op(ops...)
}

func (a *assembler) set(r register) {
	if r.bank >= inputBank {
		a.indexed(globalSet, a.globals.index(r))
	} else {
		a.indexed(localSet, a.locals.index(r))
	}
}

// add adds a constant to a register of whole numbers.
func (a *assembler) add(r register, n int64) {
	if a.get(r); r.typ == i32 {
		a.with32(int32(n), i32Add)
	} else {
		a.with64(n, i64Add)
	}
	a.set(r)
}

// memory is a load or a store, at an offset from its address.
func (a *assembler) memory(op opcode, offset uintptr) {
	a.code = unsigned(append(a.code, byte(op), 0), int(offset))
}

// open starts a block, a loop or an if.
func (a *assembler) open(op opcode, result wasmType) {
	a.code = append(a.code, byte(op), byte(result))
	a.depth++
}

func (a *assembler) end() {
	a.op(opEnd)
	a.depth--
}

func unsigned(out []byte, n int) []byte { return binary.AppendUvarint(out, uint64(n)) }

func signed(out []byte, n int64) []byte {
	for n < -64 || n > 63 {
		out, n = append(out, byte(n)|0x80), n>>7
	}
	return append(out, byte(n)&0x7f)
}

// sized puts the length before some bytes.
func sized[T ~byte](items []T) []byte {
	out := unsigned(nil, len(items))
	for _, item := range items {
		out = append(out, byte(item))
	}
	return out
}

func vector(items [][]byte) []byte {
	return append(unsigned(nil, len(items)), slices.Concat(items...)...)
}

// A wasmFunction is ready to be put in a module. Its parameters are the first of its locals.
type wasmFunction struct {
	parameters int
	locals     registers
	results    []wasmType
	code       []byte
}

// A module imports one function, which has index 0. It exports its own first function, and each global by its index.
const (
	hostModule, hostFunction = "host", "math"
	mainExport               = "main"
)

func assemble(functions []wasmFunction, globals registers) []byte {
	const functionType, isFunction, isGlobal, mutable, hasMaximum = 0x60, 0, 3, 1, 1
	name := func(text string) []byte { return sized([]byte(text)) }
	signature := func(parameters, results []wasmType) []byte {
		return slices.Concat([]byte{functionType}, sized(parameters), sized(results))
	}
	types := [][]byte{signature(mathParameters(), []wasmType{f64})}
	exports := [][]byte{append(name(mainExport), isFunction, 1)}
	var declarations, bodies, variables [][]byte
	for i, f := range functions {
		var parameters []wasmType
		var locals [][]byte
		for n, r := range f.locals {
			if n < f.parameters {
				parameters = append(parameters, r.typ)
			} else {
				locals = append(locals, []byte{1, byte(r.typ)})
			}
		}
		types, declarations = append(types, signature(parameters, f.results)), append(declarations, unsigned(nil, i+1))
		bodies = append(bodies, sized(slices.Concat(vector(locals), f.code, []byte{byte(opEnd)})))
	}
	for i, r := range globals {
		zero := assembler{code: []byte{byte(r.typ), mutable}}
		zero.zero(r.typ)
		variables = append(variables, append(zero.code, byte(opEnd)))
		exports = append(exports, unsigned(append(name(strconv.Itoa(i)), isGlobal), i))
	}
	module := []byte("\x00asm\x01\x00\x00\x00")
	for id, items := range [...][][]byte{
		1: types, 2: {slices.Concat(name(hostModule), name(hostFunction), []byte{isFunction, 0})}, 3: declarations,
		5: {unsigned(unsigned([]byte{hasMaximum}, windowPages), windowPages)}, 6: variables, 7: exports, 10: bodies,
	} {
		if items != nil {
			module = append(append(module, byte(id)), sized(vector(items))...)
		}
	}
	return module
}

func (a *assembler) zero(typ wasmType) {
	switch typ {
	case i32:
		a.i32(0)
	case i64:
		a.i64(0)
	default:
		a.f64(0)
	}
}
