package node

import (
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
)

var (
	ruleBeforeExit = model.NewRule("process.before-exit",
		"When nothing keeps the loop alive, beforeExit listeners get a chance to give it more work.")
	ruleExit = model.NewRule("process.exit",
		"Exit listeners run last; timers, immediates and ticks that they schedule never run.")
	ruleExitMicrotask = model.NewRule("microtasks.after-exit",
		"After the exit listeners only microtasks still run.")
)

// Exit codes of Node's own.
const (
	exitUncaught        = 1
	exitHandlerFailed   = 7
	exitUnsettledModule = 13
)

// beforeExit reports whether a listener of the global object asked for another round.
func (h *host) beforeExit() (again bool) {
	h.SetPhase(model.PhaseExit)
	if h.tellGlobal("beforeunload", engine.Undefined) {
		h.drain(afterCallback)
		return true
	}
	h.VM.Scope(func() { h.emitOrRaise("beforeExit", ruleBeforeExit, noPrompt, engine.Int(h.process.exitCodeOr(0))) })
	h.drain(afterCallback)
	return false
}

// exitIdle ends a process that has nothing left to do.
func (h *host) exitIdle() model.End {
	h.NoteStrandedPromises()
	if h.mainAwaits && h.process.exitCode.IsNullish() {
		h.process.setExitCode(exitUnsettledModule)
		h.Write(model.Stderr, "Warning: Detected unsettled top-level await\n")
	}
	h.tellOfUnload()
	h.emitExit()
	if h.flavor.errors.microtasksAfterExit {
		h.runMicrotasks(ruleExitMicrotask)
	}
	if h.process.failed {
		return model.End{Reason: model.Crashed, Code: exitUncaught}
	}
	return model.End{Code: h.process.exitCodeOr(0)}
}

func (h *host) emitExit() {
	if !h.process.exiting {
		h.process.exiting = true
		h.emitOrRaise("exit", ruleExit, noPrompt, engine.Int(h.process.exitCodeOr(0)))
	}
}

// exit is process.exit.
func (h *host) exit(c engine.Call) engine.Value {
	if !c.Arg(0).IsUndefined() {
		h.assignExitCode(c)
	}
	h.emitExit()
	h.tellOfUnload()
	h.Halt(model.End{Code: h.process.exitCodeOr(0)})
	return engine.Undefined
}
