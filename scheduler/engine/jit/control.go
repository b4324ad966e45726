package jit

import (
	"maps"
	"slices"

	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/scheduler/engine/layout"
)

// A loop runs from the target of a backward jump to the end of the last such jump.
type loop struct{ start, end int }

// An outline is the jumps of some code, as the nested blocks that WebAssembly needs.
type outline struct {
	whole   loop
	loops   []loop // by their starts
	targets []int  // of forward jumps, in order
}

func outlineOf(code []byte, start, end int) outline {
	o, ends := outline{whole: loop{start - 1, end + 1}}, map[int]int{}
	for offset := start; offset < end; offset += layout.InstructionSize(code[offset]) {
		if !layout.IsJump(code[offset]) {
			continue
		}
		if target := layout.JumpTarget(code, offset); target > offset && target < end {
			o.targets = append(o.targets, target)
		} else if target <= offset && target >= start {
			ends[target] = offset + layout.InstructionSize(code[offset])
		}
	}
	for _, start := range slices.Backward(slices.Sorted(maps.Keys(ends))) {
		l := loop{start, ends[start]}
		for _, later := range o.loops {
			if later.start < l.end { // it must lie wholly inside
				l.end = max(l.end, later.end)
			}
		}
		o.loops = slices.Insert(o.loops, 0, l)
		if l.end < end {
			o.targets = append(o.targets, l.end)
		}
	}
	slices.Sort(o.targets)
	o.targets = slices.Compact(o.targets)
	return o
}

// around gives the innermost loop that a forward jump must be in to reach a target.
func (o outline) around(target int) loop {
	for _, l := range slices.Backward(o.loops) {
		if l.start < target && target < l.end {
			return l
		}
	}
	return o.whole
}

// A block is open from where it is written to its end. A jump to a loop goes to its start.
type block struct {
	target, end int
	depth       int
}

func (e *emitter) openBlocks(inside loop) {
	for _, target := range slices.Backward(e.outline.targets) {
		if e.outline.around(target) == inside {
			e.open(opBlock, void)
			e.blocks = append(e.blocks, block{target, target, e.depth})
			e.entered[target] = false
		}
	}
}

// closeBlocks ends the blocks that end at an offset, down to the floor.
func (e *emitter) closeBlocks(end int) {
	for len(e.blocks) > e.floor && e.blocks[len(e.blocks)-1].end == end {
		e.blocks = e.blocks[:len(e.blocks)-1]
		e.end()
	}
}

// arrive ends the blocks that end before the instruction, and starts the loop that starts with it.
func (e *emitter) arrive() {
	starting := slices.IndexFunc(e.outline.loops, func(l loop) bool { return l.start == e.offset })
	isLabel := starting >= 0 || slices.Contains(e.outline.targets, e.offset)
	if isLabel && e.live {
		e.flushBeats()
		e.fitLabel(e.offset)
	}
	if e.closeBlocks(e.offset); isLabel {
		e.resumeAtLabel()
	}
	if starting < 0 {
		return
	}
	l := e.outline.loops[starting]
	e.openLoop(l)
	if later := e.outline.loops[starting+1:]; e.live && (len(later) == 0 || later[0].start >= l.end) {
		e.emitUnsampled(l)
	}
	e.openBlocks(l)
}

func (e *emitter) resumeAtLabel() {
	if e.live, e.beats = e.entered[e.offset], 0; e.live {
		e.state = e.function.labels[e.offset].clone()
	}
}

func (e *emitter) openLoop(l loop) {
	e.open(opLoop, void)
	e.blocks = append(e.blocks, block{l.start, l.end, e.depth})
}

// emitUnsampled writes a quicker copy of an innermost loop, which turns as long as the meter's window is far off.
func (e *emitter) emitUnsampled(l loop) {
	e.floor, e.unsampled = len(e.blocks), true
	e.open(opBlock, void)
	e.openLoop(l)
	e.get(beatLocal)
	e.with32(e.host.Window+int32(l.end-l.start), i32LeS) // no instruction takes more than a beat
	e.indexed(opBrIf, 1)
	e.openBlocks(l)
	e.emitUpTo(l.end)
	e.end()
	e.floor, e.unsampled, e.offset = 0, false, l.start
	e.resumeAtLabel()
}

// fitLabel converts the frame's values to the types that a target of jumps has, which it widens if it must.
func (e *emitter) fitLabel(target int) {
	label := e.function.labels[target]
	if label == nil {
		label = &state{make([]typ, len(e.slots)), make([]typ, len(e.stack))}
		e.function.labels[target] = label
	}
	e.entered[target] = true
	fit := func(bank bank, types, wanted []typ) {
		for i, t := range types {
			if e.widen(&wanted[i], t); t.kind != wanted[i].kind && t.kind != unreached {
				e.move(operand{t, place{bank, i}}, operand{wanted[i], place{bank, i}})
			}
		}
	}
	fit(slotBank, e.slots, label.slots)
	fit(stackBank, e.stack, label.stack)
}

// A condition says when to jump, by what is on WebAssembly's stack.
type condition uint8

const (
	always condition = iota
	ifTrue
	ifFalse
)

func (e *emitter) branch(op byte, target int) {
	require(e.probed || target > e.offset)
	when := always
	if !layout.IsGoto(op) {
		if when = ifFalse; op == qjs.EOP_if_true || op == qjs.EOP_if_true8 {
			when = ifTrue
		}
		truth, isKnown := knownTruth(e.peek(0).typ)
		if !isKnown {
			pushTruth(e, e.peek(0))
		}
		if e.replace(1); isKnown && truth != (when == ifTrue) {
			e.beats++
			return
		} else if isKnown {
			when = always
		}
	}
	e.beats++
	e.jump(target, when)
}

// jump leaves a target that no open block leads to to the interpreter.
func (e *emitter) jump(target int, when condition) {
	beats := e.beats
	if when != always {
		if e.open(opIf, void); when == ifFalse {
			e.op(opElse)
		}
	}
	i := len(e.blocks) - 1
	for i >= 0 && e.blocks[i].target != target {
		i--
	}
	if i < 0 {
		e.leave(target)
	} else {
		e.repeats = e.repeats || target <= e.offset && e.blocks[i].end > target
		e.flushBeats()
		e.fitLabel(target)
		e.indexed(opBr, e.depth-e.blocks[i].depth)
	}
	if e.live = when != always; e.live {
		e.end()
		e.beats = beats
	}
}

func (e *emitter) flushBeats() {
	if e.beats > 0 {
		e.add(beatLocal, -int64(e.beats))
		e.beats = 0
	}
}

// passProbe counts and samples a statement, or leaves it to the interpreter if the host must have a turn.
func passProbe(e *emitter, site int32, end int) {
	price := e.host.Price(e.bytecode, end, func(v layout.Variable) rawValue {
		value := variableAt(e, v)
		if require(value.kind != mixed); value.kind == fixed {
			return e.found[value.input].value
		}
		return layout.RawOf(qjs.EJS_TAG_UNDEFINED, 0) // numbers and arrays cost nothing more
	})
	p := probe{site, price, e.function.input == rootOwner}
	if !slices.Contains(e.probes, p) {
		e.probes = append(e.probes, p)
	}
	index := slices.Index(e.probes, p)
	allowance := place{allowanceBank, index}.as(i32)
	if p.inRoot {
		allowance.bank = ownAllowanceBank
	}
	if !e.unsampled {
		e.flushBeats()
	}
	if e.counted {
		e.get(allowance)
		e.with32(0, i32Eq)
		e.guard()
	}
	if !e.unsampled {
		sample(e, place{sampleBank, index}.as(i32))
	}
	if e.counted {
		e.add(allowance, -1)
		for _, latest := range []register{siteLocal, siteGlobal} {
			e.i32(site + 1)
			e.set(latest)
		}
	}
	e.probed = true
	e.next = end
	e.replace(0, operand{typ: typ{kind: undefined}})
}

// sample counts a statement in the meter's window, and starts the next period once that has passed.
func sample(e *emitter, samples register) {
	e.get(beatLocal)
	e.with32(e.host.Window, i32LeS)
	e.open(opIf, void)
	e.get(beatLocal)
	e.with32(0, i32GtS)
	e.open(opIf, void)
	e.add(samples, 1)
	e.op(opElse)
	e.get(periodsGlobal, i32Eqz)
	e.get(beatLocal)
	e.with32(e.host.Window-e.host.Period, i32LeS, i32Or)
	e.guard()
	e.add(periodsGlobal, -1)
	e.add(beatLocal, int64(e.host.Period))
	e.end()
	e.end()
}
