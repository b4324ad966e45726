package node

import (
	"slices"

	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/engine"
)

// installFetch offers the fetch that browsers have, in the versions that have one.
func (h *host) installFetch() {
	h.Globals.Fallback(func(name string) (engine.Value, bool) {
		if name != "fetch" && name != "Headers" && name != "Request" && name != "Response" || h.shared.Lacks(name) {
			return engine.Undefined, false
		}
		return h.Require("fetch").Get(name), true
	})
	h.Host.Func("request", h.request)
	// A fetched body flows through a stream, which starts on a tick. One made by the program takes two microtasks.
	// Other runtimes have it at hand, or go to their loop for it.
	h.Host.Action("readBody", func(c engine.Call) {
		t := h.CallbackTask(c.Arg(0).String(), c.Arg(2))
		switch {
		case c.Arg(1).IsUndefined() || slices.Contains(h.flavor.facts, "bodyAtHand"):
			h.QueueMicrotask(h.NewTask(t.Name, engine.Undefined, func() { h.QueueMicrotask(t) }))
		case slices.Contains(h.flavor.facts, "bodyTakesTrip"):
			h.work(t, 0)
		default:
			h.queueTick(t)
		}
	})
}

// request answers from the program's own server if it may have one at the URL, and otherwise with a simulated reply.
func (h *host) request(c engine.Call) (cancel engine.Value) {
	if h.Loaded("net/loopback") {
		if cancel = h.VM.Call(h.Require("http/fetch"), engine.Undefined, c.Args(1)...); cancel.IsFunction() {
			return cancel
		}
	}
	url, receive := c.Arg(1).String(), c.Arg(2).Keep()
	job := h.arriveAt(h.NewTask(c.Arg(0).String(), engine.Undefined, func() {
		h.VM.Call(receive.Unkeep(), engine.Undefined, common.Reply(h.Loop, "", url))
	}), common.ExpectResponse(h.Loop, url))
	return h.VM.Function("cancel", engine.Action(func(engine.Call) {
		if job.InHeap() {
			h.pool.jobs.Remove(job)
			h.Drop(job.task)
		}
	}))
}
