package web

import (
	"strings"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/engine"
)

// origin is where the page seems to come from.
const origin = "http://localhost"

// bodyLag is how long a response's body trails its headers.
const bodyLag = 300 * time.Microsecond

var (
	ruleResponse = model.NewRule("browser.response",
		"A response comes in as a task, however fast the server is. This one is simulated.")
	ruleBody = model.NewRule("browser.response-body",
		"Reading a body takes a task of its own, even when all of it has arrived.")
	ruleRequestTimeout = model.NewRule("browser.request-timeout",
		"A request's timeout is a timer that races its response.")
)

func (b *browser) installNetwork() {
	b.Host.Func("request", func(c engine.Call) engine.Value {
		url, receive := c.Arg(1).String(), c.Arg(2).Keep()
		t := b.ownTask(c.Arg(0).String(), ruleResponse, func() {
			reply := common.Reply(b.Loop, origin, url)
			reply.Define("arrived", engine.Number(float64(b.Now().At)))
			b.VM.Call(receive.Unkeep(), engine.Undefined, reply)
		})
		t.Tag = "simulated"
		b.expect(t, common.ExpectResponse(b.Loop, strings.TrimPrefix(url, origin)))
		return b.canceller(t)
	})
	b.Host.Func("requestNow", func(c engine.Call) engine.Value {
		b.Block(common.ExpectResponse(b.Loop, strings.TrimPrefix(c.Arg(0).String(), origin)))
		return common.Reply(b.Loop, origin, c.Arg(0).String())
	})
	b.Host.Func("requestTimeout", func(c engine.Call) engine.Value {
		t := b.libraryTask("XMLHttpRequest timeout", c.Arg(0), ruleRequestTimeout)
		b.expect(t, b.Now().Add(milliseconds(c.Arg(1))))
		return b.canceller(t)
	})
	b.Host.Action("nextPacket", b.nextPacket)
	b.Host.Action("readBody", func(c engine.Call) {
		t := b.libraryTask(c.Arg(0).String(), c.Arg(2), ruleBody)
		if arrived := c.Arg(1); arrived.IsNumber() && float64(b.Now().At-bodyLag) < arrived.Float() {
			b.expect(t, b.Now().Add(bodyLag))
		} else {
			b.queue(t)
		}
	})
}

// nextPacket goes on to the next part of a response. That usually came with the last, but may let other tasks pass.
func (b *browser) nextPacket(c engine.Call) {
	at := b.Here()
	cause := func(int) string { return "the response for " + b.Place(at) + " came in parts" }
	if b.tasks.runnable.Len() == 0 || b.Choose(2, cause) == 0 {
		b.VM.Call(c.Arg(0), engine.Undefined)
		return
	}
	t := b.libraryTask("XMLHttpRequest", c.Arg(0), ruleResponse)
	t.Tag = "simulated"
	b.queue(t)
}

// canceller makes a function that cancels a task.
func (b *browser) canceller(t *task) engine.Value {
	return b.VM.Function("cancel", engine.Action(func(engine.Call) { b.cancel(t) }))
}
