package node

import (
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

// What Deno and Bun have in common, and Node lacks.

var ruleIdlePhase = model.NewRule("phase.idle",
	"With nothing left to do in this turn, the loop sleeps until a timer is due or some I/O finishes.")

// addVendorGlobals adds the vendor's own object, from js/vendors/, and the web's globals, of which
// only self and reportError are modelled. It also owns up to the sockets, which are Node's for the most part.
func (h *host) addVendorGlobals(vendor string) {
	h.Globals.Add(vendor, func() engine.Value { return h.Require("vendors/" + h.Runtime.Name) })
	h.Host.Add("runtimeVersion", func() engine.Value { return h.VM.String(h.Runtime.Version) })
	h.Globals.Add("self", h.VM.Global)
	raiseAtOnce := engine.Action(func(c engine.Call) { h.raise(c.Arg(0)) })
	h.Globals.Func("reportError", raiseAtOnce)
	h.Host.Func("reportError", raiseAtOnce)
	h.Modules.Fallback(func(name string) (engine.Value, bool) {
		if name == "net" {
			h.Unvouched(h.Runtime.Title + "'s sockets are only partly modelled, and their events can come in another phase.")
		}
		return engine.Undefined, false
	})
}

// chargeVendorStart spends what lies between the main file and the first turn.
func (h *host) chargeVendorStart() {
	h.SpendAbout(time.Millisecond, loop.Range{Early: 1}, "the start of the loop")
}

// doubtCrashOrder owns up to a crash while other work is queued.
func (h *host) doubtCrashOrder() {
	if h.ticks.Len() > 0 || h.HasMicrotask() || h.alive() {
		h.Unvouched("what " + h.Runtime.Title + " still runs after an uncaught error is only partly modelled.")
	}
}

// queueAsReaction makes an I/O callback a promise's reaction: a microtask whose error is a rejection.
func (h *host) queueAsReaction(t *loop.Task) {
	callback := t.Do
	t.Do = func() {
		if thrown := h.VM.Try(callback); thrown != nil {
			h.reject(thrown.Value)
		}
	}
	h.QueueMicrotask(t)
}

// wordAborts sets the messages of the reasons that an AbortSignal makes up.
func (h *host) wordAborts(aborted, timedOut string) {
	h.Host.Func("abortMessage", func(engine.Call) engine.Value { return h.VM.String(aborted) })
	h.Host.Func("timeoutMessage", func(engine.Call) engine.Value { return h.VM.String(timedOut) })
}
