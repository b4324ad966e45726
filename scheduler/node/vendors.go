package node

import (
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

// What Deno and Bun have in common, and Node lacks.

var ruleIdlePhase = model.NewRule("phase.idle")

// addVendorGlobals adds the vendor's own object, from js/vendors/, and the web's globals, of which
// only self and reportError are modelled.
func (h *host) addVendorGlobals(vendor string) {
	h.Globals.Add(vendor, func() engine.Value { return h.Library.Require("vendors/" + h.Runtime.Name) })
	h.Host.Add("runtimeVersion", func() engine.Value { return h.VM.String(h.Runtime.Version) })
	h.Globals.Add("self", h.VM.Global)
	raiseAtOnce := engine.Action(func(c engine.Call) { h.errors.raise(c.Arg(0)) })
	h.Globals.Func("reportError", raiseAtOnce)
	h.Host.Func("reportError", raiseAtOnce)
}

var ruleDirectResult = model.NewRule("poll.direct-callback")

// runIfDirect runs a result that is a plain callback, and reports whether it was one.
func (h *host) runIfDirect(t *loop.Task) bool {
	if !h.trips.direct[t] {
		return false
	}
	delete(h.trips.direct, t)
	h.ticks.callAndDrain(t, ruleDirectResult)
	return true
}
