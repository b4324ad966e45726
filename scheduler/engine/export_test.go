package engine

import (
	"math"
	"testing"
)

// SetCompiling makes VMs compile as soon as they can, or never, until the test ends.
func SetCompiling(t *testing.T, compiling bool) {
	usual := coldPeriods
	t.Cleanup(func() { coldPeriods = usual })
	if coldPeriods = math.MaxInt; compiling {
		coldPeriods = 0
	}
}

// CompiledShare is about how much of the VM's work was done by compiled code.
func (vm *VM) CompiledShare() float64 {
	return float64(vm.probes.hot.compiled) / float64(vm.meter.beats)
}
