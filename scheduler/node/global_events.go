package node

import (
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

const globalEventsFile = "vendors/deno-events"

var ruleGlobalEvent = model.NewRule("deno.global-event")

// globalEvents is how far the events of Deno's global object have got.
type globalEvents struct {
	*loop.Thread
	errors  *uncaughtErrors
	process *process
	main    *mainFile

	used, loaded, unloaded bool
	failing                bool // an error has had its event, and gets no other
}

func (g *globalEvents) install() {
	file := func() engine.Value {
		g.used = true
		return g.Library.Require(globalEventsFile)
	}
	for _, name := range [...]string{"addEventListener", "removeEventListener", "dispatchEvent"} {
		g.Globals.Add(name, func() engine.Value { return file().Get(name) })
	}
	for _, name := range [...]string{"onload", "onbeforeunload", "onunload", "onerror", "onunhandledrejection"} {
		g.VM.Global().DefineAccessor(name,
			func(engine.Call) engine.Value { return file().Method("getHandler", g.VM.String(name)) },
			func(c engine.Call) engine.Value { return file().Method("setHandler", g.VM.String(name), c.Arg(0)) })
	}
}

func (g *globalEvents) listener(event string) engine.Value {
	if !g.used {
		return engine.Undefined
	}
	return g.Library.Require(globalEventsFile).Method("firstListener", g.VM.String(event))
}

// tell runs the global object's listeners for an event, and reports whether one cancelled it.
func (g *globalEvents) tell(event string, err engine.Value) (cancelled bool) {
	g.VM.Scope(func() {
		listener := g.listener(event)
		if listener.IsUndefined() {
			return
		}
		task := g.NewTask(event+" listener", listener, func() {
			cancelled = g.Library.Require(globalEventsFile).Method("fire", g.VM.String(event), err).Bool()
		})
		task.At = g.Source.SpanOfFunction(listener)
		task.Prompt = g.Steps.ListenerPrompt(task.At)
		g.errors.call(task, ruleGlobalEvent)
	})
	return cancelled
}

// tellOfLoad fires the load event once the main file is done, and reports whether it did.
func (g *globalEvents) tellOfLoad() bool {
	if g.loaded || g.main.awaits {
		return false
	}
	g.loaded = true
	g.tell("load", engine.Undefined)
	return g.used
}

func (g *globalEvents) tellOfUnload() {
	if !g.unloaded {
		g.unloaded = true
		g.tell("unload", engine.Undefined)
	}
}

// offerError gives a fatal error to the global object, and goes on to its fate unless that cancels it.
func (g *globalEvents) offerError(event string, fate func(engine.Value)) func(engine.Value) {
	return func(err engine.Value) {
		failing := g.failing
		g.failing = true
		if failing || !g.tell(event, err) {
			fate(err)
		}
		g.failing = failing
	}
}

// refuseUnmodelledListeners stops a program whose listeners would not be called as they really are.
func (g *globalEvents) refuseUnmodelledListeners() {
	if !g.used {
		return
	}
	g.VM.Scope(func() {
		listens := func(event string) bool { return !g.listener(event).IsUndefined() }
		if listens("rejectionhandled") {
			g.NotModelled(model.NewFact("unmodelled.rejectionhandled"))
		}
		if (listens("error") || listens("unhandledrejection")) &&
			(g.process.listens("uncaughtException") || g.process.listens("unhandledRejection")) {
			g.NotModelled(model.NewFact("unmodelled.both-error-listeners"))
		}
	})
}
