package node

import (
	"cmp"
	"strings"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/inspect"
	"github.com/evtui/evtui/scheduler/loop"
)

var (
	ruleUncaught = model.NewRule("process.uncaught",
		"An error that nothing catches goes to the uncaughtException listeners, and with none the process dies.")
	ruleRecovers = model.NewRule("process.recovers",
		"After a handled error the runtime sets an empty immediate of its own, so that the loop turns once more.")
	ruleCatcher = model.NewRule("process.catcher",
		"A domain or a capture callback is offered an uncaught error before the uncaughtException listeners.")
)

// previewLength is how much of an error a step quotes.
const previewLength = 80

// errorPolicy is how a runtime takes errors, and how it ends.
type errorPolicy struct {
	drainsAfterThrow bool // a callback whose error was handled still gets its ticks and microtasks
	drainsAfterPoll  bool // what an I/O callback that threw left queued runs before the immediates
	// scriptThrew and moduleThrew deal with an error from the main file, as CommonJS or an ES module.
	scriptThrew, moduleThrew func(h *host, err engine.Value)
	// listenerThrew ends a process whose uncaughtException listener has thrown.
	listenerThrew func(h *host, err engine.Value)
	// crash deals with an error that no listener took.
	crash func(h *host, err engine.Value)
	// unsettledModule ends a run whose top-level await can never finish. It may be nil.
	unsettledModule     func(*host)
	microtasksAfterExit bool
	// What the process's listeners see of the async context in which an error was thrown, or a promise rejected.
	uncaughtContext, rejectionContext contextPolicy
}

type contextPolicy bool

const keepsContext, losesContext contextPolicy = false, true

func (p contextPolicy) of(context *loop.Context) *loop.Context {
	if p == keepsContext {
		return context
	}
	return nil
}

var nodeErrors = errorPolicy{
	scriptThrew: (*host).raise, moduleThrew: (*host).raiseThroughLoader, listenerThrew: (*host).dieInListener,
	crash: (*host).crashAfterExitEvent, microtasksAfterExit: true,
}

func (h *host) raise(err engine.Value) { h.uncaught(err, "uncaughtException") }

// uncaught deals with an error that nothing caught.
func (h *host) uncaught(err engine.Value, origin string) {
	context, prompt := h.ThrowContext, h.Prompt(model.Throwing)
	h.ThrowContext = nil
	hears := func(event string) (heard bool) {
		var thrown *engine.Exception
		h.inContext(cmp.Or(h.flavor.errors.uncaughtContext.of(context), h.Context), func() {
			heard, thrown = h.emit(event, ruleUncaught, prompt, err, h.VM.String(origin))
		})
		if thrown != nil {
			h.flavor.errors.listenerThrew(h, thrown.Value)
		}
		return heard
	}
	hears("uncaughtExceptionMonitor")
	if !h.offerToCatcher(err, context) && !hears("uncaughtException") {
		h.Step(model.KindEvent, ruleUncaught, "Nothing catches "+inspect.Preview(h.VM, err, previewLength))
		h.flavor.errors.crash(h, err)
		return
	}
	h.Step(model.KindEvent, ruleRecovers, "The error counts as handled")
	h.queueEmptyImmediate()
}

// offerToCatcher reports whether a domain or a capture callback takes an error thrown in a context.
func (h *host) offerToCatcher(err engine.Value, context *loop.Context) (taken bool) {
	catcher := h.process.catcher
	if !catcher.IsFunction() {
		return false
	}
	task := h.NewTask("error handler", catcher, func() {
		h.Context = context
		taken = h.VM.Call(catcher, engine.Undefined, err).Bool()
	})
	task.Prompt = h.Prompt(model.Throwing)
	if thrown := h.Run(task, ruleCatcher); thrown != nil {
		h.flavor.errors.listenerThrew(h, thrown.Value)
	}
	return taken
}

func (h *host) dieInListener(err engine.Value) { h.die(err, exitHandlerFailed) }

func (h *host) crashAfterExitEvent(err engine.Value) {
	if !h.process.exiting {
		h.process.exiting = true
		h.process.setExitCode(exitUncaught)
		h.emit("exit", ruleExit, noPrompt, engine.Int(exitUncaught))
	}
	h.die(err, h.process.exitCodeOr(exitUncaught))
}

// die prints an error and ends the process.
func (h *host) die(err engine.Value, code int) {
	h.Halt(model.End{Reason: model.Crashed, Code: code, At: h.printUncaught(err)})
}

// printUncaught prints an error as Node does, and tells where it came from.
func (h *host) printUncaught(err engine.Value) model.Span {
	at := h.VM.ErrorOrigin(err)
	report := h.shared.Format(err) + "\n"
	switch {
	case !err.IsError():
		at = h.LastStatement()
		report = h.Excerpt(at) + "Uncaught " + report
	case !strings.Contains(report, "^\n\nSyntaxError"): // which has an excerpt of its own
		report = h.Excerpt(at) + report
	}
	h.Write(model.Stderr, report)
	h.HintAbout(err)
	return at
}
