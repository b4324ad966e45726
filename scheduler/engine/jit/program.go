package jit

import (
	"slices"

	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/scheduler/engine/layout"
)

// How much is compiled at once.
const (
	mostFunctions   = 24
	mostInputs      = 200
	mostRootSlots   = 1000
	mostCalleeSlots = 64
	mostBytecode    = 6000
	mostPasses      = 60
)

// A program is a region and the functions that it calls, translated for the types that its inputs have.
type program struct {
	inputs    []input
	functions []*function // the root first
	module    []byte
	globals   registers
	exits     []exit
	probes    []probe
	counted   bool // each probe has an allowance
	grows     bool // it adds to arrays
	repeats   bool // it has a loop or a call
}

// A function is the root region, or a callee for one list of fixed arguments.
type function struct {
	input      int // that holds it, or rootOwner
	bytecode   *qjs.TJSFunctionBytecode
	start, end int
	this       typ
	arguments  []typ
	result     typ
	labels     map[int]*state // what is known at each target of a jump
}

func (f *function) code() []byte {
	return layout.View[byte](f.bytecode.Fbyte_code_buf, int(f.bytecode.Fbyte_code_len))
}

func (f *function) slotCount() int { return int(f.bytecode.Farg_count) + int(f.bytecode.Fvar_count) }

// A probe is a statement that compiled code counts and samples as the engine would.
type probe struct {
	site   int32
	price  Price
	inRoot bool
}

// A spot is the address of an instruction.
type spot uintptr

// A lesson is what compiled code has found out by failing at an instruction.
type lesson struct {
	general bool   // its numbers are not always integers
	class   uint16 // the element that it reads is an array of this class
}

// A translation finds the types by translating again and again, until none has to be widened.
type translation struct {
	program
	finder
	region  *region
	changed bool
}

// translate gives nil for a region that is not worth compiling.
func (c *Compiler) translate(r *region, frame *qjs.TJSStackFrame, counted bool) *program {
	t := &translation{finder: finder{Compiler: c, frame: frame}, region: r}
	t.counted = counted
	t.functions = []*function{{
		input: rootOwner, bytecode: bytecodeOf(frame.Fcur_func), start: r.start, end: r.end, labels: map[int]*state{},
	}}
	for range mostPasses {
		t.changed, t.repeats, t.globals, t.exits, t.probes = false, false, nil, nil, nil
		var bodies []wasmFunction
		for i := 0; i < len(t.functions); i++ { //nolint:intrange // the list grows
			bodies = append(bodies, t.emit(i))
		}
		if t.changed {
			continue
		}
		if !t.repeats {
			break
		}
		t.module = assemble(bodies, t.globals)
		return &t.program
	}
	return nil
}

// widen makes a type hold the values of another.
func (t *translation) widen(held *typ, other typ) {
	if wider := join(*held, other); wider != *held {
		*held, t.changed = wider, true
	}
}

// reach gives the input that stands for what a path leads to, and the look by that path.
func (t *translation) reach(p path) (int, look) {
	i := slices.IndexFunc(t.inputs, func(in input) bool { return in.path == p })
	if i < 0 {
		i = len(t.inputs)
		at := t.find(p)
		require(at.address != 0 && i < mostInputs)
		in := input{path: p, look: at.look, same: t.firstAt(at.address), typ: primitiveType(at.value)}
		if in.typ.kind == unreached {
			in.typ = typ{kind: fixed, input: in.same, class: at.look.class}
		} else { // an earlier translation may have met other values
			in.typ = join(in.typ, t.region.entryTypes[p])
			t.region.entryTypes[p] = in.typ
		}
		t.inputs, t.found, t.changed = append(t.inputs, in), append(t.found, at), true
	}
	first := &t.inputs[t.inputs[i].same]
	if p.step > toLocal && !first.shared {
		first.shared, t.changed = true, true
	}
	return first.same, t.inputs[i].look
}

// callee gives the index of the function to call. Fixed arguments are part of what is translated.
func (t *translation) callee(input int, this typ, arguments []typ) int {
	sameFixed := func(a, b typ) bool { return a == b || a.kind != fixed && b.kind != fixed }
	i := slices.IndexFunc(t.functions, func(f *function) bool {
		return f.input == input && f.this == this && slices.EqualFunc(f.arguments, arguments, sameFixed)
	})
	if i < 0 {
		i = len(t.functions)
		f := &function{input: input, bytecode: bytecodeOf(t.found[input].value), this: this, labels: map[int]*state{}}
		f.end, f.arguments = len(f.code()), make([]typ, len(arguments))
		require(i < mostFunctions && f.isResumable() && t.host.Probed(t.inputs[input].look.code))
		t.functions, t.changed = append(t.functions, f), true
	}
	for n, argument := range arguments {
		t.widen(&t.functions[i].arguments[n], argument)
	}
	return i
}

// isResumable reports whether the interpreter could finish a call from its frame alone, and the frame is small.
func (f *function) isResumable() bool {
	code := f.code()
	for offset := 0; offset < len(code); offset += layout.InstructionSize(code[offset]) {
		switch code[offset] {
		case qjs.EOP_special_object, qjs.EOP_rest, qjs.EOP_check_ctor, qjs.EOP_init_ctor:
			return false
		}
	}
	return len(code) <= mostBytecode && f.slotCount()+int(f.bytecode.Fstack_size) <= mostCalleeSlots
}

// unsupported is the panic of an instruction that is left to the interpreter.
type unsupported struct{}

func require(condition bool) {
	if !condition {
		panic(unsupported{})
	}
}
