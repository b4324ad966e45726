package node

import (
	"slices"
	"strconv"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
)

// process is the state behind the process object. What ordering does not depend on is in
// js/process/, and is loaded only if the program asks for it.
type process struct {
	object   engine.Value
	link     engine.Value // its prototype, which finds its members
	emitter  bool         // it has been given EventEmitter's methods, so it may have listeners
	exiting  bool
	failed   bool         // an error will end the process once the turn is over
	pipes    [3]bool      // by descriptor: whether that standard stream has been opened
	exitCode engine.Value // a number, or undefined
	catcher  engine.Value // a function that is offered uncaught errors first, and says whether it took one
}

func (p *process) setExitCode(code int) { p.exitCode = engine.Int(code) }

func (p *process) exitCodeOr(unset int) int {
	if p.exitCode.IsUndefined() {
		return unset
	}
	return p.exitCode.Int()
}

var emitterFields = []string{"constructor", "_events", "_eventsCount", "_maxListeners"}

func (h *host) installProcess() {
	h.Globals.Add("process", func() engine.Value { return h.Require("process") })
	h.Globals.Add("performance", func() engine.Value { return h.Require("perf_hooks").Get("performance") })
	h.Modules.Add("process", h.newProcess)
	h.Host.Func("now", func(engine.Call) engine.Value { return engine.Number(h.Observe().Seconds() * 1000) })
	h.Host.Action("listenerAdded", func(c engine.Call) {
		h.NoteListener(h.SpanOfFunction(c.Arg(0)))
	})
	h.Host.Action("printWarning", func(c engine.Call) {
		h.Write(model.Stderr, c.Arg(0).String())
	})
	h.Host.Action("catchUncaught", func(c engine.Call) {
		h.process.catcher = c.Arg(0).Keep()
	})
	h.Host.Action("emitterLoaded", func(engine.Call) { h.makeProcessAnEmitter() })
	h.Host.Action("openPipe", func(c engine.Call) { h.process.pipes[c.Arg(0).Int()] = true })
	h.Modules.Add("console", func() engine.Value { return h.shared.NewDivertedConsole(h.divertConsole) })
	h.Host.Func("dressError", func(c engine.Call) engine.Value { return h.Require("errors").Method("showCode", c.Arg(0)) })
	h.Host.Func("activeResources", h.activeResources)
	h.Host.Add("processFacts", func() engine.Value {
		facts, project := h.VM.Object(), h.Input.Program.Project()
		facts.Define("version", h.VM.String(h.flavor.nodeVersion))
		facts.Define("main", h.VM.String(project.Main))
		facts.Define("cwd", h.VM.String(project.Cwd))
		return facts
	})
}

// divertConsole gives the console's text to process.stdout or stderr, once the program could have changed them.
func (h *host) divertConsole(stream model.Stream, text string, groups int) bool {
	fd := 1
	if stream == model.Stderr {
		fd = 2
	}
	h.process.pipes[fd] = true
	return h.Loaded("stdio") &&
		h.Require("stdio").Method("divert", engine.Int(fd), h.VM.String(text), engine.Int(groups)).Bool()
}

// activeResources is process.getActiveResourcesInfo, for the output pipes, timers and immediates.
func (h *host) activeResources(engine.Call) engine.Value {
	if h.pool.jobs.Len() > 0 || h.io.busy() {
		h.NotModelled("process.getActiveResourcesInfo while I/O is open")
	}
	timers := h.timers.referenced
	if t := h.timers.running; t != nil && t.referenced && !t.cleared && t.list == nil {
		timers++
	}
	var pipes []engine.Value
	for _, opened := range h.process.pipes {
		if opened && !slices.Contains(h.flavor.facts, "nativeConsole") {
			pipes = append(pipes, h.VM.String("PipeWrap"))
		}
	}
	return h.VM.Array(slices.Concat(pipes,
		slices.Repeat([]engine.Value{h.VM.String("Timeout")}, timers),
		slices.Repeat([]engine.Value{h.VM.String("Immediate")}, h.immediates.referenced))...)
}

func (h *host) newProcess() engine.Value {
	object := h.VM.Object().Keep()
	h.process.object = object
	object.Define("nextTick", h.VM.Function("nextTick", h.nextTick))
	object.Define("exit", h.VM.Function("exit", h.exit))
	object.DefineAccessor("exitCode", func(engine.Call) engine.Value { return h.process.exitCode }, h.assignExitCode)
	object.DefineAccessor("_exiting", func(engine.Call) engine.Value { return engine.Bool(h.process.exiting) }, nil)
	object.DefineKey(h.VM.Symbol("toStringTag"), h.VM.String("process"))

	h.process.link = object.Resolve(func(name string) (engine.Value, bool) {
		if slices.Contains(emitterMethods, name) {
			h.makeProcessAnEmitter()
			return engine.Undefined, false
		}
		if slices.Contains(emitterFields, name) {
			return engine.Undefined, false
		}
		member := h.Require("process/members").Method("member", h.VM.String(name))
		return member, !member.IsUndefined()
	}).Keep()
	if h.Loaded("events") {
		h.makeProcessAnEmitter()
	}
	return object
}

// assignExitCode takes an integer, a string that spells one, or nothing.
func (h *host) assignExitCode(c engine.Call) engine.Value {
	code := c.Arg(0)
	if code.IsString() {
		if n, err := strconv.Atoi(code.String()); err == nil {
			code = engine.Int(n)
		}
	}
	if code.IsNullish() {
		h.process.exitCode = engine.Undefined
	} else {
		h.process.setExitCode(h.Require("errors").Method("checkInteger", code, h.VM.String("code")).Int())
	}
	return engine.Undefined
}

// warn is process.emitWarning.
func (h *host) warn(message, kind string) {
	h.Require("process/errors").Method("emitWarning", h.VM.String(message), h.VM.String(kind))
}
