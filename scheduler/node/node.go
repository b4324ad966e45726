package node

import (
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/names"
	"github.com/evtui/evtui/scheduler/source"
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
	p := node24Profile()
	p.Name, p.Aliases, p.Title, p.Version = "node", []string{"node26"}, "Node 26", "26.10"
	p.nodeVersion, p.names = "26.10.0", realNames{table: names.Node26, lacksParts: streamParts}
	p.errors.drainsAfterPoll = false
	p.manners = nodeManners
	p.manners.Streams = &nodeStreams
	lib := &p.library
	lib.leanReads, lib.earlyVerdicts, lib.directStreamIterator, lib.unpipeReleases = true, true, true, true
	lib.wholeFileJobs, lib.lateSecondEnd, lib.joinsChunks = true, true, true
	lib.recursiveRmdir, lib.slowMessageClose, lib.reportsMultipleResolves = false, false, false
	return p.runtime(playNode)
}

// Node24 stands for Node 22 and 24, whose loop is Node 26's.
func Node24() loop.Runtime { return node24Profile().runtime(playNode) }

func node24Profile() profile {
	manners, library := nodeManners, node24Library()
	library.losesDescriptorErrors = true
	manners.KeepsAnyHandler, manners.NullIsNoQuery, manners.Streams = true, true, &node24Streams
	return profile{
		Runtime: model.Runtime{
			Name: "node24", Aliases: []string{"node22"}, Title: "Node 24", Version: "24.16", Phases: libuvPhases, Queues: libuvQueues,
		},
		nodeVersion: "24.16.0",
		names:       realNames{table: names.Node24},
		dialect:     source.Dialect{Default: source.CommonJS, OnlyErasesTypes: true},
		// Node reads modules synchronously, so import() spends only its loader's promises.
		imports:        loop.ImportTiming{Fail: 4, Load: 5, PerLevel: 2, Cached: 2, Settle: 5},
		costs:          &nodeCosts,
		immediates:     drainEachImmediate,
		ports:          portPolicy{rule: ruleMessage, crossThreads: true},
		errors:         errorPolicy{drainsAfterPoll: true, microtasksAfterExit: true},
		library:        library,
		manners:        manners,
		preparesStacks: true,
	}
}

var nodeManners = common.Manners{
	CodesErrors: true, CodesRecursion: true, HearsLateListeners: true, ReportsRejectedListeners: true,
	SkipsMuteListeners: true, WarnsOfManyListeners: true, StrictOptions: true, IgnoresStopOutsideTrees: true,
	KeepsStopOutsideTrees: true, InitKeepsFlags: true, InitKeepsTarget: true, PlainHandlers: true,
	SignalRemovesInTurn: true, SharesIsTrusted: true, NeedsDuplex: true,
	Uncloneable: []string{"URL", "URLSearchParams", "Headers", "Request", "Response", "MessagePort"},
}

// playNode drains even after a throw that a listener handled.
func playNode(h *host) model.End {
	installTestRunner(h)
	h.main.run(h.main.microtasksFirst)
	h.ticks.drain(h.main.after)
	h.warmUp.chargeLoopStart()
	return h.live(func() { runNode(h) })
}

// runNode is the loop of libuv 1.45 and later: timers once, and then at the end of each turn.
func runNode(h *host) {
	const extraPendingPasses = 8
	if !h.backlog.alive() {
		return
	}
	h.phases.turn()
	h.timersPhase.run()
	for {
		h.io.pendingPhase()
		h.poll.preparePhase()
		h.poll.run()
		for pass := 0; pass < extraPendingPasses && h.io.pending.Len() > 0; pass++ {
			h.io.pendingPhase()
		}
		if h.profile.errors.drainsAfterPoll {
			h.ticks.drain(afterThrow)
		}
		h.immediates.checkPhase()
		h.io.closePhase()
		h.phases.turn()
		h.timersPhase.run()
		if !h.backlog.alive() {
			return
		}
	}
}
