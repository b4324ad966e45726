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
func (p *process) emit(event string, rule model.Rule, prompt model.Prompt, args ...engine.Value) (
	heard bool, thrown *engine.Exception) {
	if !p.emitter {
		return false, nil
	}
	var task *loop.Task
	name := p.VM.String(event)
	thrown = p.VM.Try(func() {
		if listener := p.object.Method("listeners", name).Index(0); listener.IsFunction() {
			task = p.NewTask(event+" listener", listener, func() {
				p.object.Method("emit", append([]engine.Value{name}, args...)...)
			})
			task.At = p.Source.SpanOfFunction(listener)
			task.Prompt = cmp.Or(prompt, p.Steps.ListenerPrompt(task.At))
		}
	})
	if task == nil {
		return false, thrown
	}
	return true, p.Run(task, rule)
}

var emitterMethods = []string{
	"on", "once", "off", "emit", "addListener", "removeListener", "removeAllListeners", "prependListener",
	"prependOnceListener", "listeners", "rawListeners", "listenerCount", "eventNames", "setMaxListeners", "getMaxListeners",
}

// makeEmitter is put off until the program could tell, as most need no EventEmitter.
func (p *process) makeEmitter() {
	if !p.emitter && p.object.IsObject() {
		p.emitter = true
		emitter := p.Library.Require("events")
		p.link.SetPrototype(emitter.Get("prototype"))
		p.VM.Call(emitter, p.object)
	}
}

func (p *process) listens(event string) bool {
	return p.emitter && p.object.Method("listenerCount", p.VM.String(event)).Int() > 0
}
