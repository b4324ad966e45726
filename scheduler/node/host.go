// Package node models the server runtimes: Node, and Deno and Bun, which offer Node's APIs on loops
// of their own.
//
// Each runtime is one file that fills in a flavor and writes its loop from the phases in
// timers_phase.go, immediates.go and poll.go. The other files each hold one group of APIs.
package node

import (
	"embed"
	"slices"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/source"
)

//go:embed js
var library embed.FS

// flavor is what sets one server runtime apart.
type flavor struct {
	model.Runtime
	// major is the Node release whose library the runtime has.
	major       int
	nodeVersion string // what process.version gives
	quirks      source.Quirks
	costs       costs
	// fixedPool is set if UV_THREADPOOL_SIZE means nothing to the runtime.
	fixedPool bool
	// directResults has the prefixes of the APIs whose callbacks are tasks, where others are microtasks.
	directResults []string
	// splitsFileJobs is set if reading or writing a whole file often takes a second trip.
	splitsFileJobs bool
	// facts lists the flags of js/version.js that are true whatever major says.
	facts []string

	// setUp adds and removes APIs once the common ones are in place. It may be nil.
	setUp func(*host)
	// start runs the main file and the ticks and microtasks after it.
	start func(*host)
	// run turns the loop until nothing keeps it alive.
	run func(*host)
	// drain runs the ticks and microtasks that are owed after a callback.
	drain func(*host, drainRules)
	// afterMicrotask is called after each microtask. It may be nil.
	afterMicrotask func(*host)
	// unheardRejection deals with a rejection that no listener took.
	unheardRejection func(h *host, reason engine.Value)

	timers timerPolicy
	errors errorPolicy
	ports  portPolicy
}

// costs are the measured costs of work that decide the usual order.
type costs struct {
	firstPrint      time.Duration
	firstPrintRange loop.Range
	firstTick       time.Duration
	// threadStart is how long the first job waits for the pool's threads, if the main thread does not.
	threadStart time.Duration
	first       [firstUses]time.Duration
}

const (
	printCost = 15 * time.Microsecond
	turnCost  = 5 * time.Microsecond
)

// host is one run of a server runtime.
type host struct {
	*loop.Loop
	flavor *flavor
	shared *common.Shared

	ticks        loop.FIFO[*loop.Task]
	rejections   rejections
	timers       timers
	immediates   immediates
	io           ioState
	pool         pool
	ports        ports
	process      process
	builtins     builtins
	commonJS     commonJS
	globalEvents globalEvents
	warmUp       warmUp
	// mainAwaits is set while the main module has a top-level await to finish.
	mainAwaits bool
	firstTurn  bool
	printed    bool
	ticked     bool // the nextTick queue has been used
}

func (f *flavor) runtime() loop.Runtime {
	return loop.Runtime{Runtime: f.Runtime, Has: f.has, Main: f.play}
}

// play runs a program on a new host.
func (f *flavor) play(l *loop.Loop) model.End {
	h := &host{Loop: l, flavor: f}
	h.install()
	return h.live()
}

func (h *host) install() {
	h.Dialect = source.Dialect{Default: source.CommonJS, Quirks: h.flavor.quirks}
	h.AddLibrary(library)
	h.installBuiltins()
	h.installModules()
	h.installAtomicWait()
	h.OnPrint, h.shared.OnFormat = h.chargePrint, h.chargeFormat
	h.OnRejection = h.trackRejection
	h.Globals.Add("global", h.VM.Global)
	h.Host.Add("major", func() engine.Value { return engine.Int(h.flavor.major) })
	h.Host.Add("facts", func() engine.Value {
		facts := h.VM.Object()
		for _, name := range h.flavor.facts {
			facts.Define(name, engine.Bool(true))
		}
		return facts
	})
	h.installProcess()
	h.installTicks()
	h.installTimers()
	h.installPorts()
	h.installAsyncStorage()
	if h.flavor.setUp != nil {
		h.flavor.setUp(h)
	}
}

// live is the life of the process.
func (h *host) live() model.End {
	h.flavor.start(h)
	for again := true; again; {
		h.flavor.run(h)
		if h.mainAwaits && h.flavor.errors.unsettledModule != nil {
			h.flavor.errors.unsettledModule(h)
		}
		again = h.beforeExit() || h.alive()
	}
	return h.exitIdle()
}

// alive reports whether anything keeps the loop turning. Promises do not, and once the process has
// failed, only immediates do.
func (h *host) alive() bool {
	return h.immediates.referenced > 0 ||
		!h.process.failed && (h.timers.referenced > 0 || h.pool.jobs.Len() > 0 || h.io.busy())
}

// turn begins a turn of the loop.
func (h *host) turn() {
	h.firstTurn = h.NextTurn() == 1
	h.Spend(turnCost)
}

// enter begins a phase and reports whether it has work. After the first turn, an empty phase takes
// no step.
func (h *host) enter(phase model.Phase, rule model.Rule, hasWork bool) bool {
	if hasWork || h.firstTurn && slices.Contains(h.Runtime.Phases, phase) {
		h.EnterPhase(phase, rule)
	} else {
		h.SetPhase(phase)
	}
	return hasWork
}

// call runs a callback and reports whether it returned. What it throws is an uncaught exception.
func (h *host) call(t *loop.Task, rule model.Rule) bool { return h.try(t, rule, (*host).raise) }

// try is call with another way of dealing with what the callback throws.
func (h *host) try(t *loop.Task, rule model.Rule, threw func(*host, engine.Value)) (returned bool) {
	h.VM.Scope(func() {
		thrown := h.Run(t, rule)
		if returned = thrown == nil; !returned {
			threw(h, thrown.Value)
		}
	})
	return returned
}

// callOwingDrain runs a callback, and reports whether a drain is owed after it.
func (h *host) callOwingDrain(t *loop.Task, rule model.Rule) bool {
	return h.call(t, rule) || h.flavor.errors.drainsAfterThrow
}

// callAndDrain runs a callback as the runtime runs one for I/O.
func (h *host) callAndDrain(t *loop.Task, rule model.Rule) {
	if h.callOwingDrain(t, rule) {
		h.drain(afterCallback)
	}
}

func (h *host) drain(rules drainRules) {
	h.flavor.drain(h, rules)
	if h.printed || h.ticked {
		h.use(firstDrain)
	}
}

// wholeCost rounds a cost so that it ends on a whole millisecond. A large cost varies too much for
// its fraction to mean anything, and the usual run is one where small costs do not tip the clock over.
func (h *host) wholeCost(cost time.Duration) time.Duration {
	now := h.Now().At
	return max(0, (now+cost).Round(time.Millisecond)-now)
}

// chargeLoopStart spends what lies between the script and the first look at the timers, and so
// decides the usual order of setTimeout and setImmediate.
func (h *host) chargeLoopStart() {
	h.use(firstTurn)
	h.payForWarmUp("the start of the loop")
}

// chargePrint spends the cost of a write. The first also sets up the stream.
func (h *host) chargePrint(model.Stream) {
	if h.printed {
		h.Spend(printCost)
		return
	}
	h.printed, h.warmUp.elapsed = true, 0
	c := h.flavor.costs
	h.Blame(c.firstPrint, "clock.first-print")
	h.SpendAbout(h.wholeCost(c.firstPrint), c.firstPrintRange, "the first console output")
}

// requireFunction throws Node's error unless an argument is a function.
func (h *host) requireFunction(v engine.Value, name string) engine.Value {
	if !v.IsFunction() {
		h.Require("errors").Method("checkType", v, h.VM.String(name), h.VM.String("function"))
	}
	return v
}
