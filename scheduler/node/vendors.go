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

const vendorThreadStart = 600 * time.Microsecond

// addVendorGlobals adds the vendor's own object, from js/vendors/, and the web's globals, of which
// only self and reportError are modelled.
func (h *host) addVendorGlobals(vendor string) {
	h.Globals.Add(vendor, func() engine.Value { return h.Require("vendors/" + h.Runtime.Name) })
	h.Host.Add("runtimeVersion", func() engine.Value { return h.VM.String(h.Runtime.Version) })
	h.Globals.Add("self", h.VM.Global)
	raiseAtOnce := engine.Action(func(c engine.Call) { h.raise(c.Arg(0)) })
	h.Globals.Func("reportError", raiseAtOnce)
	h.Host.Func("reportError", raiseAtOnce)
}

// chargeVendorStart spends what lies between the main file and the first turn.
func (h *host) chargeVendorStart(usual time.Duration, spread loop.Range) {
	h.payForWarmUp("the end of the script")
	h.Blame(usual, "clock.loop-start")
	h.SpendAbout(usual, spread, "the start of the loop")
}

var ruleDirectResult = model.NewRule("poll.direct-callback",
	"No promise stands behind this callback, so it is a task, and its ticks go ahead of its microtasks.")

func (h *host) markDirect(t *loop.Task) {
	if h.pool.direct == nil {
		h.pool.direct = map[*loop.Task]bool{}
	}
	h.pool.direct[t] = true
}

// runIfDirect runs a result that is a plain callback, and reports whether it was one.
func (h *host) runIfDirect(t *loop.Task) bool {
	if !h.pool.direct[t] {
		return false
	}
	delete(h.pool.direct, t)
	h.callAndDrain(t, ruleDirectResult)
	return true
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
