package web

import (
	"slices"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

var (
	ruleBroadcast = model.NewRule("browser.broadcast",
		"A broadcast goes by way of the browser, and comes back as one task for each other channel.")
)

// port is the receiving side of a MessagePort.
type port struct {
	started, closed bool
	// held are the messages that have no place in the task queue yet.
	held loop.FIFO[*task]
	// queued are those that have, the one being delivered included.
	queued loop.FIFO[*task]
}

// broadcasts is when the latest broadcasts were sent, and when they arrive.
type broadcasts struct {
	sent   time.Duration
	arrive loop.Moment
}

func (b *browser) installMessages() {
	onPort := func(do func(*port, engine.Call)) engine.Func {
		return engine.Action(func(c engine.Call) {
			if p, _ := engine.Unwrap[*port](c.Arg(0)); !p.closed {
				do(p, c)
			}
		})
	}
	b.Host.Func("openPort", func(engine.Call) engine.Value { return b.VM.Wrap(engine.Null(), &port{}) })
	b.Host.Func("postToPort", onPort(b.postToPort))
	b.Host.Func("closePort", onPort(b.closePort))
	b.Host.Func("startPort", onPort(func(p *port, _ engine.Call) {
		p.started = true
		b.wakePort(p)
	}))
	b.Host.Action("postToWindow", b.postToWindow)
	b.Host.Action("broadcast", b.broadcast)
}

func (b *browser) postToPort(p *port, c engine.Call) {
	t := b.libraryTask("port message", c.Arg(1), b.vendor.rules.portMessage)
	deliver := t.Do
	t.Do = func() {
		deliver()
		if !p.closed {
			p.queued.Pop()
			b.releaseBacklog(p)
		}
	}
	p.held.Push(t)
	if !p.started || p.queued.Len() > 0 {
		b.Wait(t.Task, 0, true)
	}
	if !p.started && p.held.Len() == 1 {
		b.unstarted = append(b.unstarted, p)
	}
	if p.queued.Len() > 0 {
		t.rule = b.vendor.rules.heldMessage
	}
	b.wakePort(p)
}

// hintUndelivered explains a message that the run ends without.
func (b *browser) hintUndelivered() {
	if i := slices.IndexFunc(b.unstarted, func(p *port) bool { return p.held.Len() > 0 }); i >= 0 {
		b.Hint("The message from " + b.Place(b.unstarted[i].held.Peek().At) +
			" never arrives: its port needs onmessage, or a call of start().")
	}
}

// wakePort queues the first message of a port that has no delivery under way.
func (b *browser) wakePort(p *port) {
	if p.started && p.queued.Len() == 0 && p.held.Len() > 0 {
		b.release(p)
	}
}

func (b *browser) releaseBacklog(p *port) {
	b.wakePort(p)
	for b.vendor.releasesPortBacklog && p.held.Len() > 0 {
		b.release(p)
	}
}

func (b *browser) release(p *port) {
	t := p.held.Pop()
	p.queued.Push(t)
	b.queue(t)
}

func (b *browser) closePort(p *port, _ engine.Call) {
	if p.started && b.vendor.deliversAfterClose {
		return
	}
	for _, t := range append(p.queued.Items(), p.held.Items()...) {
		b.cancel(t)
	}
	*p = port{closed: true}
}

func (b *browser) postToWindow(c engine.Call) {
	t := b.libraryTask("window message", c.Arg(0), b.vendor.rules.windowMessage)
	if b.vendor.holdsMessagesUntilLoad && b.page.state != complete {
		b.page.afterLoad = append(b.page.afterLoad, t)
		b.Wait(t.Task, 0, true)
		return
	}
	b.queue(t)
}

func (b *browser) broadcast(c engine.Call) {
	const trip = 100 * time.Microsecond
	t := b.libraryTask("broadcast message", c.Arg(0), ruleBroadcast)
	// Broadcasts keep their order, so those on their way share one arrival.
	if now := b.Now(); now.At >= b.broadcasts.sent+trip || b.broadcasts.arrive.At == 0 {
		b.broadcasts.sent = now.At
		b.broadcasts.arrive = b.Expect(now.Add(trip), loop.Range{Early: 1, Late: 2},
			func() string { return "the broadcast from " + b.Place(t.At) })
	}
	b.expect(t, b.broadcasts.arrive)
}
