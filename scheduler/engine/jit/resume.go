package jit

import (
	"encoding/binary"
	"math"
	"slices"
	"unsafe"

	"modernc.org/libc"
	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/scheduler/engine/layout"
)

//go:linkname interpret modernc.org/libquickjs._JS_CallInternal
func interpret(tls *libc.TLS, ctx uintptr, function, this, newTarget rawValue, count int32, args uintptr, flags int32) rawValue

// A resumption lets the interpreter finish the calls that compiled code was in.
type resumption struct {
	*Compiler
	listener Listener
	latest   int32 // of all sites
}

// resume makes the root frame go on from its exit, and reports whether it must throw instead.
func (r resumption) resume(root *qjs.TJSStackFrame, frames []frame) (threw bool) {
	f, probe := &frames[0], root.Fcur_pc
	bytecode := f.function.bytecode
	for i, t := range f.slots {
		if t.kind != unreached {
			slot := layout.At[rawValue](root.Farg_buf + uintptr(i)*valueSize)
			if local := i - int(bytecode.Farg_count); local >= 0 {
				slot = layout.At[rawValue](root.Fvar_buf + uintptr(local)*valueSize)
			}
			old := *slot
			*slot = f.values[i]
			r.release(old)
		}
	}
	root.Fcur_pc = bytecode.Fbyte_code_buf + uintptr(f.offset)
	r.report(f)
	stack := f.values[len(f.slots):]
	if f.waiting {
		result := r.finish(frames[1:])
		if result.Ftag == qjs.EJS_TAG_EXCEPTION {
			r.release(stack...)
			return true
		}
		stack = append(stack, result)
	}
	r.landing.begin(r.context(), bytecode, probe, f.offset, stack)
	return false
}

func (r resumption) report(f *frame) {
	if r.listener != nil && f.site >= 0 {
		r.listener.Reached(f.site, r.latest)
	}
}

func (c *Compiler) release(values ...rawValue) {
	for _, value := range values {
		qjs.XFreeValue(c.host.TLS, c.host.Context, value)
	}
}

// finish builds the engine's frames for compiled calls, and runs them to their ends, innermost first.
// The interpreter resumes each as it would a generator.
func (r resumption) finish(frames []frame) (result rawValue) {
	const resumeFlag = 1 << 2
	const surplus = 3 // of the C stack, which the probe's call and a rebuilt frame take beyond a plain call
	tls, runtime := r.host.TLS, r.runtime()
	runtime.Fstack_size += surplus
	states := make([]*qjs.TJSAsyncFunctionState, len(frames))
	for i := range frames {
		states[i] = r.rebuild(&frames[i])
		r.report(&frames[i])
	}
	for i, state := range slices.Backward(states) {
		f := &frames[i]
		if result.Ftag == qjs.EJS_TAG_EXCEPTION {
			state.Fthrow_flag = 1
		} else if f.waiting {
			*layout.At[rawValue](state.Fframe.Fcur_sp) = result
			if state.Fframe.Fcur_sp += valueSize; f.returns {
				state.Fframe.Fcur_pc = r.landing.returnInstruction()
			}
		}
		runtime.Fcurrent_stack_frame = state.Fframe.Fprev_frame
		r.context().Finterrupt_counter++ // the call has had its beat
		handle := layout.RawOf(qjs.EJS_TAG_INT, uint64(uintptr(unsafe.Pointer(state))))
		result = interpret(tls, r.host.Context, handle, f.this, layout.RawOf(qjs.EJS_TAG_UNDEFINED, 0), 0, 0, resumeFlag)
		tls.Free(stateSize(f.function))
		r.release(f.callee, f.this)
	}
	runtime.Fstack_size -= surplus
	return result
}

func stateSize(f *function) int {
	values := f.slotCount() + int(f.bytecode.Fstack_size)
	return int(unsafe.Sizeof(qjs.TJSAsyncFunctionState{})) + values*int(valueSize) + int(f.bytecode.Fvar_ref_count)*wordSize
}

// rebuild makes a frame on the C stack, and makes it the innermost.
func (r resumption) rebuild(f *frame) *qjs.TJSAsyncFunctionState {
	size, bytecode := stateSize(f.function), f.function.bytecode
	address := r.host.TLS.Alloc(size)
	clear(layout.View[byte](address, size))
	state := layout.At[qjs.TJSAsyncFunctionState](address)
	values := address + unsafe.Sizeof(*state)
	after := func(count int) uintptr { return values + uintptr(count)*valueSize }
	copy(layout.View[rawValue](values, len(f.values)), f.values)
	state.Fframe = qjs.TJSStackFrame{
		Fprev_frame: r.runtime().Fcurrent_stack_frame, Fcur_func: f.callee, Fjs_mode: int32(bytecode.Fjs_mode),
		Farg_buf: values, Farg_count: int32(bytecode.Farg_count), Fvar_buf: after(int(bytecode.Farg_count)),
		Fvar_refs: after(len(f.slots) + int(bytecode.Fstack_size)),
		Fcur_pc:   bytecode.Fbyte_code_buf + uintptr(f.offset), Fcur_sp: after(len(f.values)),
	}
	r.runtime().Fcurrent_stack_frame = uintptr(unsafe.Pointer(&state.Fframe))
	return state
}

const gotoSize = 5

// A landing moves the interpreter, which keeps its place in variables of its own, to another instruction and stack.
// What follows the probe is replaced by a jump to a few instructions that push the stack and jump on. The second
// jump interrupts the engine, which is the moment to put everything back.
type landing struct {
	scratch // a return instruction, and then those instructions

	bytecode  *qjs.TJSFunctionBytecode // nil between landings
	patched   []byte
	original  [gotoSize]byte
	constants uintptr
	counter   int32
	stack     []rawValue
}

// prepare reports whether a function can land.
func (l *landing) prepare(memory Memory, bytecode *qjs.TJSFunctionBytecode) bool {
	const size = 2 * mostCalleeSlots * int(valueSize) // half for instructions, and half for the stack
	if !l.reserve(memory, size) {
		return false
	}
	distance := max(l.address, bytecode.Fbyte_code_buf) - min(l.address, bytecode.Fbyte_code_buf)
	return bytecode.Fstack_size <= mostCalleeSlots && distance+uintptr(size)+uintptr(bytecode.Fbyte_code_len) < math.MaxInt32
}

func (l *landing) returnInstruction() uintptr {
	*layout.At[byte](l.address) = qjs.EOP_return
	return l.address
}

func (l *landing) begin(ctx *qjs.TJSContext, bytecode *qjs.TJSFunctionBytecode, probe uintptr, offset int, stack []rawValue) {
	appendGoto := func(code []byte, start, target uintptr) []byte {
		distance := target - start - uintptr(len(code)) - 1
		return binary.NativeEndian.AppendUint32(append(code, qjs.EOP_goto), uint32(distance))
	}
	start, constants := l.address+1, l.address+uintptr(l.size/2)
	code := append(layout.View[byte](start, l.size/2-1)[:0], qjs.EOP_drop)
	for i := range stack {
		code = append(code, qjs.EOP_push_const8, byte(i))
	}
	appendGoto(code, start, bytecode.Fbyte_code_buf+uintptr(offset))
	copy(layout.View[rawValue](constants, len(stack)), stack)

	l.bytecode, l.stack, l.patched = bytecode, stack, layout.View[byte](probe, gotoSize)
	l.original = [gotoSize]byte(l.patched)
	appendGoto(l.patched[:0], probe, start)
	l.constants, bytecode.Fcpool = bytecode.Fcpool, constants
	l.counter, ctx.Finterrupt_counter = ctx.Finterrupt_counter, 2
}

// Land must be called at each interrupt. It reports whether the interrupt was the compiler's own.
func (c *Compiler) Land() bool {
	l := &c.landing
	if l.bytecode == nil {
		return false
	}
	copy(l.patched, l.original[:])
	l.bytecode.Fcpool, c.context().Finterrupt_counter = l.constants, l.counter
	l.bytecode = nil
	c.release(l.stack...)
	return true
}
