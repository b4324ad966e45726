// Package node models the server runtimes: Node, and Deno and Bun, which offer Node's APIs on loops
// of their own.
//
// Each runtime is one file with its profile and its loop. The other files each hold one part of a
// runtime, as a type that knows only the parts below it. This file puts the parts together.
package node

import (
	"embed"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/inspect"
	"github.com/evtui/evtui/scheduler/loop"
)

//go:embed js
var library embed.FS

// host is one run of a server runtime. Only a runtime's loop sees it whole.
type host struct {
	*loop.Thread
	profile *profile

	phases      phases
	timers      timers
	warmUp      warmUp
	process     process
	errors      uncaughtErrors
	rejections  rejections
	ticks       ticks
	timeouts    timeouts
	immediates  immediates
	pool        pool
	io          ioQueues
	ports       ports
	backlog     backlog
	timersPhase timersPhase
	poll        poll
	trips       trips
	files       files
	sockets     sockets
	fetcher     fetcher
	natives     natives
	builtins    builtins
	commonJS    commonJS
	main        mainFile
	shutdown    shutdown
}

// newHost connects the parts, lowest first. Where one calls upwards it does as Node does, until a runtime says otherwise.
func newHost(l *loop.Thread, p *profile) *host {
	h := &host{Thread: l, profile: p, phases: phases{Thread: l}, natives: natives{l}}
	h.timers = timers{Thread: l, policy: p.timers}
	h.warmUp = warmUp{Thread: l, costs: p.costs, timers: &h.timers}
	h.process = process{Thread: l, nativeConsole: p.library.nativeConsole}
	h.errors = uncaughtErrors{
		Thread: l, policy: p.errors, process: &h.process, shared: common.Install(l, &p.manners),
		crash: h.errors.crashAfterExitEvent, listenerThrew: h.errors.dieInListener, recovered: h.immediates.addEmpty,
	}
	h.rejections = rejections{Thread: l, errors: &h.errors, process: &h.process, onUnheard: h.rejections.raiseAsUncaught}
	h.ticks = ticks{
		Thread: l, errors: &h.errors, rejections: &h.rejections, process: &h.process, warmUp: &h.warmUp,
		drainQueues: h.ticks.drainTicksFirst,
	}
	h.timeouts = timeouts{Thread: l, timers: &h.timers, process: &h.process, warmUp: &h.warmUp}
	h.immediates = immediates{
		Thread: l, policy: p.immediates, phases: &h.phases, ticks: &h.ticks, errors: &h.errors, warmUp: &h.warmUp,
	}
	h.pool = pool{Thread: l, policy: p.pool, warmUp: &h.warmUp}
	h.io = ioQueues{Thread: l, phases: &h.phases, ticks: &h.ticks}
	h.ports = ports{Thread: l, policy: p.ports, io: &h.io, ticks: &h.ticks, errors: &h.errors}
	h.backlog = backlog{l, &h.process, &h.timers, &h.immediates, &h.pool, &h.io, &h.ports}
	h.timersPhase = timersPhase{l, &h.timers, &h.timeouts, &h.backlog, &h.phases, &h.ticks, &h.errors, &h.warmUp}
	h.poll = poll{
		Thread: l, backlog: &h.backlog, timers: &h.timers, timersPhase: &h.timersPhase, pool: &h.pool, io: &h.io,
		ports: &h.ports, phases: &h.phases, ticks: &h.ticks, warmUp: &h.warmUp,
	}
	h.trips = trips{Thread: l, pool: &h.pool, direct: map[*loop.Task]bool{}}
	h.files = files{loop: l, trips: &h.trips}
	h.sockets = sockets{Thread: l, io: &h.io, pool: &h.pool}
	h.fetcher = fetcher{l, p.fetchedBody, &h.pool, &h.ticks}
	h.builtins = builtins{Thread: l, names: &p.names, consoles: consoles{l, h.errors.shared}}
	h.commonJS = commonJS{Thread: l, builtins: &h.builtins}
	h.main = mainFile{
		Thread: l, commonJS: &h.commonJS, errors: &h.errors, ticks: &h.ticks,
		scriptThrew: h.errors.raise, moduleThrew: h.main.raiseThroughLoader,
	}
	h.shutdown = shutdown{l, &h.process, &h.errors, &h.ticks, &h.main, func() bool { return false }, func() {}}
	l.Holder = h
	h.install()
	return h
}

// install offers the parts to the program and to the library's files.
func (h *host) install() {
	p, shared := h.profile, h.errors.shared
	h.Scripts.Dialect = p.dialect
	h.Library.Add(library)
	h.MatchNames(p.names.table).OnMatch = p.names.dropForeign
	shared.Lacks = func(name string) bool { return !p.names.table.Has(name) }
	shared.Warn = func(message string) { h.process.warn(message, "Warning") }
	h.OnPrint, shared.OnFormat, h.OnRejection = h.warmUp.chargePrint, h.warmUp.chargeFormat, h.rejections.track
	h.OnRefusal = refusals{h.Thread}.explain
	if p.preparesStacks {
		h.VM.AddDefaultPrepareStackTrace()
	}
	h.Globals.Add("global", h.VM.Global)
	h.Globals.Add("console", func() engine.Value { return h.builtins.module("console") })
	h.Globals.Add("Buffer", func() engine.Value { return h.builtins.module("buffer").Get("Buffer") })
	h.Globals.Fallback(h.builtins.global)
	h.Host.Add("runtimeName", func() engine.Value { return h.VM.String(strings.Fields(p.Title)[0]) })
	h.Modules.Add("process", func() engine.Value { return h.process.newObject(h.ticks.nextTick, h.shutdown.exit) })
	h.Modules.Add("version", func() engine.Value { return common.Flags(h.VM, p.library) })
	h.Host.Funcs(h.libraryFunction)
	h.Host.Funcs(h.builtins.function)
	h.fetcher.install()
	h.commonJS.install(p.imports, &h.files)
	h.natives.installAtomicWait()
	h.process.install(p.nodeVersion, shared)
	h.ticks.install()
	h.timeouts.install(&h.immediates)
	h.ports.install()
	h.Host.Add("threads", h.offerWorkers)
	h.natives.installAsyncStorage()
}

// libraryFunction finds what the modules' files call as host.NAME.
func (h *host) libraryFunction(name string) engine.Func {
	switch name {
	case "fileCall":
		return h.files.call
	case "digest":
		return h.natives.digest
	case "deriveKey":
		return h.natives.deriveKey
	case "crc32":
		return func(c engine.Call) engine.Value {
			return engine.Number(float64(crc32.Update(uint32(int64(c.Arg(1).Float())), crc32.IEEETable, c.Arg(0).Bytes())))
		}
	case "cipherAES":
		return func(c engine.Call) engine.Value { return cipherAES(h.VM, c) }
	case "compress":
		return h.natives.compress
	case "statementText":
		return h.natives.statementText
	case "activeResources":
		return h.backlog.activeResources
	case "compileWasm":
		return func(c engine.Call) engine.Value { return compileWasm(h.Thread, slices.Clone(c.Arg(0).Bytes())) }
	case "afterDrain":
		return h.io.afterDrain
	case "loopUsage":
		return h.phases.usage
	case "deliverSignal":
		return engine.Action(signals{h.Thread, &h.io}.deliver)
	case "dieOfSignal":
		return engine.Action(signals{h.Thread, &h.io}.die)
	case "poolJob":
		return engine.Action(h.trips.send)
	case "spend":
		return engine.Action(func(c engine.Call) { h.Clock.Spend(systemCallCost + milliseconds(c.Arg(0))) })
	case "writeOutput":
		return engine.Action(func(c engine.Call) {
			if c.Arg(1).IsString() {
				writeOutput(h.Thread, c.Arg(0).Int(), inspect.WellFormed(c.Arg(1).String()))
			} else {
				writeOutput(h.Thread, c.Arg(0).Int(), string(c.Arg(1).Bytes()))
			}
		})
	}
	return h.sockets.function(name)
}

// live runs a loop, again for as long as the listeners for its end give it more work, and then ends the process.
func (h *host) live(run func()) model.End {
	for again := true; again; {
		run()
		again = h.shutdown.beforeExit() || h.backlog.alive()
	}
	return h.shutdown.exitIdle()
}
