package node

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/names"
	"github.com/evtui/evtui/scheduler/source"
)

var (
	ruleBunResult     = model.NewRule("bun.io-is-a-promise")
	ruleBunFirstTicks = model.NewRule("bun.first-ticks")
	ruleBunSocket     = model.NewRule("bun.socket")
	ruleBunLastSleep  = model.NewRule("bun.last-sleep")
	ruleBunMessage    = model.NewRule("bun.message")
	bunImmediates     = immediatePolicy{
		drainsEach: true, next: drainEachImmediate.next, after: drainEachImmediate.after,
		first: model.NewRule("bun.immediates-first"),
	}
	bunDialect = source.Dialect{
		Default: source.Module, Bundles: true, Settings: source.TSConfig, Condition: "bun", Quirks: source.JavaScriptCoreQuirks,
	}
	bunTimers = timerPolicy{
		byDeadline: true, overIsUnreferenced: true, noAlarm: true,
		rule: model.NewRule("bun.by-deadline"),
	}
)

// Bun runs Node's APIs on JavaScriptCore and a loop of its own.
func Bun() loop.Runtime {
	lib := node24Library()
	lib.wholeFileJobs, lib.usesStatx, lib.noTickForClose = true, true, true
	lib.socketsSkipPhases, lib.listensByTimer, lib.noHalfClose = true, true, true
	lib.plainOnce, lib.nativeConsole, lib.pausesWhenDestroyed = true, true, true
	lib.streamsAwaitHandle, lib.forgetsClosingDescriptor, lib.webPorts, lib.portsEmitAfterImport = true, true, true, true
	lib.nativeHTTP, lib.lateSignals, lib.mergesFileEvents, lib.unmeasuredLoop = true, true, true, true
	lib.stdinByPromises, lib.stdinEndsWithData = true, true
	lib.storesTakeNoOptions, lib.boundHasNoLength = true, true
	lib.endsWhenDestroyed, lib.acceptedCloseByTick, lib.callsBackAgain = true, true, "dns.lookup"
	return profile{
		Runtime: model.Runtime{
			Name: "bun", Title: "Bun 1.3", Version: "1.3.11", Queues: vendorQueues,
			Phases: []model.Phase{model.PhasePoll, model.PhaseCheck, model.PhaseIdle, model.PhaseTimers},
		},
		nodeVersion:    "24.3.0",
		names:          realNames{table: names.Bun, ownClasses: true},
		dialect:        bunDialect,
		imports:        loop.ImportTiming{Fail: 2, Load: 9},
		costs:          &bunCosts,
		timers:         bunTimers,
		immediates:     bunImmediates,
		pool:           poolPolicy{fixedSize: true, directResults: []string{"zlib.", "crypto.random", "crypto.scrypt"}},
		ports:          portPolicy{rule: ruleBunMessage, closesAtOnce: true, closing: never, context: nowhere},
		errors:         errorPolicy{drainsAfterThrow: true, rejectionContext: losesContext, microtaskContext: losesContext},
		fetchedBody:    bodyAtHand,
		preparesStacks: true,
		library:        lib,
		manners: common.Manners{
			Streams: &bunStreams,

			CodesErrors: true, CodesRecursion: true, IgnoresStopOutsideTrees: true,
			ChecksPairType: true, LooseBodies: true, CloneThrowsTypeErrors: true,
			UncodedSubjects: []string{"options.signal", "signals", "event.this", "pair.length"},
			AbortMessage:    "The operation was aborted.", TimeoutMessage: "The operation timed out.",
			UsedBodyMessage: "Body already used",
		},
	}.runtime(playBun)
}

// bun is one run of Bun.
type bun struct {
	*host
	ticksKnown bool              // it has found the nextTick queue
	mainError  *engine.Exception // what the main file threw, until the queues are empty
}

// playBun runs any main file as a microtask.
func playBun(h *host) model.End {
	b := &bun{host: h}
	b.setUp()
	b.main.run(func() {
		b.runFirstTicks()
		b.main.microtasksFirst()
	})
	b.ticksKnown = b.ticksKnown || b.warmUp.ticked
	b.ticks.drain(b.main.after)
	b.warmUp.chargeLoopStart()
	return b.live(b.run)
}

// run is Bun's loop.
func (b *bun) run() {
	b.runTasks()
	for goesOn := b.backlog.alive(); goesOn; {
		if b.httpBeatsImmediates() {
			b.runSockets()
		}
		b.immediates.checkPhase()
		b.io.closePhase()
		b.sleep()
		b.runSockets()
		b.timersPhase.run()
		failed := b.process.failed
		b.runTasks()
		goesOn = b.backlog.alive() || b.process.failed && !failed // a turn that has begun is finished
	}
	if b.main.awaits {
		b.WaitForever(&loop.Task{Label: model.Label{Name: "a top-level await"}}, model.NewFact("forever.bun-await"))
	}
}

// tickUsers are the parts of Bun's library that make its nextTick queue as they load. Importing fs
// or process does too, since that reads the members that are streams.
var tickUsers = []string{
	"assert", "crypto", "http", "https", "net", "stdio", "stream", "stream/promises", "worker_threads", "zlib",
}

func (b *bun) setUp() {
	b.Scripts.Dialect.Production = slices.Contains(b.Input.Env, "NODE_ENV=production")
	b.setUpModules()
	b.addVendorGlobals("Bun")
	b.Globals.Add("prompt", func() engine.Value { return b.Library.Require("stdin").Get("prompt") })
	b.Globals.Add("console", func() engine.Value {
		console := b.builtins.module("console")
		console.DefineKey(b.VM.Symbol("asyncIterator"), b.VM.Function("lines", func(engine.Call) engine.Value {
			return b.Library.Require("stdin").Method("lines")
		}))
		return console
	})
	b.ticks.drainQueues, b.ticks.afterMicrotask = b.drain, b.runFirstTicks
	b.main.scriptThrew, b.main.moduleThrew = b.keepMainError, b.keepMainError
	b.errors.listenerThrew, b.errors.crash, b.rejections.onUnheard = b.dieAfterExitEvent, b.crashLater, b.failLater
	main, err := b.Input.Program.Main(b.Scripts.Dialect)
	b.ticksKnown = err == nil && main.Format == source.Module &&
		slices.ContainsFunc(b.Input.Program.Uses().Modules, func(name string) bool {
			name = strings.TrimPrefix(name, "node:")
			return name == "fs" || name == "process" || slices.Contains(tickUsers, name)
		})
	b.Modules.Fallback(func(name string) (engine.Value, bool) {
		b.warmUp.ticked = b.warmUp.ticked || slices.Contains(tickUsers, name)
		return engine.Undefined, false
	})
}

func (b *bun) sleep() {
	if b.process.failed {
		b.sleepAfterFailure()
	} else if len(b.rejections.unheard) == 0 && !b.wakesForLateHandler() {
		b.poll.sleep(model.PhaseIdle, ruleIdlePhase)
	}
}

// wakesForLateHandler decides whether Bun's own timers end its sleep, so that a late handler is reported first.
func (b *bun) wakesForLateHandler() bool {
	return b.rejections.late.Len() > 0 && b.backlog.alive() && !b.backlog.hasReadyWork() &&
		!b.Chooser.Toss(func() model.Fact { return model.NewFact("cause.bun-slept-on") })
}

func (b *bun) runSockets() {
	if sockets := b.io.takeReady(); len(sockets) > 0 {
		for _, t := range b.poll.collect(sockets) {
			b.ticks.callAndDrain(t, ruleBunSocket)
		}
	}
}

// httpBeatsImmediates decides a race with Bun's HTTP client, which has a thread of its own.
func (b *bun) httpBeatsImmediates() bool {
	return b.immediates.referenced > 0 && len(b.io.ready) > 0 && b.Library.Loaded("http") &&
		b.Chooser.Choose(2, func(int) model.Fact { return model.NewFact("cause.ahead-of-immediates", b.io.ready[0].Placed()) }) == 1
}

// sleepAfterFailure is the sleep of a turn in which the process has failed. One more timer runs, unless
// the timer of Bun's garbage collector ends the sleep first.
func (b *bun) sleepAfterFailure() {
	const collectorPeriod = 16
	expiry, timed := b.timers.nextExpiry()
	if !timed || b.timers.referenced == 0 || b.immediates.referenced > 0 || b.io.hasCallbacks() || b.pool.jobs.Len() > 0 {
		return
	}
	spread := loop.Range{Early: collectorPeriod}
	wake := b.Clock.Expect(b.Clock.Now().Add(collectorPeriod*time.Millisecond), spread, func() model.Fact { return model.NewFact("cause.bun-wake-up") })
	if b.Clock.Before(b.Clock.Now(), expiry) && b.Clock.Before(expiry, wake) {
		b.EnterPhase(model.PhaseIdle, ruleIdlePhase)
		b.Sleep(expiry.Add(timerLateness), ruleBunLastSleep)
	}
}

// runTasks runs the pool's results and messages until none is ready. Only then are rejections looked at.
func (b *bun) runTasks() {
	b.phases.turn()
	for callbacks := -1; callbacks < b.Limiter.Callbacks() && !b.process.failed; {
		callbacks = b.Limiter.Callbacks()
		for _, t := range b.poll.collect(b.pool.finishedJobs(math.MaxInt)) {
			if !b.runIfDirect(t) {
				b.ticks.queueAsReaction(t)
				b.ticks.runMicrotasks(ruleBunResult)
				b.ticks.drain(afterMicrotasks)
			}
		}
		b.ports.deliver()
		b.phases.firstTurn = b.phases.firstTurn && callbacks == b.Limiter.Callbacks()
	}
	for b.rejections.report() {
		b.rejections.reportHandledLate()
		b.ticks.drain(afterReport)
	}
}

// runFirstTicks is how Bun comes to know of the nextTick queue, which is made on first use: it
// looks after each microtask, until it has found it.
func (b *bun) runFirstTicks() {
	if b.warmUp.ticked && !b.ticksKnown {
		b.ticksKnown = true
		b.ticks.run(ruleBunFirstTicks)
	}
}

func (b *bun) keepMainError(err engine.Value) {
	b.mainError = &engine.Exception{Value: err.Keep()}
}

// drain empties both queues, and only then looks at whether the main file has failed.
func (b *bun) drain(rules drainRules) {
	b.ticks.emptyQueues(rules)
	if failed := b.mainError; failed != nil {
		b.mainError = nil
		b.errors.uncaught(failed.Value, "unhandledRejection")
		if b.process.failed {
			b.Halt(b.shutdown.exitIdle())
		}
		b.ticks.emptyQueues(afterThrow)
	}
}

// failLater reports an error and lets the turn finish.
func (b *bun) failLater(err engine.Value) {
	b.errors.printUncaught(err)
	b.Clock.Spend(time.Millisecond)
	b.process.failed = true
}

func (b *bun) crashLater(err engine.Value) {
	b.process.setExitCode(exitUncaught)
	b.failLater(err)
}

func (b *bun) dieAfterExitEvent(err engine.Value) {
	b.process.setExitCode(exitHandlerFailed)
	b.shutdown.emitExit()
	b.errors.dieInListener(err)
}
