package node

import (
	"cmp"
	"strings"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/inspect"
	"github.com/evtui/evtui/scheduler/loop"
)

var (
	ruleUncaught = model.NewRule("process.uncaught")
	ruleRecovers = model.NewRule("process.recovers")
	ruleCatcher  = model.NewRule("process.catcher")
)

// previewLength is how much of an error a step quotes.
const previewLength = 80

// errorPolicy is how a runtime takes errors, and how it ends.
type errorPolicy struct {
	drainsAfterThrow    bool // a callback whose error was handled still gets its ticks and microtasks
	drainsAfterPoll     bool // what an I/O callback that threw left queued runs before the immediates
	microtasksAfterExit bool
	// What the process's listeners see of the async context in which an error was thrown, or a promise rejected.
	uncaughtContext, microtaskContext, rejectionContext contextPolicy
}

// uncaughtErrors runs callbacks, and deals with what they throw.
type uncaughtErrors struct {
	*loop.Thread
	policy  errorPolicy
	process *process
	shared  *common.Shared
	// crash deals with an error that no listener took, and listenerThrew with one from such a listener.
	crash, listenerThrew func(err engine.Value)
	// recovered is called once a listener has taken an error.
	recovered func()

	fromDrain bool // the latest error came from a tick or a microtask, to which uncaughtContext does not apply
}

type contextPolicy bool

const keepsContext, losesContext contextPolicy = false, true

func (p contextPolicy) of(context *loop.Context) *loop.Context {
	if p == keepsContext {
		return context
	}
	return nil
}

func (e *uncaughtErrors) raise(err engine.Value) { e.uncaught(err, "uncaughtException") }

// uncaught deals with an error that nothing caught.
func (e *uncaughtErrors) uncaught(err engine.Value, origin string) {
	context, prompt := e.ThrowContext, e.Steps.Prompt(model.Throwing)
	seen := e.policy.uncaughtContext.of(context)
	if e.fromDrain {
		seen = context
	}
	e.ThrowContext, e.fromDrain = nil, false
	hears := func(event string) (heard bool) {
		var thrown *engine.Exception
		inContext(e.Thread, cmp.Or(seen, e.Context), func() {
			heard, thrown = e.process.emit(event, ruleUncaught, prompt, err, e.VM.String(origin))
		})
		if thrown != nil {
			e.listenerThrew(thrown.Value)
		}
		return heard
	}
	hears("uncaughtExceptionMonitor")
	if !e.offerToCatcher(err, context, prompt) && !hears("uncaughtException") {
		e.Steps.Event(ruleUncaught, model.NewFact("detail.nothing-catches", model.Text(inspect.Preview(e.VM, err, previewLength))))
		e.crash(err)
		return
	}
	e.Steps.Event(ruleRecovers, model.NewFact("detail.error-handled"))
	e.recovered()
}

// offerToCatcher reports whether a domain or a capture callback takes an error thrown in a context.
func (e *uncaughtErrors) offerToCatcher(err engine.Value, context *loop.Context, prompt model.Prompt) (taken bool) {
	catcher := e.process.catcher
	if !catcher.IsFunction() {
		return false
	}
	task := e.NewTask("error handler", catcher, func() {
		e.Context = context
		taken = e.VM.Call(catcher, engine.Undefined, err).Bool()
	})
	task.Prompt = prompt
	if thrown := e.Run(task, ruleCatcher); thrown != nil {
		e.listenerThrew(thrown.Value)
	}
	return taken
}

func (e *uncaughtErrors) dieInListener(err engine.Value) { e.die(err, exitHandlerFailed) }

func (e *uncaughtErrors) crashAfterExitEvent(err engine.Value) {
	if !e.process.exiting {
		e.process.exiting = true
		e.process.setExitCode(exitUncaught)
		e.process.emit("exit", ruleExit, noPrompt, engine.Int(exitUncaught))
	}
	e.die(err, e.process.exitCodeOr(exitUncaught))
}

// die prints an error and ends the process.
func (e *uncaughtErrors) die(err engine.Value, code int) {
	e.Halt(model.End{Reason: model.Crashed, Code: code, At: e.printUncaught(err)})
}

// printUncaught prints an error as Node does, and tells where it came from.
func (e *uncaughtErrors) printUncaught(err engine.Value) model.Span {
	at := e.VM.ErrorOrigin(err)
	report := e.shared.Format(err) + "\n"
	switch {
	case !err.IsError():
		at = e.Source.LastStatement()
		report = e.Source.Excerpt(at) + "Uncaught " + report
	case !strings.Contains(report, "^\n\nSyntaxError"): // which has an excerpt of its own
		report = e.Source.Excerpt(at) + report
	}
	e.Chooser.Operations.Journal.Uncaught = e.describe(err)
	e.Write(model.Stderr, report)
	e.HintAbout(err)
	return at
}

// call runs a callback and reports whether it returned. What it throws is an uncaught exception.
func (e *uncaughtErrors) call(t *loop.Task, rule model.Rule) bool { return e.try(t, rule, e.raise) }

// try is call with another way of dealing with what the callback throws.
func (e *uncaughtErrors) try(t *loop.Task, rule model.Rule, threw func(engine.Value)) (returned bool) {
	e.VM.Scope(func() {
		isTick := t.In() == model.Ticks
		thrown := e.Run(t, rule)
		if returned = thrown == nil; !returned {
			e.fromDrain = isTick
			threw(thrown.Value)
		}
	})
	return returned
}

// callOwingDrain runs a callback, and reports whether a drain is owed after it.
func (e *uncaughtErrors) callOwingDrain(t *loop.Task, rule model.Rule) bool {
	return e.call(t, rule) || e.policy.drainsAfterThrow
}

// emitOrRaise is emit for the events whose listeners' errors are ordinary uncaught exceptions.
func (e *uncaughtErrors) emitOrRaise(event string, rule model.Rule, prompt model.Prompt, args ...engine.Value) bool {
	heard, thrown := e.process.emit(event, rule, prompt, args...)
	if thrown != nil {
		e.raise(thrown.Value)
	}
	return heard
}

// reject makes an error the reason of a promise that no program can handle.
func (e *uncaughtErrors) reject(err engine.Value) {
	_, _, reject := e.VM.NewPromise()
	e.VM.Call(reject, engine.Undefined, err)
}
