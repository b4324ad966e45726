package engine

import (
	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/source"
)

// PauseAt says where a function has paused, and what for if no await is written there.
func (vm *VM) PauseAt(i Instruction) (model.Span, model.Purpose) {
	var next byte
	if all := i.Code.instructions(); i.Offset >= 0 && int(i.Offset)+1 < len(all) {
		next = all[i.Offset+1]
	}
	if next == qjs.EOP_iterator_get_value_done {
		if loop := vm.partAt(i, (*source.Unit).LoopTurningAt); loop.Line != 0 {
			return loop, model.ForItem
		}
	}
	if loop := vm.partAt(i, (*source.Unit).LoopClosingAt); loop.Line != 0 {
		return loop, model.ForLoopEnd
	}
	if using := vm.partAt(i, (*source.Unit).DisposalAt); using.Line != 0 {
		return using, model.ForDisposal
	}
	switch at := vm.Locate(i); {
	case next == qjs.EOP_yield:
		return at, model.ForYield
	case vm.async.patched[i.Code] && vm.AwaitedAt(i).Line == 0:
		return at, model.ForGenerator
	default:
		return at, 0
	}
}
