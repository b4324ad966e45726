package node

import (
	"slices"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

// phases counts the turns of the loop and shows its phases.
type phases struct {
	*loop.Thread
	firstTurn bool
	started   time.Duration // when the first turn began
}

// turn begins a turn of the loop.
func (p *phases) turn() {
	p.firstTurn = p.NextTurn() == 1
	if p.firstTurn {
		p.started = p.Clock.Now().At
	}
	p.Clock.Spend(turnCost)
}

// usage is host.loopUsage.
func (p *phases) usage(engine.Call) engine.Value {
	var running time.Duration
	if p.started > 0 {
		running = p.Clock.Observe() - p.started
	}
	usage := p.VM.Object()
	usage.Define("running", engine.Number(running.Seconds()*1000))
	usage.Define("idle", engine.Number(p.Slept.Seconds()*1000))
	return usage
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
