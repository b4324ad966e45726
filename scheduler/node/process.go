package node

import (
	"slices"
	"strconv"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

// process is the state behind the process object. What ordering does not depend on is in
// js/process/, and is loaded only if the program asks for it.
type process struct {
	*loop.Thread
	nativeConsole bool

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

func (p *process) install(version string, shared *common.Shared) {
	p.Globals.Add("process", func() engine.Value { return p.Library.Require("process") })
	p.Globals.Add("performance", func() engine.Value { return p.Library.Require("perf_hooks").Get("performance") })
	p.Host.Func("now", func(engine.Call) engine.Value { return engine.Number(p.Clock.Observe().Seconds() * 1000) })
	p.Host.Action("listenerAdded", func(c engine.Call) {
		p.Steps.NoteListener(p.Source.SpanOfFunction(c.Arg(0)))
	})
	p.Host.Func("noteUnheard", p.noteUnheard)
	p.Host.Action("printWarning", func(c engine.Call) {
		p.Write(model.Stderr, c.Arg(0).String())
	})
	p.Host.Action("catchUncaught", func(c engine.Call) {
		p.catcher = c.Arg(0).Keep()
	})
	p.Host.Action("emitterLoaded", func(engine.Call) { p.makeEmitter() })
	p.Host.Action("openPipe", func(c engine.Call) { p.pipes[c.Arg(0).Int()] = true })
	p.Modules.Add("console", func() engine.Value { return shared.NewDivertedConsole(p.divertConsole) })
	p.Host.Func("dressError", func(c engine.Call) engine.Value { return p.Library.Require("errors").Method("showCode", c.Arg(0)) })
	p.Host.Add("processFacts", func() engine.Value {
		facts, project := p.VM.Object(), p.Input.Program.Project()
		facts.Define("version", p.VM.String(version))
		facts.Define("main", p.VM.String(project.Main))
		facts.Define("cwd", p.VM.String(project.Cwd))
		facts.Define("args", p.VM.Strings(p.Input.Args))
		facts.Define("variables", p.VM.Strings(p.Input.Env))
		return facts
	})
}

// divertConsole gives the console's text to process.stdout or stderr, once the program could have changed them.
func (p *process) divertConsole(stream model.Stream, text string, groups int) bool {
	fd := 1
	if stream == model.Stderr {
		fd = 2
	}
	p.pipes[fd] = true
	return p.Library.Loaded("stdio") &&
		p.Library.Require("stdio").Method("divert", engine.Int(fd), p.VM.String(text), engine.Int(groups)).Bool()
}

func (p *process) newObject(nextTick, exit engine.Func) engine.Value {
	object := p.VM.Object().Keep()
	p.object = object
	object.Define("nextTick", p.VM.Function("nextTick", nextTick))
	object.Define("exit", p.VM.Function("exit", exit))
	object.DefineAccessor("exitCode", func(engine.Call) engine.Value { return p.exitCode }, p.assignExitCode)
	object.DefineAccessor("_exiting", func(engine.Call) engine.Value { return engine.Bool(p.exiting) }, nil)
	object.DefineKey(p.VM.Symbol("toStringTag"), p.VM.String("process"))

	p.link = object.Resolve(func(name string) (engine.Value, bool) {
		if slices.Contains(emitterMethods, name) {
			p.makeEmitter()
			return engine.Undefined, false
		}
		if slices.Contains(emitterFields, name) {
			return engine.Undefined, false
		}
		member := p.Library.Require("process/members").Method("member", p.VM.String(name))
		return member, !member.IsUndefined()
	}).Keep()
	if p.Library.Loaded("events") {
		p.makeEmitter()
	}
	return object
}

// assignExitCode takes an integer, a string that spells one, or nothing.
func (p *process) assignExitCode(c engine.Call) engine.Value {
	code := c.Arg(0)
	if code.IsString() {
		if n, err := strconv.Atoi(code.String()); err == nil {
			code = engine.Int(n)
		}
	}
	if code.IsNullish() {
		p.exitCode = engine.Undefined
	} else {
		p.setExitCode(p.Library.Require("errors").Method("checkInteger", code, p.VM.String("code")).Int())
	}
	return engine.Undefined
}

// warn is process.emitWarning.
func (p *process) warn(message, kind string) {
	p.Library.Require("process/errors").Method("emitWarning", p.VM.String(message), p.VM.String(kind))
}

// noteUnheard prepares the hint for the error of an 'error' event that has no listener.
func (p *process) noteUnheard(c engine.Call) engine.Value {
	id := "advice.unheard-error-later"
	if p.Source.InProgram() {
		id = "advice.unheard-error"
	}
	if at := p.Source.Here(); at.Line != 0 {
		p.Scripts.Advise(c.Arg(0), model.NewFact(id, p.Source.Where(at)))
	}
	return c.Arg(0)
}
