package jit

import (
	"context"
	"slices"

	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/scheduler/engine/layout"
)

const (
	// periodsAtOnce is a few milliseconds. Until they have passed, nothing can stop or preempt the code.
	periodsAtOnce = 128
	// spareDepth keeps compiled calls short of the engine's limit, so that the interpreter is the one to meet it.
	spareDepth = 8
)

// A frame is one that compiled code has handed back. It holds a reference to each of its values.
type frame struct {
	*exit
	site         int32 // its latest, or -1
	callee, this rawValue
	values       []rawValue // its slots, and then its stack
}

// run enters a region's code, and leaves the interpreter to go on from where that stopped.
func (c *Compiler) run(r *region, f finder, listener Listener) Outcome {
	m, root := r.machine, f.frame
	depth := 0
	if len(m.functions) > 1 {
		depth = max(0, int(c.runtime().Fstack_size)-c.host.TLS.StackSlots()-spareDepth)
	}
	rootBytecode := m.functions[0].bytecode
	records := recordSize(m.functions[0].slotCount()+int(rootBytecode.Fstack_size)) + depth*recordSize(mostCalleeSlots)
	arrays := layout.At[qjs.TJSObject](layout.At[qjs.TJSShape](c.context().Farray_shape).Fproto)
	if !c.records.reserve(c.host.Memory, records) || !c.landing.prepare(c.host.Memory, rootBytecode) ||
		!c.window.holds(c.host.Memory.Bounds()) || m.grows && arrays.F__ccgo16&isPlainPrototype == 0 {
		return Outcome{Gain: -entryBeats}
	}
	m.copyIn(f.found, c.window)
	m.set(cursorGlobal, uint64(uint32(c.window.offset(c.records.address))))
	allowances := m.allow(listener)
	beat := c.call(m, depth)

	beats := int64(periodsAtOnce-int32(m.get(periodsGlobal)))*int64(c.host.Period) + int64(beat-int32(m.get(beatGlobal)))
	c.host.Pass(beats, int64(m.get(spentGlobal)))
	for i, p := range m.probes {
		if times := int(uint32(m.get(place{sampleBank, i}.as(i32)))); times > 0 {
			c.host.Sample(p.site, p.price, times)
		}
		if listener != nil {
			listener.Ran(p.site, allowances[i]-int32(m.get(place{allowanceBank, i}.as(i32))))
		}
	}
	frames := c.readFrames(m, f.found)
	c.learn(r, &frames[len(frames)-1])
	m.copyOut(f.found, c.window)
	c.found = f.found
	threw := resumption{c, listener, int32(m.get(siteGlobal)) - 1}.resume(root, frames)
	return Outcome{Ran: true, Threw: threw, Gain: beats - entryBeats}
}

// call gives the beat that the code began at.
func (c *Compiler) call(m *machine, depth int) (beat int32) {
	c.host.Memory.Lock() // a fault in machine code could not be recovered from
	defer c.host.Memory.Unlock()
	beat = c.host.Beat() // which faults if the VM was frozen just before
	stack := [...]uint64{uint64(beat), uint64(depth)}
	if err := m.main.CallWithStack(context.Background(), stack[:]); err != nil {
		panic(err)
	}
	return beat
}

func (m *machine) copyIn(inputs []found, w window) {
	for i, at := range inputs {
		if t := m.inputs[i].typ; t.kind != fixed {
			words := t.split(at.value)
			for n, part := range t.parts() {
				m.set(place{inputBank, i}.as(part), words[n])
			}
			continue
		}
		m.set(place{inputBank, i}.as(i64), at.value.Fu.Fuint641)
		m.set(place{tagBank, i}.as(i32), uint64(uint32(at.value.Ftag)))
		m.set(place{inputBank, i}.as(i32), uint64(uint32(w.offset(layout.AddressOf(at.value)))))
		if at.look.readable {
			m.set(place{dataBank, i}.as(i32), uint64(uint32(w.offset(at.data))))
			m.set(place{countBank, i}.as(i64), uint64(at.count))
		}
	}
	for i := range m.probes {
		m.set(place{sampleBank, i}.as(i32), 0)
	}
	m.set(periodsGlobal, periodsAtOnce)
	m.set(spentGlobal, 0)
	m.set(siteGlobal, 0)
}

func (m *machine) allow(listener Listener) (allowances []int32) {
	if listener == nil {
		return nil
	}
	for i, p := range m.probes {
		allowances = append(allowances, listener.Allowance(p.site, len(m.probes)))
		m.set(place{allowanceBank, i}.as(i32), uint64(allowances[i]))
	}
	return allowances
}

// copyOut writes back the inputs that functions share.
func (m *machine) copyOut(inputs []found, w window) {
	for i, in := range m.inputs {
		if in.shared && in.written && in.typ.isPrimitive() {
			var words words
			for n, part := range in.typ.parts() {
				words[n] = m.get(place{inputBank, i}.as(part))
			}
			*layout.At[rawValue](inputs[i].address) = in.typ.value(words, w.base)
		}
	}
}

// readFrames gives the frames that the code has handed back, the root first.
func (c *Compiler) readFrames(m *machine, inputs []found) (frames []frame) {
	cursor, end := c.records.address, c.window.base+uintptr(uint32(m.get(cursorGlobal)))
	read := func(t typ) rawValue {
		if t.kind == fixed {
			return layout.Retain(inputs[t.input].value)
		}
		var words words
		for n := range t.parts() {
			words[n], cursor = *layout.At[uint64](cursor), cursor+wordSize
		}
		if t.kind == unreached {
			return rawValue{}
		}
		return layout.Retain(t.value(words, c.window.base))
	}
	for cursor < end {
		f := frame{exit: &m.exits[*layout.At[int32](cursor)], site: *layout.At[int32](cursor + siteOffset) - 1}
		cursor += wordSize
		if f.function.input != rootOwner {
			f.callee, f.this = layout.Retain(inputs[f.function.input].value), read(f.function.this)
		}
		f.values = make([]rawValue, 0, len(f.slots)+len(f.stack))
		for _, types := range [][]typ{f.slots, f.stack} {
			for _, t := range types {
				f.values = append(f.values, read(t))
			}
		}
		frames = append(frames, f)
	}
	slices.Reverse(frames)
	return frames
}

// learn makes the next translation guess otherwise at the instruction that the code has stopped at.
func (c *Compiler) learn(r *region, f *frame) {
	code := f.function.code()
	if f.offset >= f.function.end || f.offset < f.function.start {
		return
	}
	if _, _, c.yield = probeAt(code, f.offset); c.yield {
		return
	}
	at := spot(f.function.bytecode.Fbyte_code_buf) + spot(f.offset)
	learnt := r.lessons[at]
	if class := rowClass(code[f.offset], f.values[len(f.slots):]); class != 0 && learnt.class == 0 {
		learnt.class = class
	} else {
		learnt.general = true
	}
	if learnt != r.lessons[at] {
		r.lessons[at], r.stale = learnt, true
	}
}

// rowClass gives the class of the element that an instruction is about to read, if that is an array.
func rowClass(op byte, stack []rawValue) uint16 {
	if op != qjs.EOP_get_array_el || len(stack) < 2 {
		return 0
	}
	list, index := stack[len(stack)-2], stack[len(stack)-1]
	if classOf(list) != qjs.EJS_CLASS_ARRAY || index.Ftag != qjs.EJS_TAG_INT {
		return 0
	}
	if row := (typ{class: classOf(elementAt(layout.AddressOf(list), uint32(index.Fu.Fuint641)))}); row.isArray() {
		return row.class
	}
	return 0
}
