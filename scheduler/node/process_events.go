package node

import (
	"cmp"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

var noPrompt model.Prompt

// emit runs the process's listeners for an event as a task. It reports whether there were any, and
// what they threw. With no prompt, the task is put down to the adding of its listener.
func (h *host) emit(event string, rule model.Rule, prompt model.Prompt, args ...engine.Value) (
	heard bool, thrown *engine.Exception) {
	if !h.process.emitter {
		return false, nil
	}
	var task *loop.Task
	name := h.VM.String(event)
	thrown = h.VM.Try(func() {
		if listener := h.process.object.Method("listeners", name).Index(0); listener.IsFunction() {
			task = h.NewTask(event+" listener", listener, func() {
				h.process.object.Method("emit", append([]engine.Value{name}, args...)...)
			})
			task.At = h.SpanOfFunction(listener)
			task.Prompt = cmp.Or(prompt, h.ListenerPrompt(task.At))
		}
	})
	if task == nil {
		return false, thrown
	}
	return true, h.Run(task, rule)
}

// emitOrRaise is emit for the events whose listeners' errors are ordinary uncaught exceptions.
func (h *host) emitOrRaise(event string, rule model.Rule, prompt model.Prompt, args ...engine.Value) bool {
	heard, thrown := h.emit(event, rule, prompt, args...)
	if thrown != nil {
		h.raise(thrown.Value)
	}
	return heard
}

var emitterMethods = []string{
	"on", "once", "off", "emit", "addListener", "removeListener", "removeAllListeners", "prependListener",
	"prependOnceListener", "listeners", "rawListeners", "listenerCount", "eventNames", "setMaxListeners", "getMaxListeners",
}

// makeProcessAnEmitter is put off until the program could tell, as most need no EventEmitter.
func (h *host) makeProcessAnEmitter() {
	if !h.process.emitter && h.process.object.IsObject() {
		h.process.emitter = true
		emitter := h.Require("events")
		h.process.link.SetPrototype(emitter.Get("prototype"))
		h.VM.Call(emitter, h.process.object)
	}
}
