package node

import (
	"slices"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/names"
	"github.com/evtui/evtui/scheduler/source"
)

var (
	ruleDenoResult  = model.NewRule("deno.io-is-a-promise")
	ruleDenoMessage = model.NewRule("deno.message")
	ruleDenoThrow   = model.NewRule("deno.after-throw")
	denoImmediates  = immediatePolicy{
		drainsEach: true, drainsAfterThrow: true, next: drainEachImmediate.next, after: drainEachImmediate.after,
		first: model.NewRule("deno.immediates-first"),
	}
)

// Deno runs Node's APIs on Tokio.
func Deno() loop.Runtime {
	lib := node24Library()
	lib.wholeFileJobs, lib.opensAtOnce, lib.appendsInSteps, lib.noTickForClose = true, true, true, true
	lib.closesServerByTimer, lib.shutsDownAtOnce, lib.readsToEnd = true, true, true
	lib.randomBytesAtOnce, lib.nativeConsole, lib.pausesWhenDestroyed = true, true, true
	lib.streamsAwaitHandle, lib.webPorts, lib.plainAsyncResources, lib.runRestoresAllStores = true, true, true, true
	lib.mergesFileEvents, lib.unmeasuredLoop = true, true
	lib.stdinByPromises, lib.stdinStaysOpen = true, true
	lib.closesOnLastEnd, lib.callsBackAgain = true, "crypto.scrypt"
	return profile{
		Runtime: model.Runtime{
			Name: "deno", Title: "Deno 2.8", Version: "2.8.0", Queues: vendorQueues,
			Phases: []model.Phase{model.PhaseTimers, model.PhasePoll, model.PhaseCheck, model.PhaseClose, model.PhaseIdle},
		},
		nodeVersion: "24.2.0",
		names:       realNames{table: names.Deno, ownClasses: true, lacksParts: []string{"_http_client", "_http_incoming", "_stream_wrap"}},
		dialect:     source.Dialect{Default: source.Module, NeedsMark: true, NeedsPrefix: true, Settings: source.DenoConfig, Condition: "deno"},
		imports:     loop.ImportTiming{ReportsInTasks: true},
		costs:       &denoCosts,
		timers:      timerPolicy{resetsAlarm: true},
		immediates:  denoImmediates,
		pool:        poolPolicy{fixedSize: true, splitsFileJobs: true, directResults: []string{"zlib."}},
		ports:       portPolicy{rule: ruleDenoMessage, ticksWait: true, closing: asMicrotask, context: whereStarted},
		errors:      errorPolicy{drainsAfterThrow: true, uncaughtContext: losesContext},
		fetchedBody: bodyTakesTrip,
		library:     lib,
		manners: common.Manners{
			Streams: &denoStreams,

			CodesErrors: true, PlainHandlers: true, SignalRemovesInTurn: true, SharesIsTrusted: true,
			Uncloneable: []string{"Headers", "Request", "Response", "MessagePort"},
			LooseEvents: true, NullIsNoQuery: true, DetachesBeforeChecking: true,
			CodedSubjects: []string{"name", "callback", "pair.length", "target.this"},
			AbortMessage:  "The signal has been aborted", UsedBodyMessage: "Body already consumed",
		},
	}.runtime(playDeno)
}

// deno is one run of Deno.
type deno struct {
	*host
	events    globalEvents
	imports   []arrivedModule // for the next turn
	unasked   int             // turns since the loop last looked at its sockets
	askOffset int             // how many turns later than usual it next does
}

func playDeno(h *host) model.End {
	d := &deno{host: h, events: globalEvents{Thread: h.Thread, errors: &h.errors, process: &h.process, main: &h.main}}
	d.setUp()
	if !d.main.run(d.main.microtasksFirst) {
		d.ticks.runMicrotasks(ruleDenoThrow)
		d.main.after = drainRules{ruleDenoThrow, afterMicrotasks.microtask}
	}
	d.ticks.emptyQueues(d.main.after)
	d.events.tellOfLoad()
	d.ticks.drain(afterCallback)
	d.warmUp.chargeLoopStart()
	return d.live(d.run)
}

// run is Deno's loop. Tokio runs only between turns, and the script is a part of the first.
func (d *deno) run() {
	for known := 0; d.backlog.alive() || d.rejections.late.Len() > 0; known = d.pool.count {
		callbacks, ports := d.Limiter.Callbacks(), d.ports.takeReady()
		d.phases.turn()
		d.finishImports()
		if !d.phases.firstTurn {
			d.timersPhase.run()
		}
		d.finishIO(known)
		for _, p := range ports {
			d.ports.empty(p)
		}
		d.io.pendingPhase()
		d.drainIf(d.rejections.reportHandledLate(), afterReport)
		if d.immediates.referenced > 0 || d.Limiter.Callbacks() > callbacks {
			d.immediates.checkPhase()
		}
		d.io.closePhase()
		d.drainIf(d.events.tellOfLoad(), afterCallback)
		if d.rejections.late.Len() == 0 {
			d.poll.sleep(model.PhaseIdle, ruleIdlePhase)
		}
	}
	if d.main.awaits {
		d.Write(model.Stderr, "error: Top-level await promise never resolved\n")
		d.Halt(model.End{Reason: model.Crashed, Code: exitUncaught})
	}
}

func (d *deno) setUp() {
	d.addVendorGlobals("Deno")
	d.Host.Func("signalTimeout", func(c engine.Call) engine.Value { return d.timeouts.set("AbortSignal.timeout", c, false) })
	d.Globals.Func("prompt", func(engine.Call) engine.Value { return engine.Null() }) // as with no terminal
	d.events.install()
	symbols := d.VM.Global().Get("Symbol")
	symbols.DefineHidden("metadata", d.VM.Call(symbols, engine.Undefined, d.VM.String("metadata")))
	d.Imports.Importer.Timing.Fetch, d.Imports.Importer.Timing.FetchGraph = func(t *loop.Task) { d.readModule(t, 0) }, d.readModule
	d.ticks.drainQueues = d.drain
	d.main.scriptThrew, d.main.moduleThrew = d.raiseOrReject, d.failMainModule
	crash := func(err engine.Value) { d.errors.die(err, exitUncaught) } // with no exit event
	d.errors.listenerThrew, d.errors.crash = crash, d.events.offerError("error", crash)
	d.rejections.onUnheard = d.events.offerError("unhandledrejection", d.rejections.raiseAsUncaught)
	d.shutdown.beforeUnload = func() bool { return d.events.tell("beforeunload", engine.Undefined) }
	d.shutdown.unload = d.events.tellOfUnload
}

func (d *deno) drainIf(ran bool, rules drainRules) {
	if ran {
		d.ticks.drain(rules)
	}
}

// finishIO runs the results of the first `known` jobs and of the sockets, and then those of quick new jobs.
func (d *deno) finishIO(known int) {
	quick := d.takeQuickJobs(known)
	d.settleResults(d.poll.collect(slices.Concat(d.pool.finishedJobs(known), d.readySockets(), quick)))
	for quick := d.takeQuickJobs(known); len(quick) > 0; quick = d.takeQuickJobs(known) {
		d.settleResults(d.poll.collect(quick))
	}
}

// readySockets gives the socket events that this turn hears of. While immediates keep it busy, Tokio asks the
// kernel only once in 61 rounds of its own, which are not quite the loop's turns.
func (d *deno) readySockets() []*loop.Task {
	const busyTurns, spread = 61, 2
	if d.unasked++; d.immediates.referenced > 0 {
		if d.unasked == busyTurns-spread && len(d.io.ready) > 0 {
			offsets := [...]int{0, 1, -1, spread, -spread}
			d.askOffset = offsets[d.Chooser.Choose(len(offsets), func(option int) model.Fact {
				return model.NewFact("cause.deno-asks", model.Number(busyTurns+offsets[option]))
			})]
		}
		if d.unasked < busyTurns+d.askOffset {
			return nil
		}
	}
	d.unasked, d.askOffset = 0, 0
	return d.io.takeReady()
}

// settleResults runs a batch of finished I/O: the promises' reactions, and then the plain callbacks.
func (d *deno) settleResults(batch []*loop.Task) {
	for _, t := range batch {
		if !d.trips.direct[t] {
			d.ticks.queueAsReaction(t)
		}
	}
	d.ticks.runMicrotasks(ruleDenoResult)
	d.ticks.drain(afterMicrotasks)
	for _, t := range batch {
		d.runIfDirect(t)
	}
}

// takeQuickJobs gives those of this turn's own jobs that were done when Deno first asked.
func (d *deno) takeQuickJobs(known int) (tasks []*loop.Task) {
	const quick = 2 * time.Millisecond
	for _, job := range d.pool.unpolled {
		if job.number <= known || job.done.At > d.Clock.Now().At+quick {
			continue
		}
		if d.Chooser.Toss(func() model.Fact { return model.NewFact("cause.deno-quick-job", job.task.Placed()) }) {
			d.pool.jobs.Remove(job)
			d.Clock.Block(job.done)
			tasks = append(tasks, job.task)
		}
	}
	d.pool.unpolled = d.pool.unpolled[:0]
	return tasks
}

// drain is Node's drain, but leaves the rejections that were handled late for once a turn.
func (d *deno) drain(rules drainRules) {
	for d.ticks.emptyQueues(rules) {
		d.events.refuseUnmodelledListeners()
		if !d.rejections.reportUnhandled() {
			return
		}
		rules = afterReport
	}
}

// raiseOrReject offers a CommonJS main file's error to the listeners at once. With none, the module
// that wraps the file fails.
func (d *deno) raiseOrReject(err engine.Value) {
	if d.process.listens("uncaughtException") {
		d.errors.raise(err)
	} else {
		d.errors.reject(err)
	}
}

func (d *deno) failMainModule(err engine.Value) {
	if d.events.used {
		d.NotModelled(model.NewFact("unmodelled.events-after-failure"))
	}
	d.errors.reject(err)
}
