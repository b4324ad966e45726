package node

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/source"
)

var (
	ruleBunResult = model.NewRule("bun.io-is-a-promise",
		"Bun starts a turn with finished I/O, and calls each callback from a promise, as a microtask.")
	ruleBunFirstTicks = model.NewRule("bun.first-ticks",
		"The first time a program uses nextTick, Bun runs its ticks as soon as the current microtask or module ends.")
	ruleBunSocket = model.NewRule("bun.socket",
		"Bun looks at its sockets late in the turn, after the immediates and before the timers.")
	ruleBunLastSleep = model.NewRule("bun.last-sleep",
		"After an uncaught error Bun still finishes its turn, so a timer that is nearly due runs too.")
	ruleBunMessage = model.NewRule("bun.message",
		"Bun delivers messages at the start of a turn, and goes on until none is left.")
	bunImmediates = immediatePolicy{
		drainsEach: true, next: drainEachImmediate.next, after: drainEachImmediate.after,
		first: model.NewRule("bun.immediates-first", "Bun's turn runs I/O, then immediates, and timers only last."),
	}
	bunTimers = timerPolicy{
		byDeadline: true, overIsUnreferenced: true, neverRests: true,
		rule: model.NewRule("bun.by-deadline", "Bun keeps all timers in one heap and runs them strictly by deadline."),
	}
)

// Bun runs Node's APIs on JavaScriptCore and a loop of its own.
func Bun() loop.Runtime {
	runtime := new(bun).flavor().runtime()
	runtime.Main = func(l *loop.Loop) model.End { return new(bun).flavor().play(l) }
	return runtime
}

// bun is what one run of Bun keeps that no other runtime does.
type bun struct {
	ticksKnown bool              // it has found the nextTick queue
	mainError  *engine.Exception // what the main file threw, until the queues are empty
}

func (b *bun) flavor() *flavor {
	return &flavor{
		Runtime: model.Runtime{
			Name: "bun", Title: "Bun 1.3", Version: "1.3.11", Queues: vendorQueues,
			Phases:  []model.Phase{model.PhasePoll, model.PhaseCheck, model.PhaseIdle, model.PhaseTimers},
			Summary: "Each turn runs I/O, then immediates, then timers, strictly by deadline.",
		},
		major: 24, nodeVersion: "24.3.0",
		quirks:    source.JavaScriptCoreQuirks,
		costs:     costs{firstPrintRange: loop.Range{Late: 1}, firstTick: 3 * time.Millisecond, threadStart: vendorThreadStart},
		fixedPool: true,
		facts: []string{
			"wholeFileJobs", "plainOnce", "usesStatx", "socketsSkipPhases",
			"listensByTimer", "noHalfClose", "nativeConsole", "pausesWhenDestroyed", "bodyAtHand",
		},
		directResults:    []string{"zlib.", "crypto.random", "crypto.scrypt"},
		setUp:            b.setUp,
		start:            b.start,
		run:              (*host).runBun,
		drain:            b.drain,
		afterMicrotask:   b.runFirstTicks,
		unheardRejection: (*host).failLater,
		timers:           bunTimers,
		errors: errorPolicy{
			rejectionContext: losesContext,
			drainsAfterThrow: true, scriptThrew: b.keepMainError, moduleThrew: b.keepMainError,
			listenerThrew: (*host).dieAfterExitEvent, crash: (*host).crashLater, unsettledModule: (*host).hangOnUnsettledModule,
		},
		ports: portPolicy{
			rule: ruleBunMessage, closesAtOnce: true, afterEach: drainAfterMessage, closed: func(*host, *loop.Task) {},
		},
	}
}

// tickUsers are the parts of Bun's library that make its nextTick queue as they load. Importing fs
// or process does too, since that reads the members that are streams.
var tickUsers = []string{
	"assert", "crypto", "http", "https", "net", "stdio", "stream", "stream/promises", "worker_threads", "zlib",
}

func (b *bun) setUp(h *host) {
	h.loadAsBun()
	h.addVendorGlobals("Bun")
	h.wordAborts("The operation was aborted.", "The operation timed out.")
	b.ticksKnown = h.mainIsModule() && slices.ContainsFunc(h.Input.Program.Uses().Modules, func(name string) bool {
		name = strings.TrimPrefix(name, "node:")
		return name == "fs" || name == "process" || slices.Contains(tickUsers, name)
	})
	h.Modules.Fallback(func(name string) (engine.Value, bool) {
		h.ticked = h.ticked || slices.Contains(tickUsers, name)
		return engine.Undefined, false
	})
}

func (h *host) mainIsModule() bool {
	unit, err := h.Input.Program.Main(h.Dialect)
	return err == nil && unit.Format == source.Module
}

// start runs any main file as a microtask.
func (b *bun) start(h *host) {
	h.runMain(func(h *host) {
		b.runFirstTicks(h)
		microtasksFirstInModule(h)
	})
	b.ticksKnown = b.ticksKnown || h.ticked
	h.drain(afterScript)
	h.chargeVendorStart(time.Millisecond, loop.Range{Early: 1, Late: 2})
}

// runFirstTicks is how Bun comes to know of the nextTick queue, which is made on first use: it
// looks after each microtask, until it has found it.
func (b *bun) runFirstTicks(h *host) {
	if h.ticked && !b.ticksKnown {
		b.ticksKnown = true
		h.runTicks(ruleBunFirstTicks)
	}
}

// runBun is Bun's loop.
func (h *host) runBun() {
	h.bunTasks()
	for goesOn := h.alive(); goesOn; {
		if h.httpBeatsImmediates() {
			h.bunSockets()
		}
		h.checkPhase(bunImmediates)
		h.closePhase()
		if h.process.failed {
			h.sleepAfterFailure()
		} else if len(h.rejections.unheard) == 0 {
			h.sleep(model.PhaseIdle, ruleIdlePhase)
		}
		h.bunSockets()
		h.timersPhase()
		failed := h.process.failed
		h.bunTasks()
		goesOn = h.alive() || h.process.failed && !failed // a turn that has begun is finished
	}
}

func (h *host) bunSockets() {
	if sockets := h.io.takeReady(); len(sockets) > 0 {
		for _, t := range h.collect(sockets) {
			h.callAndDrain(t, ruleBunSocket)
		}
	}
}

// httpBeatsImmediates decides a race with Bun's HTTP client, which has a thread of its own.
func (h *host) httpBeatsImmediates() bool {
	return h.immediates.referenced > 0 && len(h.io.ready) > 0 && h.Loaded("http") &&
		h.Choose(2, func(int) string { return h.io.ready[0].String() + " came ahead of the immediates" }) == 1
}

// sleepAfterFailure is the sleep of a turn in which the process has failed. One more timer runs, unless
// the timer of Bun's garbage collector ends the sleep first.
func (h *host) sleepAfterFailure() {
	const collectorPeriod = 16
	expiry, timed := h.nextTimerExpiry()
	if !timed || h.timers.referenced == 0 || h.immediates.referenced > 0 || h.io.hasCallbacks() || h.pool.jobs.Len() > 0 {
		return
	}
	spread := loop.Range{Early: collectorPeriod}
	wake := h.Expect(h.Now().Add(collectorPeriod*time.Millisecond), spread, func() string { return "Bun's own wake-up" })
	if h.Before(h.Now(), expiry) && h.Before(expiry, wake) {
		h.EnterPhase(model.PhaseIdle, ruleIdlePhase)
		h.Sleep(expiry.Add(timerLateness), ruleBunLastSleep)
	}
}

// bunTasks runs the pool's results and messages until none is ready. Only then are rejections looked at.
func (h *host) bunTasks() {
	h.turn()
	for callbacks := -1; callbacks < h.Callbacks() && !h.process.failed; {
		callbacks = h.Callbacks()
		for _, t := range h.collect(h.finishedJobs(math.MaxInt)) {
			if !h.runIfDirect(t) {
				h.queueAsReaction(t)
				h.runMicrotasks(ruleBunResult)
				h.drain(afterMicrotasks)
			}
		}
		h.deliverMessages()
		h.firstTurn = h.firstTurn && callbacks == h.Callbacks()
	}
	for h.reportRejections() {
		h.reportHandledLate()
		h.drain(afterCallback)
	}
}

func (b *bun) keepMainError(_ *host, err engine.Value) {
	b.mainError = &engine.Exception{Value: err.Keep()}
}

// drain empties both queues, and only then looks at whether the main file has failed.
func (b *bun) drain(h *host, rules drainRules) {
	h.emptyQueues(rules)
	if failed := b.mainError; failed != nil {
		b.mainError = nil
		h.uncaught(failed.Value, "unhandledRejection")
		if h.process.failed {
			h.Halt(h.exitIdle())
		}
		h.emptyQueues(afterCallback)
	}
}

// failLater reports an error and lets the turn finish.
func (h *host) failLater(err engine.Value) {
	h.printUncaught(err)
	h.Spend(time.Millisecond)
	h.process.failed = true
}

func (h *host) crashLater(err engine.Value) {
	h.process.setExitCode(exitUncaught)
	h.failLater(err)
}

func (h *host) dieAfterExitEvent(err engine.Value) {
	h.process.setExitCode(exitHandlerFailed)
	h.emitExit()
	h.dieInListener(err)
}

func (h *host) hangOnUnsettledModule() {
	h.WaitForever(&loop.Task{Label: model.Label{Name: "a top-level await"}}, "can never finish, and Bun does not notice")
}
