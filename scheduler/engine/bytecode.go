package engine

import (
	"encoding/binary"
	"slices"

	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/scheduler/engine/layout"
	"github.com/evtui/evtui/scheduler/source"
)

// wideInstruction is the size of both get_field and goto, so that one can replace the other.
const wideInstruction = 5

// A patcher edits a function's instructions without moving any.
type patcher struct {
	code        []byte
	ops         []byte      // each original instruction's opcode
	offsets     []int       // and where it is
	onRejection map[int]int // where to go on from, by where an await has paused
	strict      bool
}

// patchGenerator makes an async generator await where the VM's dialect does. It must not have run.
func (vm *VM) patchGenerator(code Code) {
	function := code.bytecode()
	p := patcher{code: slices.Clone(code.instructions())}
	p.onRejection, p.strict = map[int]int{}, function.Fjs_mode&qjs.MJS_MODE_STRICT != 0
	for offset := 0; offset < len(p.code); offset += layout.InstructionSize(p.code[offset]) {
		p.ops = append(p.ops, p.code[offset])
		p.offsets = append(p.offsets, offset)
	}
	for i := range p.ops {
		p.patch(i, vm.async.quirks)
	}
	if len(p.code) > int(function.Fbyte_code_len) {
		function.Fbyte_code_buf = qjs.Xjs_malloc(vm.tls, vm.ctx, qjs.Tsize_t(len(p.code)))
		function.Fbyte_code_len = int32(len(p.code))
	}
	copy(view[byte](function.Fbyte_code_buf, len(p.code)), p.code)
	for from, to := range p.onRejection {
		vm.async.onRejection[function.Fbyte_code_buf+uintptr(from)] = function.Fbyte_code_buf + uintptr(to)
	}
}

func (p *patcher) patch(i int, quirks source.Quirks) {
	switch {
	case p.matches(i, qjs.EOP_call_method, qjs.EOP_iterator_check_object, qjs.EOP_await):
		// A return leaves a plain for-of, whose iterator must not be awaited.
		p.code[p.offsets[i+2]] = qjs.EOP_nop
	case p.matches(i, qjs.EOP_get_field, qjs.EOP_nip, qjs.EOP_nip, qjs.EOP_nip, qjs.EOP_await) &&
		p.ops[i-1] != qjs.EOP_throw_error:
		// The delegate of a yield* has answered return(), and its value must not be awaited again.
		// The await is also reached if the delegate has no return().
		if quirks.QuickDelegatedReturn {
			p.code[p.offsets[i+4]] = qjs.EOP_nop
		} else {
			p.detour(i, i+5, qjs.EOP_nip, qjs.EOP_nip, qjs.EOP_nip)
		}
	case p.matches(i, qjs.EOP_await, qjs.EOP_iterator_call) && p.matches(i-2, qjs.EOP_strict_eq):
		// Inside a yield*, the argument of return() is awaited. If that fails, the delegate hears
		// of it: through throw(), or else through next().
		target := p.target(i - 1)
		if !quirks.ThrowsIntoDelegate {
			target = p.target(i - 4)
		}
		p.onRejection[p.offsets[i+1]] = target
	case quirks.AwaitsDelegatedValues && p.matches(i, qjs.EOP_get_field, qjs.EOP_async_yield_star):
		p.detour(i, i+1, qjs.EOP_await)
	case quirks.TailCalls && p.strict && p.returnsCall(i):
		p.code[p.offsets[i]] = qjs.EOP_nop
	}
}

func (p *patcher) matches(i int, ops ...byte) bool {
	return i >= 0 && len(p.ops)-i >= len(ops) && slices.Equal(p.ops[i:i+len(ops)], ops)
}

// target gives the offset that the jump at i leads to.
func (p *patcher) target(i int) int { return layout.JumpTarget(p.code, p.offsets[i]) }

// returnsCall recognises `return f()` outside any try, from the await of its operand.
func (p *patcher) returnsCall(i int) bool {
	calls := []byte{qjs.EOP_call, qjs.EOP_call0, qjs.EOP_call1, qjs.EOP_call2, qjs.EOP_call3, qjs.EOP_call_method}
	return i > 0 && slices.Contains(calls, p.ops[i-1]) && p.matches(i, qjs.EOP_await, qjs.EOP_return_async)
}

// detour moves the get_field at i to the end of the code, adds ops after it, and goes on at resume.
func (p *patcher) detour(i, resume int, ops ...byte) {
	from, to := p.offsets[i], len(p.code)
	p.code = slices.Concat(p.code, p.code[from:from+wideInstruction], ops, make([]byte, wideInstruction))
	p.jump(from, to)
	p.jump(len(p.code)-wideInstruction, p.offsets[resume])
}

func (p *patcher) jump(from, to int) {
	p.code[from] = qjs.EOP_goto
	binary.NativeEndian.PutUint32(p.code[from+1:], uint32(to-from-1))
}
