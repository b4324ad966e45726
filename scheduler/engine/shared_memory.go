package engine

import (
	"unsafe"

	"modernc.org/libc"
	qjs "modernc.org/libquickjs"
	"modernc.org/memory"
)

// SharedMemory holds the bytes of the SharedArrayBuffers of some VMs, of which one runs at a time.
// It outlives each of them. The zero value is empty.
type SharedMemory struct {
	allocator memory.Allocator
	size      int
}

// sharedHeader stands before each block.
type sharedHeader struct{ size, holders int }

// Close frees every block. That can only fail to unmap a page, which harms nobody.
func (m *SharedMemory) Close() { _ = m.allocator.Close() }

func (vm *VM) useSharedMemory(m *SharedMemory) {
	vm.arena.shared = m
	vm.runtime().Fsab_funcs = qjs.TJSSharedArrayBufferFunctions{
		Fsab_alloc: codePointer(allocateShared), Fsab_free: codePointer(releaseShared), Fsab_dup: codePointer(holdShared),
		Fsab_opaque: uintptr(unsafe.Pointer(vm)),
	}
}

func allocateShared(_ *libc.TLS, handle uintptr, size qjs.Tsize_t) uintptr {
	vm := at[VM](handle)
	m := vm.arena.shared
	if vm.arena.exceeds(vm.Memory() + int(size)) {
		vm.hooks.OutOfMemory()
	}
	start, err := m.allocator.UintptrMalloc(headerSize + int(size))
	if err != nil {
		vm.hooks.OutOfMemory()
	}
	*at[sharedHeader](start), m.size = sharedHeader{int(size), 1}, m.size+int(size)
	return start + headerSize
}

func holdShared(_ *libc.TLS, _, block uintptr) { at[sharedHeader](block-headerSize).holders++ }

func releaseShared(_ *libc.TLS, handle, block uintptr) {
	m, header := at[VM](handle).arena.shared, at[sharedHeader](block-headerSize)
	if header.holders--; header.holders == 0 {
		m.size -= header.size
		_ = m.allocator.UintptrFree(block - headerSize)
	}
}
