package node

import (
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
)

const globalEventsFile = "vendors/deno-events"

var ruleGlobalEvent = model.NewRule("deno.global-event",
	"Deno tells its global object when the main file is done, of errors that nothing caught, and of the end.")

// globalEvents is how far the events of Deno's global object have got.
type globalEvents struct {
	used, loaded, unloaded bool
	failing                bool // an error has had its event, and gets no other
}

func (h *host) installGlobalEvents() {
	file := func() engine.Value {
		h.globalEvents.used = true
		return h.Require(globalEventsFile)
	}
	for _, name := range [...]string{"addEventListener", "removeEventListener", "dispatchEvent"} {
		h.Globals.Add(name, func() engine.Value { return file().Get(name) })
	}
	for _, name := range [...]string{"onload", "onbeforeunload", "onunload", "onerror", "onunhandledrejection"} {
		h.VM.Global().DefineAccessor(name,
			func(engine.Call) engine.Value { return file().Method("getHandler", h.VM.String(name)) },
			func(c engine.Call) engine.Value { return file().Method("setHandler", h.VM.String(name), c.Arg(0)) })
	}
}

func (h *host) globalListener(event string) engine.Value {
	if !h.globalEvents.used {
		return engine.Undefined
	}
	return h.Require(globalEventsFile).Method("firstListener", h.VM.String(event))
}

// tellGlobal runs the global object's listeners for an event, and reports whether one cancelled it.
func (h *host) tellGlobal(event string, err engine.Value) (cancelled bool) {
	h.VM.Scope(func() {
		listener := h.globalListener(event)
		if listener.IsUndefined() {
			return
		}
		task := h.NewTask(event+" listener", listener, func() {
			cancelled = h.Require(globalEventsFile).Method("fire", h.VM.String(event), err).Bool()
		})
		task.At = h.SpanOfFunction(listener)
		task.Prompt = h.ListenerPrompt(task.At)
		h.call(task, ruleGlobalEvent)
	})
	return cancelled
}

// tellOfLoad fires the load event once the main file is done, and reports whether it did.
func (h *host) tellOfLoad() bool {
	if h.globalEvents.loaded || h.mainAwaits {
		return false
	}
	h.globalEvents.loaded = true
	h.tellGlobal("load", engine.Undefined)
	return h.globalEvents.used
}

func (h *host) tellOfUnload() {
	if !h.globalEvents.unloaded {
		h.globalEvents.unloaded = true
		h.tellGlobal("unload", engine.Undefined)
	}
}

// offerError gives a fatal error to the global object, and goes on to its fate unless that cancels it.
func offerError(event string, fate func(*host, engine.Value)) func(*host, engine.Value) {
	return func(h *host, err engine.Value) {
		failing := h.globalEvents.failing
		h.globalEvents.failing = true
		if failing || !h.tellGlobal(event, err) {
			fate(h, err)
		}
		h.globalEvents.failing = failing
	}
}

// refuseUnmodelledListeners stops a program whose listeners would not be called as they really are.
func (h *host) refuseUnmodelledListeners() {
	if !h.globalEvents.used {
		return
	}
	h.VM.Scope(func() {
		listens := func(event string) bool { return !h.globalListener(event).IsUndefined() }
		if listens("rejectionhandled") {
			h.NotModelled("the global object's rejectionhandled event")
		}
		if (listens("error") || listens("unhandledrejection")) &&
			(h.processListens("uncaughtException") || h.processListens("unhandledRejection")) {
			h.NotModelled("an order between the error listeners of process and of the global object")
		}
	})
}

func (h *host) processListens(event string) bool {
	return h.process.emitter && h.process.object.Method("listenerCount", h.VM.String(event)).Int() > 0
}
