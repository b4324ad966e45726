package node

import (
	"slices"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

var (
	ruleDenoResult = model.NewRule("deno.io-is-a-promise",
		"Deno settles a promise for each finished operation, so I/O callbacks are microtasks and run ahead of any tick.")
	ruleDenoMessage = model.NewRule("deno.message",
		"Deno delivers a port's messages as promise results: early in the turn, with ticks only after the whole batch.")
	ruleDenoThrow = model.NewRule("deno.after-throw",
		"After the main file has thrown, Deno runs the microtasks before the ticks.")
	denoImmediates = immediatePolicy{
		drainsEach: true, drainsAfterThrow: true, next: drainEachImmediate.next, after: drainEachImmediate.after,
		first: model.NewRule("deno.immediates-first",
			"Deno hears of due timers and finished I/O only between turns, so this turn's immediates go first."),
	}
)

// Deno runs Node's APIs on Tokio.
func Deno() loop.Runtime {
	f := &flavor{
		Runtime: model.Runtime{
			Name: "deno", Title: "Deno 2.8", Version: "2.8.0", Queues: vendorQueues,
			Phases:  []model.Phase{model.PhaseTimers, model.PhasePoll, model.PhaseCheck, model.PhaseClose, model.PhaseIdle},
			Summary: "Immediates beat timers at the start; I/O callbacks are microtasks, ahead of ticks.",
		},
		major: 24, nodeVersion: "24.2.0",
		costs: costs{
			firstPrint: time.Millisecond, firstPrintRange: loop.Range{Early: 1, Late: 2},
			threadStart: vendorThreadStart,
			first: [firstUses]time.Duration{
				firstTimer: 300 * time.Microsecond,
			},
		},
		timers:    timerPolicy{restsAfterEveryPhase: true},
		fixedPool: true,
		facts: []string{
			"wholeFileJobs", "opensAtOnce", "randomBytesAtOnce", "appendsInSteps",
			"closesServerByTimer", "shutsDownAtOnce", "readsToEnd", "nativeConsole", "pausesWhenDestroyed", "bodyTakesTrip",
		},
		directResults:    []string{"zlib."},
		splitsFileJobs:   true,
		setUp:            (*host).setUpDeno,
		start:            (*host).startDeno,
		run:              (*host).runDeno,
		drain:            (*host).drainDeno,
		unheardRejection: offerError("unhandledrejection", (*host).raiseRejection),
		errors: errorPolicy{
			uncaughtContext:  losesContext,
			drainsAfterThrow: true, scriptThrew: (*host).raiseOrReject, moduleThrew: (*host).failMainModule,
			listenerThrew: (*host).crashSilently, crash: offerError("error", (*host).crashSilently),
			unsettledModule: (*host).failUnsettledModule,
		},
		ports: portPolicy{rule: ruleDenoMessage, afterEach: microtasksOnly, closed: (*host).QueueMicrotask},
	}
	return f.runtime()
}

func (h *host) setUpDeno() {
	h.addVendorGlobals("Deno")
	h.wordAborts("The signal has been aborted", "The operation was aborted due to timeout")
	h.Host.Func("signalTimeout", func(c engine.Call) engine.Value { return h.setTimer("AbortSignal.timeout", c, false) })
	h.installGlobalEvents()
	h.loadAsDeno()
}

func microtasksOnly(h *host) { h.runMicrotasks(ruleDenoMessage) }

func (h *host) startDeno() {
	if !h.runMain(microtasksFirstInModule) {
		h.runMicrotasks(ruleDenoThrow)
	}
	h.emptyQueues(afterScript)
	h.tellOfLoad()
	h.drain(afterCallback)
	h.chargeVendorStart(3*time.Millisecond, loop.Range{Early: 3, Late: 4})
}

// raiseOrReject offers a CommonJS main file's error to the listeners at once. With none, the module
// that wraps the file fails.
func (h *host) raiseOrReject(err engine.Value) {
	if h.processListens("uncaughtException") {
		h.raise(err)
	} else {
		h.reject(err)
	}
}

func (h *host) failMainModule(err engine.Value) {
	if h.globalEvents.used {
		h.NotModelled("the global object's events after the main module has failed")
	}
	h.reject(err)
}

// drainDeno is Node's drain, but leaves the rejections that were handled late for once a turn.
func (h *host) drainDeno(rules drainRules) {
	for h.emptyQueues(rules) {
		h.refuseUnmodelledListeners()
		if !h.reportUnhandled() {
			return
		}
		rules = afterCallback
	}
}

// runDeno is Deno's loop. Tokio runs only between turns, and the script is a part of the first.
func (h *host) runDeno() {
	for known := 0; h.alive() || h.rejections.late.Len() > 0; known = h.pool.count {
		callbacks, ports := h.Callbacks(), h.ports.takeReady()
		h.turn()
		h.finishImports()
		if !h.firstTurn {
			h.timersPhase()
		}
		quick := h.takeQuickJobs(known)
		h.settleResults(h.collect(slices.Concat(h.finishedJobs(known), h.denoSockets(), quick)))
		for quick := h.takeQuickJobs(known); len(quick) > 0; quick = h.takeQuickJobs(known) {
			h.settleResults(h.collect(quick))
		}
		for _, p := range ports {
			h.emptyPort(p)
		}
		h.pendingPhase()
		if h.reportHandledLate() {
			h.drain(afterCallback)
		}
		if h.immediates.referenced > 0 || h.Callbacks() > callbacks {
			h.checkPhase(denoImmediates)
		}
		h.closePhase()
		if h.tellOfLoad() {
			h.drain(afterCallback)
		}
		h.sleep(model.PhaseIdle, ruleIdlePhase)
	}
}

// denoSockets gives the socket events that this turn hears of. While immediates keep it busy, Tokio asks the
// kernel only now and then.
func (h *host) denoSockets() []*loop.Task {
	const busyTurns = 61
	if h.io.unasked++; h.immediates.referenced > 0 && h.io.unasked < busyTurns {
		return nil
	}
	h.io.unasked = 0
	return h.io.takeReady()
}

// settleResults runs a batch of finished I/O: the promises' reactions, and then the plain callbacks.
func (h *host) settleResults(batch []*loop.Task) {
	for _, t := range batch {
		if !h.pool.direct[t] {
			h.queueAsReaction(t)
		}
	}
	h.runMicrotasks(ruleDenoResult)
	h.drain(afterMicrotasks)
	for _, t := range batch {
		h.runIfDirect(t)
	}
}

// takeQuickJobs gives those of this turn's own jobs that were done when Deno first asked.
func (h *host) takeQuickJobs(known int) (tasks []*loop.Task) {
	const quick = 2 * time.Millisecond
	for _, job := range h.pool.unpolled {
		if job.number <= known || job.done.At > h.Now().At+quick {
			continue
		}
		if h.Toss(func() string { return job.task.String() + " was already done when Deno first asked" }) {
			h.pool.jobs.Remove(job)
			h.Block(job.done)
			tasks = append(tasks, job.task)
		}
	}
	h.pool.unpolled = h.pool.unpolled[:0]
	return tasks
}

// crashSilently ends the process with no exit event.
func (h *host) crashSilently(err engine.Value) {
	h.die(err, exitUncaught)
}

func (h *host) failUnsettledModule() {
	h.Write(model.Stderr, "error: Top-level await promise never resolved\n")
	h.Halt(model.End{Reason: model.Crashed, Code: exitUncaught})
}
