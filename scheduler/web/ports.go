package web

import (
	"slices"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

// port is the receiving side of a MessagePort.
type port struct {
	started, closed bool
	// held are the messages that have no place in the task queue yet.
	held loop.FIFO[*task]
	// queued are those that have, the one being delivered included.
	queued loop.FIFO[*task]
}

// ports delivers the messages of MessageChannels.
type ports struct {
	loop    *loop.Thread
	profile *profile
	tasks   *taskQueue

	// unstarted are the ports that were sent a message before they were started.
	unstarted []*port
}

func (ps *ports) install() {
	onPort := func(do func(*port, engine.Call)) engine.Func {
		return engine.Action(func(c engine.Call) {
			if p, _ := engine.Unwrap[*port](c.Arg(0)); !p.closed {
				do(p, c)
			}
		})
	}
	ps.loop.Host.Func("openPort", func(engine.Call) engine.Value { return ps.loop.VM.Wrap(engine.Null(), &port{}) })
	ps.loop.Host.Func("postToPort", onPort(ps.post))
	ps.loop.Host.Func("closePort", onPort(ps.close))
	ps.loop.Host.Func("startPort", onPort(func(p *port, _ engine.Call) {
		p.started = true
		ps.wake(p)
	}))
}

func (ps *ports) post(p *port, c engine.Call) {
	t := ps.tasks.libraryTask("port message", c.Arg(1), ps.profile.rules.portMessage)
	deliver := t.Do
	t.Do = func() {
		deliver()
		if !p.closed {
			p.queued.Pop()
			ps.releaseBacklog(p)
		}
	}
	p.held.Push(t)
	if !p.started || p.queued.Len() > 0 {
		ps.loop.Wait(t.Task, 0, true)
	}
	if !p.started && p.held.Len() == 1 {
		ps.unstarted = append(ps.unstarted, p)
	}
	if p.queued.Len() > 0 {
		t.rule = ps.profile.rules.heldMessage
	}
	ps.wake(p)
}

// hintUndelivered explains a message that the run ends without.
func (ps *ports) hintUndelivered() {
	if i := slices.IndexFunc(ps.unstarted, func(p *port) bool { return p.held.Len() > 0 }); i >= 0 {
		ps.loop.Hint(model.NewFact("browser.advice.port-not-started", ps.loop.Source.Where(ps.unstarted[i].held.Peek().At)))
	}
}

// wake queues the first message of a port that has no delivery under way.
func (ps *ports) wake(p *port) {
	if p.started && p.queued.Len() == 0 && p.held.Len() > 0 {
		ps.release(p)
	}
}

func (ps *ports) releaseBacklog(p *port) {
	ps.wake(p)
	for ps.profile.releasesPortBacklog && p.held.Len() > 0 {
		ps.release(p)
	}
}

func (ps *ports) release(p *port) {
	t := p.held.Pop()
	p.queued.Push(t)
	ps.tasks.queue(t)
}

func (ps *ports) close(p *port, _ engine.Call) {
	if p.started && ps.profile.deliversAfterClose {
		return
	}
	for _, t := range append(p.queued.Items(), p.held.Items()...) {
		ps.tasks.cancel(t)
	}
	*p = port{closed: true}
}
