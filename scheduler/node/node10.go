package node

import (
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/names"
	"github.com/evtui/evtui/scheduler/source"
)

var (
	ruleTimerBatch     = model.NewRule("node10.timer-batch")
	ruleImmediateBatch = model.NewRule("node10.immediate-batch")
	ruleTimerJoined    = model.NewRule("node10.timer-joins-phase")
	afterTimerBatch    = drainRules{
		tick:      model.NewRule("node10.ticks-after-timers"),
		microtask: model.NewRule("node10.microtasks-after-timers"),
	}
	drainAfterImmediateBatch = immediatePolicy{bareHandles: true, next: ruleImmediateBatch, after: drainRules{
		tick:      model.NewRule("node10.ticks-after-immediates"),
		microtask: model.NewRule("node10.microtasks-after-immediates"),
	}}
)

// Node10 is the last Node that ran a phase's whole batch before any microtask.
func Node10() loop.Runtime {
	return profile{
		Runtime: model.Runtime{
			Name: "node10", Batches: true, Title: "Node 10", Version: "10.22", Phases: libuvPhases, Queues: libuvQueues,
		},
		nodeVersion: "10.22.0",
		names:       realNames{table: names.Node10, lacksPrefix: true},
		dialect:     source.Dialect{Default: source.CommonJS, OnlyErasesTypes: true, Quirks: source.Node10Quirks},
		imports:     loop.ImportTiming{Unsupported: true},
		costs:       &node10Costs,
		timers: timerPolicy{
			batched: true, keepsFractions: true, silentOnLowDelay: true, bareHandles: true,
			throwStopsInterval: true, unrefLeavesList: true,
		},
		immediates: drainAfterImmediateBatch,
		ports:      portPolicy{rule: ruleMessage},
		errors:     errorPolicy{microtasksAfterExit: true},
		library: libraryFlags{
			defaultHighWaterMark: 16 << 10, manualStreams: true, stdinEndsWithData: true, pausesWhenDestroyed: true,
			fileChunk: 16 << 10, callbackReadChunk: 8 << 10, readsPastEnd: true, stringifiesFileData: true, fewerFileOptions: true,
			slowMessageClose: true, terseArgumentErrors: true, olderAssert: true, plainOnce: true, reportsMultipleResolves: true,
		},
		manners: nodeManners,
	}.runtime(playNode10)
}

// playNode10 leaves the ticks of a script that threw for the next drain.
func playNode10(h *host) model.End {
	h.Globals.Remove("queueMicrotask")
	h.Globals.Remove("MessageChannel")
	h.Globals.Remove("MessagePort")
	h.rejections.onUnheard = h.rejections.warnOnly
	if h.main.run(h.main.microtasksFirst) {
		h.ticks.drain(h.main.after)
	}
	h.warmUp.chargeLoopStart()
	return h.live(func() { runNode10(h) })
}

// runNode10 is the loop of libuv before 1.45.
func runNode10(h *host) {
	for h.backlog.alive() {
		h.phases.turn()
		h.timersPhase.runByList()
		h.io.pendingPhase()
		h.poll.preparePhase()
		h.poll.run()
		h.immediates.checkPhase()
		h.io.closePhase()
	}
}

// runByList runs each due list as a callback of its own. The loop's idea of the time moves
// on whenever a list starts or a timer is made.
func (tp *timersPhase) runByList() {
	if !tp.enter() {
		return
	}
	entered := tp.timers.now
	for list := tp.firstDueList(tp.timers.now); list != nil; list = tp.firstDueList(tp.timers.now) {
		rule := ruleTimerDue
		if list.expiry.At > entered.At {
			rule = ruleTimerJoined
		}
		loopTime := tp.timers.now
		now := tp.timers.readClock(model.NewFact("cause.at-timer-list"))
		if tp.Steps.Recording() && list.hidesDueTimer(now) {
			tp.Steps.Event(ruleTimerJoined, model.NewFact("detail.clock-read-again"))
			tp.timers.showDueIn(list, now)
			tp.timers.showDue(loopTime)
		}
		for t := tp.nextDueIn(list, now); t != nil; t = tp.nextDueIn(list, now) {
			tp.errors.call(t.task, rule)
			rule = ruleTimerBatch
		}
		tp.timers.restartList(list)
		tp.ticks.drain(afterTimerBatch)
	}
}

// restartList sets the alarm of a list that still has timers. That takes a new look at the clock, and
// is never for less than a millisecond, so a slow interval cannot keep the loop in this phase.
func (ts *timers) restartList(list *timerList) {
	now := ts.Clock.Now().Floor()
	if list.first == nil || now.At < list.expiry.At {
		return
	}
	ts.now = now
	ts.expireAt(list, now.Add(time.Millisecond))
}
