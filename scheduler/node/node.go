package node

import (
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/loop"
)

var (
	libuvPhases = []model.Phase{
		model.PhaseTimers, model.PhasePending, model.PhasePrepare, model.PhasePoll, model.PhaseCheck, model.PhaseClose,
	}
	libuvQueues = []model.Queue{
		model.Ticks, model.Microtasks, model.Timers, model.Pending, model.IO, model.Check, model.Close, model.Waiting,
	}
	vendorQueues = []model.Queue{
		model.Ticks, model.Microtasks, model.Timers, model.IO, model.Check, model.Close, model.Waiting,
	}
)

// Node26 is today's Node.
func Node26() loop.Runtime {
	return modernNode(26, model.Runtime{
		Name: "node", Aliases: []string{"node26"}, Title: "Node 26", Version: "26.10",
		Summary: "Six phases; ticks and microtasks run after every callback.",
	}).runtime()
}

// Node24 stands for Node 22 and 24, whose loop is Node 26's.
func Node24() loop.Runtime {
	f := modernNode(24, model.Runtime{
		Name: "node24", Aliases: []string{"node22"}, Title: "Node 24", Version: "24.16",
		Summary: "As Node 26, but a small readFile takes four loop turns. Also stands for Node 22.",
	})
	f.errors.drainsAfterPoll = true
	return f.runtime()
}

func modernNode(major int, about model.Runtime) *flavor {
	about.Phases, about.Queues = libuvPhases, libuvQueues
	return &flavor{
		Runtime:     about,
		major:       major,
		nodeVersion: about.Version + ".0",
		costs: costs{
			firstPrint:      4500 * time.Microsecond,
			firstPrintRange: loop.Range{Early: 2, Late: 15},
			first: [firstUses]time.Duration{
				firstTimer:       50 * time.Microsecond,
				firstImmediate:   60 * time.Microsecond,
				firstTurn:        130 * time.Microsecond,
				firstDrain:       330 * time.Microsecond,
				firstTimersPhase: 100 * time.Microsecond,
				firstPoll:        30 * time.Microsecond,
				firstJob:         400 * time.Microsecond,
				firstResult:      100 * time.Microsecond,
				firstCheck:       100 * time.Microsecond,
				firstFormat:      600 * time.Microsecond,
				firstInspect:     900 * time.Microsecond,
			},
		},
		start:            (*host).startNode,
		run:              (*host).runNode,
		drain:            (*host).drainTicksFirst,
		unheardRejection: (*host).raiseRejection,
		errors:           nodeErrors,
		ports:            nodePorts,
	}
}

// startNode drains even after a throw that a listener handled.
func (h *host) startNode() {
	h.runMain(microtasksFirstInModule)
	h.drain(afterScript)
	h.chargeLoopStart()
}

// runNode is the loop of libuv 1.45 and later: timers once, and then at the end of each turn.
func (h *host) runNode() {
	const extraPendingPasses = 8
	if !h.alive() {
		return
	}
	h.turn()
	h.timersPhase()
	for {
		h.pendingPhase()
		h.preparePhase()
		h.pollPhase()
		for pass := 0; pass < extraPendingPasses && h.io.pending.Len() > 0; pass++ {
			h.pendingPhase()
		}
		if h.flavor.errors.drainsAfterPoll {
			h.drain(afterCallback)
		}
		h.checkPhase(drainEachImmediate)
		h.closePhase()
		h.turn()
		h.timersPhase()
		if !h.alive() {
			return
		}
	}
}
