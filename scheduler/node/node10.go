package node

import (
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/source"
)

var (
	ruleTimerBatch = model.NewRule("node10.timer-batch",
		"Node 10 runs every due timer of one delay before any tick or microtask.")
	ruleImmediateBatch = model.NewRule("node10.immediate-batch",
		"Node 10 runs the whole batch of immediates before any tick or microtask.")
	ruleTimerJoined = model.NewRule("node10.timer-joins-phase",
		"Node 10 looks at its clock again for each delay, so a timer that fell due meanwhile joins this phase.")
	afterTimerBatch = drainRules{
		tick: model.NewRule("node10.ticks-after-timers",
			"Node 10 runs ticks only once all due timers of one delay have run."),
		microtask: model.NewRule("node10.microtasks-after-timers",
			"Node 10 runs microtasks only once all due timers of one delay, and then the ticks, have run."),
	}
	drainAfterImmediateBatch = immediatePolicy{next: ruleImmediateBatch, after: drainRules{
		tick: model.NewRule("node10.ticks-after-immediates",
			"Node 10 runs ticks only once the whole batch of immediates has run."),
		microtask: model.NewRule("node10.microtasks-after-immediates",
			"Node 10 runs microtasks only once the whole batch of immediates, and then the ticks, have run."),
	}}
)

// Node10 is the last Node that ran a phase's whole batch before any microtask.
func Node10() loop.Runtime {
	f := &flavor{
		Runtime: model.Runtime{
			Name: "node10", Batches: true, Title: "Node 10", Version: "10.22", Phases: libuvPhases, Queues: libuvQueues,
			Summary: "Runs a whole batch of timers or immediates before any microtask; await takes up to three ticks.",
		},
		major:       10,
		nodeVersion: "10.22.0",
		quirks:      source.Node10Quirks,
		costs: costs{
			firstPrint:      1300 * time.Microsecond,
			firstPrintRange: loop.Range{Late: 3},
			first: [firstUses]time.Duration{
				firstTimer:       150 * time.Microsecond,
				firstImmediate:   80 * time.Microsecond,
				firstTurn:        400 * time.Microsecond,
				firstDrain:       150 * time.Microsecond,
				firstTimersPhase: 100 * time.Microsecond,
				firstPoll:        30 * time.Microsecond,
				firstJob:         400 * time.Microsecond,
				firstResult:      100 * time.Microsecond,
				firstCheck:       100 * time.Microsecond,
			},
		},
		timers: timerPolicy{
			batched: true, keepsFractions: true, silentOnLowDelay: true, bareHandles: true,
			throwStopsInterval: true, unrefLeavesList: true,
		},
		setUp:            (*host).setUpNode10,
		start:            (*host).startNode10,
		run:              (*host).runNode10,
		drain:            (*host).drainTicksFirst,
		unheardRejection: (*host).warnOfRejection,
		errors:           nodeErrors,
		ports:            nodePorts,
	}
	return f.runtime()
}

func (h *host) setUpNode10() {
	h.Globals.Remove("queueMicrotask")
	h.Globals.Remove("MessageChannel")
	h.Globals.Remove("MessagePort")
}

// startNode10 leaves the ticks of a script that threw for the next drain.
func (h *host) startNode10() {
	if h.runMain(microtasksFirstInModule) {
		h.drain(afterScript)
	}
	h.chargeLoopStart()
}

// runNode10 is the loop of libuv before 1.45.
func (h *host) runNode10() {
	for h.alive() {
		h.turn()
		h.timerHandlesPhase()
		h.pendingPhase()
		h.preparePhase()
		h.pollPhase()
		h.checkPhase(drainAfterImmediateBatch)
		h.closePhase()
	}
}

// timerHandlesPhase runs each due list as a callback of its own. The loop's idea of the time moves
// on whenever a list starts or a timer is made.
func (h *host) timerHandlesPhase() {
	if !h.enterTimers() {
		return
	}
	entered := h.timers.now
	for list := h.firstDueList(h.timers.now); list != nil; list = h.firstDueList(h.timers.now) {
		rule := ruleTimerDue
		if list.expiry.At > entered.At {
			rule = ruleTimerJoined
		}
		loopTime := h.timers.now
		now := h.readTimerClock("as the loop began a list of timers")
		if h.Recording() && list.hidesDueTimer(now) {
			h.Step(model.KindEvent, ruleTimerJoined, "The loop reads the clock again")
			h.showDueIn(list, now)
			h.showDueTimers(loopTime)
		}
		for t := h.nextDueIn(list, now); t != nil; t = h.nextDueIn(list, now) {
			h.call(t.task, rule)
			rule = ruleTimerBatch
		}
		h.restartList(list)
		h.drain(afterTimerBatch)
	}
}

// restartList sets the alarm of a list that still has timers. That takes a new look at the clock, and
// is never for less than a millisecond, so a slow interval cannot keep the loop in this phase.
func (h *host) restartList(list *timerList) {
	now := h.Now().Floor()
	if list.first == nil || now.At < list.expiry.At {
		return
	}
	h.timers.now = now
	h.expireAt(list, now.Add(time.Millisecond))
}

func (h *host) warnOfRejection(reason engine.Value) {
	h.warn(h.shared.Format(reason), "UnhandledPromiseRejectionWarning")
	h.HintAbout(reason)
}
