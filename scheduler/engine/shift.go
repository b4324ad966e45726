package engine

import (
	"unsafe"

	"modernc.org/libc"
	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/scheduler/engine/layout"
)

// The engine's shift moves every element, so emptying a long queue would take quadratic time.

//go:linkname removeElement modernc.org/libquickjs._js_array_pop
func removeElement(tls *libc.TLS, ctx uintptr, this rawValue, count int32, args uintptr, first int32) rawValue

func (vm *VM) quickenShift() {
	prototype := vm.own(qjs.XJS_GetClassProto(vm.tls, vm.ctx, qjs.EJS_CLASS_ARRAY))
	intercept(prototype.Get("shift"), codePointer(shift))
}

// shift cuts the first element off a long array's block of memory, by moving the block's headers over it.
func shift(tls *libc.TLS, ctx uintptr, this rawValue, count int32, args uintptr, first int32) rawValue {
	const long, enginesHeader = 2 * largestCut / uint32(valueSize), unsafe.Sizeof(qjs.TJSMallocLargeBlockHeader{})
	vm := vmOf(ctx)
	array := vm.borrow(this)
	if array.class() != qjs.EJS_CLASS_ARRAY || payload[layout.Elements](array).Count < long {
		return removeElement(tls, ctx, this, count, args, first)
	}
	list := payload[layout.Elements](array)
	flags, length := array.slot(qjs.EJS_ATOM_length)
	if flags&qjs.MJS_PROP_WRITABLE == 0 || vm.borrow(*length).Int() != int(list.Count) {
		return removeElement(tls, ctx, this, count, args, first)
	}
	element, block := *at[rawValue](list.Values), list.Values-enginesHeader
	size, header := sizeOf(block), *at[qjs.TJSMallocLargeBlockHeader](block)
	block = withHeader(vm.arena.blocks.regions.trim(block-headerSize, valueSize), size-int(valueSize))
	*at[qjs.TJSMallocLargeBlockHeader](block) = header
	vm.runtime().Fmalloc_ctx.Fmalloc_state.Fmalloc_size -= qjs.Tsize_t(valueSize)
	list.Values, list.Count, list.Size = block+enginesHeader, list.Count-1, list.Size-1
	*length = Int(int(list.Count)).raw()
	return element
}
