package jit

import (
	"context"
	"runtime"
	"strconv"
	"sync"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/evtui/evtui/scheduler/engine/layout"
)

const (
	wasmPageSize = 1 << 16
	windowPages  = 1<<16 - 1
	windowSize   = windowPages * wasmPageSize
)

// A window is the 4 GiB of addresses that compiled code has as its memory. Only the VM's parts of it are touched.
// A system hands out addresses side by side, so they lie inside unless the VM is huge.
type window struct{ base uintptr }

func windowAround(address uintptr) window {
	return window{max(address, windowSize/2+wasmPageSize) - windowSize/2}
}

func (w window) holds(low, high uintptr) bool { return low >= w.base && high <= w.base+windowSize }
func (w window) offset(address uintptr) int32 { return int32(address - w.base) }

// A window is wazero's allocator too.
func (w window) Allocate(_, _ uint64) experimental.LinearMemory { return w }
func (w window) Reallocate(size uint64) []byte                  { return layout.View[byte](w.base, int(size)) }
func (w window) Free()                                          {}

// wasmRuntime is made when the process first compiles something.
var wasmRuntime = sync.OnceValues(func() (wazero.Runtime, error) {
	ctx := context.Background()
	var parameters []api.ValueType
	for _, part := range mathParameters() {
		parameters = append(parameters, api.ValueType(part))
	}
	r := wazero.NewRuntime(ctx)
	_, err := r.NewHostModuleBuilder(hostModule).NewFunctionBuilder().
		WithGoFunction(api.GoFunc(onMath), parameters, []api.ValueType{api.ValueTypeF64}).Export(hostFunction).
		Instantiate(ctx)
	return r, err
})

// A machine is a program as machine code.
type machine struct {
	*program
	main   api.Function
	values map[register]api.MutableGlobal
}

// load gives nil if the system refuses to run new code.
func load(p *program, w window) *machine {
	r, err := wasmRuntime()
	if err != nil {
		return nil
	}
	ctx := experimental.WithMemoryAllocator(context.Background(), w)
	instance, err := r.InstantiateWithConfig(ctx, p.module, wazero.NewModuleConfig().WithName(""))
	if err != nil {
		return nil
	}
	m := &machine{p, instance.ExportedFunction(mainExport), map[register]api.MutableGlobal{}}
	for i, r := range p.globals {
		m.values[r], _ = instance.ExportedGlobal(strconv.Itoa(i)).(api.MutableGlobal)
	}
	runtime.AddCleanup(m, func(instance api.Module) { _ = instance.Close(context.Background()) }, instance)
	return m
}

// set and get pass over a register that the code does not use.
func (m *machine) set(r register, word uint64) {
	if global := m.values[r]; global != nil {
		global.Set(word)
	}
}

func (m *machine) get(r register) uint64 {
	if global := m.values[r]; global != nil {
		return global.Get()
	}
	return 0
}

// scratch is a block in the window that grows on demand.
type scratch struct {
	address uintptr
	size    int
}

// reserve reports whether there was the memory.
func (s *scratch) reserve(memory Memory, size int) bool {
	if size > s.size {
		memory.Resize(s.address, 0)
		if s.address, s.size = memory.Resize(0, size), size; s.address == 0 {
			s.size = 0
		}
	}
	return s.address != 0
}
