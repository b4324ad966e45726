// Package jit compiles hot code that computes with numbers, and leaves everything else to the interpreter.
//
// A region is a loop, or a function from its first statement on. It is translated to WebAssembly together with the
// functions that it calls, for the types that its inputs have, and wazero makes machine code of that. The code
// takes over the interpreter's frame at a probe, and works on the engine's memory in place.
//
// It never allocates, frees or throws. At an instruction that might, or where a guess about a type fails, it hands
// its frames back, and the interpreter goes on from that very instruction. It counts beats and statements as the
// interpreter would, so neither a program nor its clock can tell which of the two ran it.
package jit

import (
	"bytes"
	"slices"
	"sync"

	"modernc.org/libc"
	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/scheduler/engine/layout"
)

// Price is what a statement costs each time that the meter samples it.
type Price struct {
	Cost         int64
	Instructions int
}

// Host is what a Compiler needs of its VM.
type Host struct {
	TLS        *libc.TLS
	Context    uintptr
	ProbeClass uint16
	Memory     Memory
	Meter
	// The meter samples the statements in the last Window beats of each Period.
	Period, Window int32
	// Poll is called between runs of compiled code, with the interpreter at a probe.
	Poll func()
	// Probed reports whether each statement of a function's code has a probe.
	Probed func(code uintptr) bool
}

// Memory is a VM's arena.
type Memory interface {
	// Bounds are of all that the VM has allocated.
	Bounds() (low, high uintptr)
	// Resize is C's realloc, for memory that the program is not charged for.
	Resize(block uintptr, size int) uintptr
	// While it is locked, the memory stays accessible.
	sync.Locker
}

// Meter is a VM's estimate of the cost of computing.
type Meter interface {
	// Price prices the statement at an offset, by the variables that it reads.
	Price(code []byte, offset int, read func(layout.Variable) qjs.TJSValue) Price
	// Weight is the same for two values of one class if Price takes them alike.
	Weight(qjs.TJSValue) int
	BuiltinPrice(function qjs.TJSValue) int64
	// Beat gives the beats that are left of the period, from 1 up.
	Beat() int32
	// Pass counts beats, and a cost that needs no sampling.
	Pass(beats, cost int64)
	Sample(site int32, price Price, times int)
}

// A Listener must hear of every statement, but can take some of them in bulk.
type Listener interface {
	// Allowance says how often a site may run unheard, if it is one of so many that will.
	Allowance(site int32, among int) int32
	// Ran tells how often it did.
	Ran(site, times int32)
	// Reached tells the latest site of the innermost frame, and the latest of all. It is called for each frame
	// that is handed back, from the outermost in.
	Reached(site, latest int32)
}

const (
	// warmVisits is how often a region must be met before it is translated.
	warmVisits = 20
	// mostCompilations bounds the cost of a region whose types keep changing.
	mostCompilations = 24
	// Entering compiled code takes about as long as interpreting entryBeats. A region runs on credit, which it
	// earns by doing more than that.
	entryBeats  = 25
	startCredit = 100 * entryBeats
	mostCredit  = 400 * entryBeats
)

// A region is where compiled code can take over, with all that has been learnt there.
type region struct {
	start, end int
	lessons    map[spot]lesson
	entryTypes map[path]typ

	machine      *machine
	stale        bool // there is a new lesson
	compilations int
	credit       int64
	rest, waited int // the visits to let pass before the next try, and those that have
}

// Compiler holds the compiled code of one VM.
type Compiler struct {
	host    Host
	window  window
	regions map[spot]*region // by the end of a probe; nil where none starts
	records scratch
	landing landing
	found   []found // spare
	yield   bool    // the interpreter is about to run the probe that compiled code has stopped at
}

// New makes a Compiler, which does nothing until it is asked.
func New(host Host) *Compiler {
	return &Compiler{host: host, window: windowAround(host.Context), regions: map[spot]*region{}}
}

func (c *Compiler) context() *qjs.TJSContext { return layout.At[qjs.TJSContext](c.host.Context) }
func (c *Compiler) runtime() *qjs.TJSRuntime { return layout.At[qjs.TJSRuntime](c.context().Frt) }

// Outcome says what became of an offer to run compiled code.
type Outcome struct {
	// Ran means that the probe has been dealt with. Unless the code Threw, the interpreter is about to jump.
	Ran, Threw bool
	// Gain is the beats saved, less what it took to enter.
	Gain int64
}

// Offer runs compiled code in place of the interpreter, if it can. The interpreter must be in the call of a probe.
// The listener is nil if nothing listens.
func (c *Compiler) Offer(site int32, listener Listener) Outcome {
	frame := layout.At[qjs.TJSStackFrame](c.runtime().Fcurrent_stack_frame)
	if c.yield || classOf(frame.Fcur_func) == qjs.EJS_CLASS_C_FUNCTION {
		c.yield = false
		return Outcome{}
	}
	r := c.regionAt(frame)
	if r == nil || listener != nil && listener.Allowance(site, 1) == 0 {
		return Outcome{}
	}
	if r.waited < r.rest {
		r.waited++
		return Outcome{}
	}
	c.host.Poll()
	var outcome Outcome
	if f, ready := c.prepare(r, frame, listener != nil); ready {
		outcome = c.run(r, f, listener)
	} else {
		r.credit = -1
	}
	if r.credit = min(r.credit+outcome.Gain, mostCredit); r.credit < 0 {
		r.credit, r.waited, r.rest = startCredit, 0, 4*r.rest
	}
	return outcome
}

func (c *Compiler) regionAt(frame *qjs.TJSStackFrame) *region {
	r, known := c.regions[spot(frame.Fcur_pc)]
	if !known {
		f := function{bytecode: bytecodeOf(frame.Fcur_func)}
		c.pin(frame.Fcur_func)
		start, end := regionBefore(f.code(), int(frame.Fcur_pc-f.bytecode.Fbyte_code_buf))
		if start < end && end-start <= mostBytecode && f.slotCount() <= mostRootSlots &&
			c.host.Probed(layout.Payload[layout.Closure](layout.AddressOf(frame.Fcur_func)).Code) {
			r = &region{
				start: start, end: end, lessons: map[spot]lesson{}, entryTypes: map[path]typ{},
				credit: startCredit, rest: warmVisits,
			}
		}
		c.regions[spot(frame.Fcur_pc)] = r
	}
	return r
}

// pin keeps a function's code for good, so that no other takes its address.
func (c *Compiler) pin(function rawValue) {
	layout.Retain(layout.RawOf(qjs.EJS_TAG_FUNCTION_BYTECODE, uint64(layout.Payload[layout.Closure](layout.AddressOf(function)).Code)))
}

// regionBefore gives the bounds of the region that starts with the probe that ends at an offset, if there is one.
func regionBefore(code []byte, probeEnd int) (start, end int) {
	if len(code)-probeEnd < gotoSize { // there is no room to land
		return 0, 0
	}
	first, matched := true, false
	for offset := 0; offset < len(code); offset += layout.InstructionSize(code[offset]) {
		_, after, isProbe := probeAt(code, offset)
		switch op := code[offset]; {
		case matched:
			if layout.IsJump(op) {
				if target := layout.JumpTarget(code, offset); target >= start && target < probeEnd {
					start, end = target, offset+layout.InstructionSize(op)
				}
			}
		case isProbe && after == probeEnd && first:
			return offset, len(code)
		case isProbe && after == probeEnd:
			matched = true
		case op != qjs.EOP_set_loc_uninitialized: // which a loop's body may start with, and which can be done twice
			start, first = offset+layout.InstructionSize(op), first && !isProbe
		}
	}
	return start, end
}

// prepare finds a region's inputs, and compiles it if it has no code that fits them.
func (c *Compiler) prepare(r *region, frame *qjs.TJSStackFrame, counted bool) (f finder, ready bool) {
	f = finder{Compiler: c, frame: frame, found: c.found[:0]}
	if r.machine != nil && !r.stale && f.findAll(r.machine.inputs) {
		return f, true
	}
	if r.stale = false; r.compilations == mostCompilations {
		return f, false
	}
	p := c.translate(r, frame, counted)
	if p == nil {
		return f, false
	}
	f.found = f.found[:0]
	f.findAll(p.inputs)
	for _, callee := range p.functions[1:] {
		c.pin(f.owner(callee.input))
	}
	if r.machine != nil && bytes.Equal(r.machine.module, p.module) && slices.Equal(r.machine.globals, p.globals) {
		r.machine.program = p
		r.credit -= 10 * entryBeats
		return f, true
	}
	r.machine = load(p, c.window)
	if r.compilations++; r.machine == nil {
		r.compilations = mostCompilations
	}
	return f, r.machine != nil
}
