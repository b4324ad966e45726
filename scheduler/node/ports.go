package node

import (
	"cmp"
	"slices"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

var (
	ruleMessagesFound = model.NewRule("poll.messages",
		"Poll looks at each message port in the order they were made, and takes what has been posted to it.")
	ruleMessage = model.NewRule("poll.message",
		"A port's messages arrive in the poll phase, with ticks and microtasks after each.")
)

// portPolicy is how a runtime delivers messages.
type portPolicy struct {
	rule         model.Rule
	closesAtOnce bool // a port that closes while it receives drops the rest of its messages
	afterEach    func(*host)
	// closed queues the task that emits a port's close event.
	closed func(*host, *loop.Task)
}

var nodePorts = portPolicy{rule: ruleMessage, afterEach: drainAfterMessage, closed: (*host).closeLater}

func drainAfterMessage(h *host) { h.drain(afterCallback) }

// messagesInOneGo is how many messages a port takes in one poll, unless more were already there.
const messagesInOneGo = 1000

// ports holds the message ports that have something to deliver. js/message-port.js is their face.
type ports struct {
	count int
	ready []*port
}

func (ps *ports) signalled() bool { return len(ps.ready) > 0 }

// takeReady gives the ports that have something to deliver now, each for emptyPort.
func (ps *ports) takeReady() (ready []*port) {
	ready, ps.ready = ps.ready, nil
	return ready
}

type port struct {
	number    int
	context   *loop.Context // in which it was made, and in which its listeners run
	messages  loop.FIFO[*loop.Task]
	handle    *handle // nil until the port is first referenced
	started   bool
	receiving bool
	closed    bool
	// closing is set once the other end has closed: this end follows after its last message.
	closing   bool
	onClose   func() *loop.Task
	signalled bool
}

func (h *host) installPorts() {
	for _, name := range []string{"MessageChannel", "MessagePort"} {
		h.Globals.Add(name, func() engine.Value { return h.Require("message-port").Get(name) })
	}
	h.Host.Func("newPort", func(c engine.Call) engine.Value {
		h.ports.count++
		emitClose := loop.Hold(c.Arg(0))
		made := h.NewTask("port close", engine.Undefined, func() { emitClose.Call(h.VM, engine.Undefined) })
		return h.VM.Wrap(engine.Null(), &port{number: h.ports.count, context: h.Context, onClose: func() *loop.Task {
			made.At = cmp.Or(h.Here(), made.At)
			return made
		}})
	})
	onPort := func(name string, f func(*port, engine.Call)) {
		h.Host.Action(name, func(c engine.Call) {
			if p, ok := engine.Unwrap[*port](c.Arg(0)); ok && !p.closed {
				f(p, c)
			}
		})
	}
	onPort("postToPort", func(p *port, c engine.Call) {
		var t *loop.Task
		h.inContext(p.context, func() { t = h.CallbackTask("message", c.Arg(1)) })
		t.Tag = "poll"
		p.messages.Push(t)
		h.Wait(t, 0, false)
		h.signal(p)
	})
	onPort("receivePort", func(p *port, _ engine.Call) { // a transferred port counts as made on arrival
		h.ports.ready = slices.DeleteFunc(h.ports.ready, func(ready *port) bool { return ready == p })
		h.ports.count++
		p.number, p.context, p.signalled = h.ports.count, h.Context, false
		h.signal(p)
	})
	onPort("startPort", func(p *port, _ engine.Call) {
		p.started = true
		h.signal(p)
	})
	onPort("refPort", func(p *port, c engine.Call) {
		if p.handle == nil {
			p.handle = h.openHandle(h.NewTask("MessagePort", engine.Undefined, nil),
				"has a message listener, and nothing is left that could post to it or close it")
		}
		h.setHandleRef(p.handle, c.Arg(1).Bool())
	})
	onPort("closePort", func(p *port, _ engine.Call) { h.closePort(p) })
	onPort("closePortLater", func(p *port, _ engine.Call) {
		p.closing = true
		h.signal(p)
	})
	h.Host.Func("takeFromPort", func(c engine.Call) engine.Value {
		p, ok := engine.Unwrap[*port](c.Arg(0))
		if ok = ok && p.messages.Len() > 0; ok {
			h.Drop(p.messages.Pop())
		}
		return engine.Bool(ok)
	})
}

func (p *port) hasWork() bool {
	return !p.closed && (p.started && p.messages.Len() > 0 || p.closing && p.messages.Len() == 0)
}

func (h *host) signal(p *port) {
	if p.hasWork() && !p.signalled {
		p.signalled = true
		at, _ := h.ports.after(p.number)
		h.ports.ready = slices.Insert(h.ports.ready, at, p)
	}
}

// after finds the first ready port that was made after a port.
func (ps *ports) after(number int) (int, bool) {
	at, _ := slices.BinarySearchFunc(ps.ready, number+1, func(p *port, n int) int { return p.number - n })
	return at, at < len(ps.ready)
}

func (h *host) closePort(p *port) {
	p.closed = true
	for p.messages.Len() > 0 && (!p.receiving || h.flavor.ports.closesAtOnce) {
		h.Drop(p.messages.Pop())
	}
	if p.handle != nil {
		h.closeHandle(p.handle, nil)
	}
	h.flavor.ports.closed(h, p.onClose())
}

// deliverMessages visits the ready ports once, oldest first. So a message to a younger port arrives
// in this same pass, and one to an older port, or to one made meanwhile, in the next.
func (h *host) deliverMessages() {
	youngest := h.ports.count
	for at, found := h.ports.after(0); found && h.ports.ready[at].number <= youngest; {
		p := h.ports.ready[at]
		if at == 0 {
			h.ports.ready = h.ports.ready[1:]
		} else {
			h.ports.ready = slices.Delete(h.ports.ready, at, at+1)
		}
		h.emptyPort(p)
		at, found = h.ports.after(p.number)
	}
}

func (h *host) emptyPort(p *port) {
	p.receiving = true
	for left := max(p.messages.Len(), messagesInOneGo); left > 0 && p.started && p.messages.Len() > 0; left-- {
		if p.messages.Peek().In() == model.Waiting {
			h.Step(model.KindEvent, ruleMessagesFound, "Poll finds messages on a port")
			for _, t := range p.messages.Items()[:min(left, p.messages.Len())] {
				h.PutRanked(t, model.IO, polledRank)
			}
		}
		if h.callOwingDrain(p.messages.Pop(), h.flavor.ports.rule) {
			h.flavor.ports.afterEach(h)
		}
	}
	p.receiving = false
	if p.closing && p.hasWork() && p.messages.Len() == 0 {
		h.Step(model.KindEvent, ruleMessagesFound, "Poll finds that a port's other end has closed")
		h.closePort(p)
	}
	h.drain(afterMicrotasks)
	p.signalled = false
	h.signal(p)
}
