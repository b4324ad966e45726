package web

import (
	"strings"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

// origin is where the page seems to come from.
const origin = "http://localhost"

// bodyLag is how long a response's body trails its headers.
const bodyLag = 300 * time.Microsecond

var (
	ruleResponse       = model.NewRule("browser.response")
	ruleBody           = model.NewRule("browser.response-body")
	ruleRequestTimeout = model.NewRule("browser.request-timeout")
)

// network simulates the responses to fetch and XMLHttpRequest.
type network struct {
	loop  *loop.Thread
	tasks *taskQueue
}

func (n *network) install() {
	n.loop.Host.Func("request", func(c engine.Call) engine.Value {
		url, receive := c.Arg(1).String(), c.Arg(2).Keep()
		t := n.tasks.ownTask(c.Arg(0).String(), ruleResponse, func() {
			reply := common.Reply(n.loop, origin, url)
			reply.Define("arrived", engine.Number(float64(n.loop.Clock.Now().At)))
			n.loop.VM.Call(receive.Unkeep(), engine.Undefined, reply)
		})
		t.Tag = "simulated"
		n.tasks.expect(t, common.ExpectResponse(n.loop, strings.TrimPrefix(url, origin)))
		return n.canceller(t)
	})
	n.loop.Host.Func("requestNow", func(c engine.Call) engine.Value {
		n.loop.Clock.Block(common.ExpectResponse(n.loop, strings.TrimPrefix(c.Arg(0).String(), origin)))
		return common.Reply(n.loop, origin, c.Arg(0).String())
	})
	n.loop.Host.Func("requestTimeout", func(c engine.Call) engine.Value {
		t := n.tasks.libraryTask("XMLHttpRequest timeout", c.Arg(0), ruleRequestTimeout)
		n.tasks.expect(t, n.loop.Clock.Now().Add(milliseconds(c.Arg(1))))
		return n.canceller(t)
	})
	n.loop.Host.Action("nextPacket", n.nextPacket)
	n.loop.Host.Action("readBody", func(c engine.Call) {
		t := n.tasks.libraryTask(c.Arg(0).String(), c.Arg(2), ruleBody)
		if arrived := c.Arg(1); arrived.IsNumber() && float64(n.loop.Clock.Now().At-bodyLag) < arrived.Float() {
			n.tasks.expect(t, n.loop.Clock.Now().Add(bodyLag))
		} else {
			n.tasks.queue(t)
		}
	})
}

// nextPacket goes on to the next part of a response. That usually came with the last, but may let other tasks pass.
func (n *network) nextPacket(c engine.Call) {
	at := n.loop.Source.Here()
	cause := func(int) model.Fact { return model.NewFact("browser.cause.response-in-parts", n.loop.Source.Where(at)) }
	if n.tasks.runnable.Len() == 0 || n.loop.Chooser.Choose(2, cause) == 0 {
		n.loop.VM.Call(c.Arg(0), engine.Undefined)
		return
	}
	t := n.tasks.libraryTask("XMLHttpRequest", c.Arg(0), ruleResponse)
	t.Tag = "simulated"
	n.tasks.queue(t)
}

// canceller makes a function that cancels a task.
func (n *network) canceller(t *task) engine.Value {
	return n.loop.VM.Function("cancel", engine.Action(func(engine.Call) { n.tasks.cancel(t) }))
}
