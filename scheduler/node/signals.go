package node

import (
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

// A shell reports a process that a signal ended by this plus the signal's number.
const exitSignalled = 128

// signals carries out what a process sends to itself.
type signals struct {
	*loop.Thread
	io *ioQueues
}

// deliver is host.deliverSignal(name, listener, emit).
func (s signals) deliver(c engine.Call) {
	emit := loop.Hold(c.Arg(2))
	s.io.signal(s.NewTask(c.Arg(0).String(), c.Arg(1), func() { emit.CallLast(s.VM) }))
}

// die is host.dieOfSignal(name, number). Not even the listeners for 'exit' run.
func (s signals) die(c engine.Call) {
	s.Hint(model.NewFact("packages.killed", c.Arg(0).Told()))
	s.Halt(model.End{Code: exitSignalled + c.Arg(1).Int(), At: s.Source.Here()})
}
