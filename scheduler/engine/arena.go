package engine

import (
	"math"
	"unsafe"

	"modernc.org/libc"
	qjs "modernc.org/libquickjs"
)

// arena is one VM's memory. VMs that run side by side share no lock, and a VM that was stopped in
// the middle of anything can still be freed whole.
type arena struct {
	tls     *libc.TLS
	blocks  blocks
	limit   int
	shared  *SharedMemory // which counts towards the limit, or nil
	peak    qjs.Tsize_t
	watched bool // false while the VM is being built
	// idleSlots is what the C stack holds between calls: on Windows and macOS, a slot for errno.
	idleSlots int
	damaged   bool // a fault may have come in the middle of the allocator
}

// spareArenas saves a search, which makes thousands of VMs, from mapping fresh pages for each.
var spareArenas = make(chan *arena, 16)

func newArena() *arena {
	select {
	case a := <-spareArenas:
		return a
	default:
		tls := libc.NewTLS()
		return &arena{tls: tls, idleSlots: tls.StackSlots()}
	}
}

// close frees every block. Freeing can only fail to unmap a page, which harms nobody.
func (a *arena) close() {
	const worthKeeping = 4 << 20
	if a.peak <= worthKeeping && a.tls.StackSlots() == a.idleSlots && !a.damaged {
		a.blocks.reset()
		a.watched, a.shared = false, nil
		select {
		case spareArenas <- a:
			return
		default:
		}
	}
	_ = a.blocks.regions.allocator.Close()
	a.tls.Close()
}

func (a *arena) exceeds(bytes int) bool {
	if a.shared != nil {
		bytes += a.shared.size
	}
	return a.limit > 0 && bytes > a.limit
}

// Memory is the bytes that the VM holds for itself.
func (vm *VM) Memory() int { return int(vm.runtime().Fmalloc_ctx.Fmalloc_state.Fmalloc_size) }

// SetMemoryLimit replaces Options.MemoryLimit.
func (vm *VM) SetMemoryLimit(bytes int) { vm.arena.limit = bytes }

// Freeze makes the VM's next access to its memory fault, which stops even a built-in that never
// polls. Any goroutine may call it while the VM is open. The VM's own goroutine must have set
// debug.SetPanicOnFault, and must call Thaw before it next uses the VM.
func (vm *VM) Freeze() { vm.arena.blocks.regions.setFrozen(true) }

// Thaw undoes Freeze, so that the VM can be closed.
func (vm *VM) Thaw() {
	vm.arena.damaged = true
	vm.arena.blocks.regions.setFrozen(false)
}

func newRuntime(tls *libc.TLS, handle uintptr) uintptr {
	const size = int(unsafe.Sizeof(qjs.TJSMallocFunctions{}))
	functions := tls.Alloc(size)
	defer tls.Free(size)
	*at[qjs.TJSMallocFunctions](functions) = qjs.TJSMallocFunctions{
		Fjs_malloc:             codePointer(arenaMalloc),
		Fjs_free:               codePointer(arenaFree),
		Fjs_realloc:            codePointer(arenaRealloc),
		Fjs_malloc_usable_size: codePointer(arenaUsableSize),
	}
	return qjs.XJS_NewRuntime2(tls, functions, handle)
}

func arenaMalloc(tls *libc.TLS, state uintptr, size qjs.Tsize_t) uintptr {
	return arenaRealloc(tls, state, 0, size)
}

func arenaFree(tls *libc.TLS, state, block uintptr) { arenaRealloc(tls, state, block, 0) }

// arenaRealloc keeps the engine's own count of bytes, which times its garbage collections.
func arenaRealloc(tls *libc.TLS, state, block uintptr, size qjs.Tsize_t) uintptr {
	usage := at[qjs.TJSMallocState](state)
	vm := at[VM](usage.Fopaque)
	others := usage.Fmalloc_size - arenaUsableSize(tls, block)
	if size > 0 && vm.arena.watched {
		vm.hooks.Grow()
		vm.putOffCollection()
		if size > math.MaxInt32 || vm.arena.exceeds(int(others+size)) {
			vm.hooks.OutOfMemory()
		}
	}
	resized := vm.arena.blocks.resize(block, int(size))
	if resized == 0 && size > 0 {
		vm.hooks.OutOfMemory()
	}
	usage.Fmalloc_size = others + arenaUsableSize(tls, resized)
	vm.arena.peak = max(vm.arena.peak, usage.Fmalloc_size)
	return resized
}

// putOffCollection spares a program that holds little the cost of looking for garbage cycles.
func (vm *VM) putOffCollection() {
	floor := 64 << 20
	if limit := vm.arena.limit; limit > 0 {
		floor = min(floor, limit/4)
	}
	threshold := &vm.runtime().Fmalloc_gc_threshold
	*threshold = max(*threshold, qjs.Tsize_t(floor))
}

func arenaUsableSize(_ *libc.TLS, block uintptr) qjs.Tsize_t {
	return qjs.Tsize_t(sizeOf(block))
}
