package web

import (
	"cmp"
	"strings"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

var ruleUncaught = model.NewRule("browser.uncaught")

// errorReporter tells the page and the console of what nothing catches.
type errorReporter struct {
	loop    *loop.Thread
	profile *profile
	shared  *common.Shared
	// passOn, in a Worker, hands an error that no listener has cancelled to its parent.
	passOn func(*fault)

	// reporting is set during an error event, whose own listeners' errors raise no other.
	reporting  bool
	emptyQuery model.Fact // the latest search for elements that found nothing
}

func (e *errorReporter) install() {
	e.loop.Host.Action("foundNothing", func(c engine.Call) { e.emptyQuery = c.Arg(0).Told().(model.Fact) })
}

// report is the standard's "report an exception". near is where it happened, if the error does not say.
func (e *errorReporter) report(thrown engine.Value, near model.Span) {
	nested := e.reporting
	e.reporting = true
	defer func() { e.reporting = nested }()

	summary := e.summarise(thrown)
	f := fault{summary, e.profile.wording.thrownValue + summary, cmp.Or(e.loop.VM.ErrorOrigin(thrown), near)}
	if thrown.IsError() {
		f.message = e.profile.wording.thrownError + summary
	}
	if !nested && e.offerToListeners(thrown, f) {
		return
	}
	if e.giveUp(f) {
		e.logUncaught("Uncaught ", thrown)
	} else {
		e.loop.HintAbout(thrown)
	}
}

// fault is what can be told of an uncaught error without the value that was thrown.
type fault struct {
	summary, message string
	at               model.Span
}

// giveUp deals with an error that no listener has cancelled, and reports whether this thread is to print it.
func (e *errorReporter) giveUp(f fault) bool {
	e.loop.Steps.Event(ruleUncaught, model.NewFact("browser.uncaught", model.Text(f.summary)))
	if e.passOn != nil {
		e.passOn(&f)
	}
	return e.passOn == nil
}

// reportFromWorker is report for an error that the listeners of a Worker object have let pass.
func (e *errorReporter) reportFromWorker(f fault) {
	if !e.offerToListeners(engine.Null(), f) && e.giveUp(f) {
		e.loop.Write(model.Stderr, e.loop.Source.Excerpt(f.at)+"Uncaught "+f.summary+"\n")
	}
}

// offerToListeners fires the window's error event, and reports whether a listener cancelled it.
func (e *errorReporter) offerToListeners(thrown engine.Value, f fault) (cancelled bool) {
	if !e.loop.Library.Loaded("page-events") {
		return false
	}
	events := e.loop.Library.Require("page-events")
	listener := events.Method("firstErrorListener")
	if listener.IsUndefined() {
		return false
	}
	message, at := f.message, f.at
	t := e.loop.NewTask("error listener", listener, func() {
		file := e.loop.VM.String(origin + "/")
		cancelled = !events.Method("fireError", thrown, e.loop.VM.String(message), file, engine.Int(int(at.Line)),
			engine.Int(int(at.Col))).Bool()
	})
	t.At, t.Prompt = cmp.Or(e.loop.Source.SpanOfFunction(listener), at), e.loop.Steps.Prompt(model.Throwing)
	e.loop.Run(t, ruleUncaught) // dispatching reports what its listeners throw
	return cancelled
}

// summarise converts a thrown value to a string, which its own code may refuse.
func (e *errorReporter) summarise(thrown engine.Value) (summary string) {
	if e.loop.VM.Try(func() { summary = thrown.String() }) != nil {
		return "an exception"
	}
	return summary
}

// logUncaught writes an error to the console, with advice if its cause is a common one.
func (e *errorReporter) logUncaught(prefix string, thrown engine.Value) {
	summary := e.summarise(thrown)
	text := summary
	e.loop.VM.Try(func() { text = e.shared.Format(thrown) })
	if text == "["+summary+"]" { // an error with no stack
		text = summary
	}
	e.loop.Write(model.Stderr, prefix+text+"\n")

	e.loop.HintAbout(thrown)
	if strings.Contains(summary, "Failed to resolve module specifier") {
		e.loop.Hint(model.NewFact("browser.advice.import-by-url"))
	}
	needsElement := strings.Contains(summary, "of null") || strings.Contains(summary, "of undefined") ||
		strings.Contains(summary, "is not of type")
	if e.emptyQuery.IsZero() || !needsElement {
		return
	}
	if e.loop.Input.Program.IsPage() {
		e.loop.Hint(model.NewFact("browser.advice.element-below", e.emptyQuery))
	} else {
		e.loop.Hint(model.NewFact("browser.advice.empty-page", e.emptyQuery))
	}
}
