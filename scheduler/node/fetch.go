package node

import (
	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

// A bodyTiming is when the body of a response that has arrived can be read.
type bodyTiming int

const (
	bodyAfterTick bodyTiming = iota // it flows through a stream, which starts on a tick
	bodyAtHand                      // as one that the program made, which takes two microtasks
	bodyTakesTrip                   // to the loop and back
)

// fetcher is what lies behind fetch.
type fetcher struct {
	*loop.Thread
	body  bodyTiming
	pool  *pool
	ticks *ticks
}

// install offers the fetch that browsers have, in the versions that have one.
func (f *fetcher) install() {
	f.Globals.Fallback(func(name string) (engine.Value, bool) {
		if name != "fetch" && name != "Headers" && name != "Request" && name != "Response" || !f.Library.Names().Table.Has(name) {
			return engine.Undefined, false
		}
		return f.Library.Require("fetch").Get(name), true
	})
	f.Host.Func("request", f.request)
	f.Host.Func("servesLocally", func(c engine.Call) engine.Value { return engine.Bool(f.servesLocally(c.Arg(0))) })
	f.Host.Action("readBody", func(c engine.Call) {
		t := f.CallbackTask(c.Arg(0).String(), c.Arg(2))
		switch {
		case c.Arg(1).IsUndefined() || f.body == bodyAtHand:
			f.Microtasks.Queue(f.NewTask(t.Name, engine.Undefined, func() { f.Microtasks.Queue(t) }))
		case f.body == bodyTakesTrip:
			f.pool.work(t, 0)
		default:
			f.ticks.add(t)
		}
	})
}

// servesLocally reports whether the program may have a server of its own at a URL.
func (f *fetcher) servesLocally(url engine.Value) bool {
	return f.Library.Loaded("net/server") && f.Library.Require("http/fetch").Method("isLocal", url).Bool()
}

// request answers from the program's own server, and otherwise with a simulated reply.
func (f *fetcher) request(c engine.Call) (cancel engine.Value) {
	if f.servesLocally(c.Arg(1)) {
		return f.Library.Require("http/fetch").Method("fetch", c.Args(1)...)
	}
	url, receive := c.Arg(1).String(), c.Arg(2).Keep()
	job := f.pool.arriveAt(f.NewTask(c.Arg(0).String(), engine.Undefined, func() {
		f.VM.Call(receive.Unkeep(), engine.Undefined, common.Reply(f.Thread, "", url))
	}), common.ExpectResponse(f.Thread, url))
	return f.VM.Function("cancel", engine.Action(func(engine.Call) {
		if job.InHeap() {
			f.pool.jobs.Remove(job)
			f.Drop(job.task)
		}
	}))
}
