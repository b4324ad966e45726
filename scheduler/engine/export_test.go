package engine

import (
	"math"
	"testing"
	"unsafe"

	qjs "modernc.org/libquickjs"
)

// SetCompiling makes VMs compile as soon as they can, or never, until the test ends.
func SetCompiling(t *testing.T, compiling bool) {
	usual := coldPeriods
	t.Cleanup(func() { coldPeriods = usual })
	if coldPeriods = math.MaxInt; compiling {
		coldPeriods = 0
	}
}

// FarBuffer makes an ArrayBuffer of Go's own memory, which lies far from the VM's. The caller keeps the bytes alive.
func (vm *VM) FarBuffer(bytes []byte) Value {
	return vm.own(qjs.XJS_NewArrayBuffer(vm.tls, vm.ctx, uintptr(unsafe.Pointer(&bytes[0])), qjs.Tsize_t(len(bytes)), 0, 0, 0))
}

// CompiledShare is about how much of the VM's work was done by compiled code.
func (vm *VM) CompiledShare() float64 {
	return float64(vm.probes.hot.compiled) / float64(vm.meter.beats)
}
