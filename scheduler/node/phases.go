package node

import (
	"slices"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/loop"
)

// phases counts the turns of the loop and shows its phases.
type phases struct {
	*loop.Thread
	firstTurn bool
}

// turn begins a turn of the loop.
func (p *phases) turn() {
	p.firstTurn = p.NextTurn() == 1
	p.Clock.Spend(turnCost)
}

// enter begins a phase and reports whether it has work. After the first turn, an empty phase takes
// no step.
func (p *phases) enter(phase model.Phase, rule model.Rule, hasWork bool) bool {
	if hasWork || p.firstTurn && slices.Contains(p.Runtime.Phases, phase) {
		p.EnterPhase(phase, rule)
	} else {
		p.SetPhase(phase)
	}
	return hasWork
}
