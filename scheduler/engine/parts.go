package engine

import (
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/source"
)

// BodyOf gives what the user wrote inside a function.
func (vm *VM) BodyOf(code Code) model.Span {
	return vm.partAt(Instruction{code, -1}, (*source.Unit).BodyAt)
}

// AwaitedAt gives the operand of the await that a function has paused at.
func (vm *VM) AwaitedAt(i Instruction) model.Span { return vm.partAt(i, (*source.Unit).AwaitedAt) }

// ReceiverAt gives the expression whose method an instruction calls.
func (vm *VM) ReceiverAt(i Instruction) model.Span { return vm.partAt(i, (*source.Unit).ReceiverAt) }

func (vm *VM) partAt(i Instruction, find func(u *source.Unit, line, col int) model.Span) model.Span {
	if p := vm.placeOf(i); p.unit != nil {
		return find(p.unit, p.line, p.col)
	}
	return model.Span{}
}
