package engine

// RandomState changes whenever Math.random is called.
func (vm *VM) RandomState() uint64 { return vm.context().Frandom_state }
