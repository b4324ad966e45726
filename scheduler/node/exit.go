package node

import (
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

var (
	ruleBeforeExit    = model.NewRule("process.before-exit")
	ruleExit          = model.NewRule("process.exit")
	ruleExitMicrotask = model.NewRule("microtasks.after-exit")
)

// Exit codes of Node's own.
const (
	exitUncaught        = 1
	exitHandlerFailed   = 7
	exitUnsettledModule = 13
)

// shutdown is the end of the process.
type shutdown struct {
	*loop.Thread
	process *process
	errors  *uncaughtErrors
	ticks   *ticks
	main    *mainFile
	// beforeUnload asks whether to go on, and unload tells of the end, on a runtime whose global object has such events.
	beforeUnload func() (again bool)
	unload       func()
}

// beforeExit reports whether a listener of the global object asked for another round.
func (s *shutdown) beforeExit() (again bool) {
	s.SetPhase(model.PhaseExit)
	if s.beforeUnload() {
		s.ticks.drain(afterCallback)
		return true
	}
	s.VM.Scope(func() {
		s.errors.emitOrRaise("beforeExit", ruleBeforeExit, noPrompt, engine.Int(s.process.exitCodeOr(0)))
	})
	s.ticks.drain(afterCallback)
	return false
}

// exitIdle ends a process that has nothing left to do.
func (s *shutdown) exitIdle() model.End {
	s.Microtasks.RanDry()
	if s.main.awaits && s.process.exitCode.IsNullish() {
		s.process.setExitCode(exitUnsettledModule)
		s.Write(model.Stderr, "Warning: Detected unsettled top-level await\n")
	}
	s.unload()
	s.emitExit()
	if s.errors.policy.microtasksAfterExit {
		s.ticks.runMicrotasks(ruleExitMicrotask)
	}
	if s.process.failed {
		return model.End{Reason: model.Crashed, Code: exitUncaught}
	}
	return model.End{Code: s.process.exitCodeOr(0)}
}

func (s *shutdown) emitExit() {
	if !s.process.exiting {
		s.process.exiting = true
		s.errors.emitOrRaise("exit", ruleExit, noPrompt, engine.Int(s.process.exitCodeOr(0)))
	}
}

// exit is process.exit.
func (s *shutdown) exit(c engine.Call) engine.Value {
	if !c.Arg(0).IsUndefined() {
		s.process.assignExitCode(c)
	}
	s.emitExit()
	s.unload()
	s.Halt(model.End{Code: s.process.exitCodeOr(0), At: s.Source.Here()})
	return engine.Undefined
}
