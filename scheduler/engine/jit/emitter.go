package jit

import (
	"slices"

	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/scheduler/engine/layout"
)

// The registers that are not JavaScript's.
var (
	beatLocal   = place{frameBank, 0}.as(i32) // counts down through the meter's period
	depthLocal  = place{frameBank, 1}.as(i32) // calls that may still nest
	siteLocal   = place{frameBank, 2}.as(i32) // 1 more than the frame's latest probe, if probes are counted
	cursorLocal = place{frameBank, 3}.as(i32)

	beatGlobal    = place{runBank, 0}.as(i32)
	periodsGlobal = place{runBank, 1}.as(i32) // left until the host must have a turn
	siteGlobal    = place{runBank, 2}.as(i32)
	cursorGlobal  = place{runBank, 3}.as(i32) // where the next frame is handed back
	spentGlobal   = place{runBank, 4}.as(i64) // on built-ins
)

// A state is the types of a frame's values. The root's slots are unreached until they are used.
type state struct {
	slots, stack []typ
}

func (s state) clone() state { return state{slices.Clone(s.slots), slices.Clone(s.stack)} }

// An operand is a value and where it is.
type operand struct {
	typ
	place
}

// An emitter translates one function once. An instruction changes the state only after its last guard.
type emitter struct {
	assembler
	state
	*translation
	function *function
	bytecode []byte

	offset, next int  // of the instruction, and of the one after
	live         bool // it can be reached
	probed       bool // a probe has been passed
	beats        int  // not yet taken from beatLocal
	scratch      int  // places that the instruction has taken
	guardExit    int  // the instruction's, or -1
	firstExit    int  // the function's
	unsampled    bool // the meter is known to sample nothing here
	outline      outline
	blocks       []block
	floor        int          // blocks that are not to be closed yet
	entered      map[int]bool // targets that a jump has reached
}

// emit translates the function with an index.
func (t *translation) emit(index int) wasmFunction {
	f := t.functions[index]
	e := &emitter{
		assembler: assembler{locals: &registers{beatLocal, depthLocal}, globals: &t.globals}, translation: t,
		function: f, bytecode: f.code(), live: true, firstExit: len(t.exits), entered: map[int]bool{},
	}
	parameters := e.enter()
	e.outline = outlineOf(e.bytecode, f.start, f.end)
	e.openBlocks(e.outline.whole)
	e.offset = f.start
	e.arrive()
	e.emitUpTo(f.end)
	results := append(f.result.parts(), i32)
	e.writeExits(results)
	return wasmFunction{parameters, *e.locals, results, e.code}
}

// emitUpTo translates from an instruction that has been arrived at, and jumps to the end.
func (e *emitter) emitUpTo(end int) {
	for {
		if e.next = e.offset + layout.InstructionSize(e.bytecode[e.offset]); e.live {
			e.attempt()
		}
		if e.offset = e.next; e.offset >= end {
			break
		}
		e.arrive()
	}
	if e.live {
		e.jump(end, always)
	}
	e.closeBlocks(end)
}

// enter gives the slots their first values, and returns the number of parameters.
func (e *emitter) enter() (parameters int) {
	e.slots = make([]typ, e.function.slotCount())
	if e.function.input != rootOwner {
		for i := range e.slots {
			e.slots[i] = typ{kind: undefined}
		}
		for i, argument := range e.function.arguments {
			e.slots[i] = argument
			for _, part := range argument.parts() {
				e.locals.index(place{slotBank, i}.as(part))
			}
		}
		return len(*e.locals)
	}
	parameters = len(*e.locals)
	for i, in := range e.inputs {
		if !in.shared && in.same == i {
			slot := e.slotOf(layout.Variable{Space: layout.Space(in.step), Index: in.index})
			e.slots[slot] = in.typ
			e.move(operand{in.typ, place{inputBank, i}}, operand{in.typ, place{slotBank, slot}})
		}
	}
	return parameters
}

// attempt translates an instruction, or else a way out to the interpreter.
func (e *emitter) attempt() {
	written, depth, beats := len(e.code), e.depth, e.beats
	defer func() {
		switch problem := recover(); problem {
		case nil:
		case unsupported{}:
			e.code, e.plainEnd, e.depth, e.beats = e.code[:written], 0, depth, beats
			e.leave(e.offset)
		default:
			panic(problem)
		}
	}()
	e.scratch, e.guardExit = 0, -1
	e.instruction(e.bytecode[e.offset:])
}

func (e *emitter) instruction(code []byte) {
	op := code[0]
	if v, access := layout.VariableIn(code); access != layout.NoAccess {
		accessVariable(e, v, access)
	} else if n, isInteger := integerIn(code); isInteger {
		e.replace(0, e.constant(int64(n)))
	} else if taken, order := shuffleOf(op); taken > 0 {
		e.shuffle(taken, order)
	} else if layout.IsJump(op) {
		e.branch(op, layout.JumpTarget(e.bytecode, e.offset))
	} else if op != qjs.EOP_nop {
		require(variableInstruction(e, code) || arithmeticInstruction(e, op) || comparisonInstruction(e, op) ||
			elementInstruction(e, op) || callInstruction(e, code))
	}
}

// integerIn gives the integer that the first instruction of code pushes, if it does.
func integerIn(code []byte) (int, bool) {
	switch op := code[0]; {
	case op >= qjs.EOP_push_minus1 && op <= qjs.EOP_push_7:
		return int(op) - qjs.EOP_push_0, true
	case op == qjs.EOP_push_i8, op == qjs.EOP_push_i16, op == qjs.EOP_push_i32:
		return layout.Operand(code), true
	}
	return 0, false
}

// shuffleOf gives how many values an instruction takes from the stack, and the order in which it puts them back.
func shuffleOf(op byte) (taken int, order []int) {
	switch op {
	case qjs.EOP_drop:
		return 1, nil
	case qjs.EOP_dup:
		return 1, []int{0, 0}
	case qjs.EOP_nip:
		return 2, []int{1}
	case qjs.EOP_swap:
		return 2, []int{1, 0}
	case qjs.EOP_dup2:
		return 2, []int{0, 1, 0, 1}
	case qjs.EOP_insert2:
		return 2, []int{1, 0, 1}
	case qjs.EOP_insert3:
		return 3, []int{2, 0, 1, 2}
	case qjs.EOP_perm3:
		return 3, []int{1, 0, 2}
	case qjs.EOP_rot3l:
		return 3, []int{1, 2, 0}
	case qjs.EOP_perm4:
		return 4, []int{2, 0, 1, 3}
	}
	return 0, nil
}

func (e *emitter) shuffle(taken int, order []int) {
	require(taken <= len(e.stack))
	var values []operand
	for _, i := range order {
		values = append(values, e.peek(taken-1-i))
	}
	e.replace(taken, values...)
}

// peek gives a value on the stack, counting from the top. The root cannot see what was there when it began.
func (e *emitter) peek(depth int) operand {
	i := len(e.stack) - 1 - depth
	require(i >= 0)
	return operand{e.stack[i], place{stackBank, i}}
}

// replace takes values off the stack and puts others on.
func (e *emitter) replace(taken int, values ...operand) {
	kept := len(e.stack) - taken
	e.stack = e.stack[:kept]
	for _, value := range values {
		e.push(value, value.typ)
		e.stack = append(e.stack, value.typ)
	}
	for i, value := range slices.Backward(values) {
		e.pop(operand{value.typ, place{stackBank, kept + i}})
	}
}

// pop moves the parts of a value from WebAssembly's stack to its place.
func (e *emitter) pop(to operand) operand {
	for _, part := range slices.Backward(to.parts()) {
		e.set(to.as(part))
	}
	return to
}

// keep is pop to a place that lasts for this instruction.
func (e *emitter) keep(t typ) operand {
	e.scratch++
	return e.pop(operand{t, place{scratchBank, e.scratch}})
}

// hold is keep for what is not a JavaScript value.
func (e *emitter) hold(part wasmType) register {
	e.scratch++
	r := place{scratchBank, e.scratch}.as(part)
	e.set(r)
	return r
}

func (e *emitter) move(from, to operand) {
	e.push(from, to.typ)
	e.pop(to)
}

// push puts the parts of a value on WebAssembly's stack, as a type that holds it.
func (e *emitter) push(value operand, as typ) {
	switch {
	case as.kind == value.kind, as.kind == mixed && value.kind == primitive:
		for _, part := range value.parts() {
			e.get(value.as(part))
		}
	case as.kind == float && value.known:
		e.f64(float64(value.constant))
	case as.kind == float:
		e.get(value.as(i64), f64ConvertI64S)
	case as.kind == array:
		e.get(place{inputBank, value.input}.as(i32))
	default:
		e.box(value)
	}
}

// box pushes a value as the engine stores it: its bits, and then its tag.
func (e *emitter) box(value operand) {
	switch value.kind {
	case integer:
		e.boxInteger(value)
		return
	case fixed:
		e.get(place{inputBank, value.input}.as(i64))
		e.get(place{tagBank, value.input}.as(i32))
		return
	case boolean:
		e.get(value.as(i32), i64ExtendI32U)
	case float:
		e.get(value.as(f64), i64ReinterpretF64)
	case array:
		e.get(value.as(i32), i64ExtendI32U)
		e.with64(int64(e.window.base), i64Add)
	default:
		e.i64(0)
	}
	e.i32(value.kind.tag())
}

func (e *emitter) boxInteger(value operand) {
	n := value.as(i64)
	e.get(n, i32WrapI64, i64ExtendI32U)
	if value.bits < 31 {
		e.i32(qjs.EJS_TAG_INT)
		return
	}
	fits := func() {
		e.get(n, i32WrapI64, i64ExtendI32S)
		e.get(n, i64Eq, opSelect)
	}
	e.get(n, f64ConvertI64S, i64ReinterpretF64)
	fits()
	e.i32(qjs.EJS_TAG_INT)
	e.i32(qjs.EJS_TAG_FLOAT64)
	fits()
}

func (e *emitter) spot() spot { return spot(e.function.bytecode.Fbyte_code_buf) + spot(e.offset) }

func (e *emitter) lesson() lesson { return e.region.lessons[e.spot()] }
