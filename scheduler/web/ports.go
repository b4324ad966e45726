package web

import (
	"slices"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

var ruleWorkerMessage = model.NewRule("thread.message")

// port is the receiving side of a MessagePort.
type port struct {
	common.Port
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
	all       []*port // only in an observed run
}

func (ps *ports) install() { common.InstallPorts(ps.loop, ps) }

// Open makes a port, which in a browser has no close event.
func (ps *ports) Open(engine.Value) *port {
	p := &port{}
	if ps.loop.Observed() {
		ps.all = append(ps.all, p)
	}
	return p
}

// Post holds a message until its port can take it.
func (ps *ports) Post(p *port, dispatch, target engine.Value, announced *loop.Task) {
	dispatch.Keep()
	t := ps.tasks.ownTask("port message", ps.profile.rules.portMessage, func() {
		ps.loop.VM.Call(dispatch.Unkeep(), engine.Undefined)
		if !p.Closed {
			p.queued.Pop()
			ps.releaseBacklog(p)
		}
	})
	ps.loop.NameByListener(t.Task, target, "message")
	if announced != nil {
		t.StandFor(announced)
	}
	p.held.Push(t)
	if announced == nil && (!p.Started || p.queued.Len() > 0) {
		ps.loop.Wait(t.Task, 0, true)
	}
	if !p.Started && p.held.Len() == 1 {
		ps.unstarted = append(ps.unstarted, p)
	}
	if announced != nil {
		t.rule = ruleWorkerMessage
	} else if p.queued.Len() > 0 {
		t.rule = ps.profile.rules.heldMessage
	}
}

// hintUndelivered explains a message that the run ends without.
func (ps *ports) hintUndelivered() {
	if i := slices.IndexFunc(ps.unstarted, func(p *port) bool { return p.held.Len() > 0 }); i >= 0 {
		ps.loop.Hint(model.NewFact("browser.advice.port-not-started", ps.loop.Source.Where(ps.unstarted[i].held.Peek().At)))
	}
}

// Wake queues the first message of a port that has no delivery under way.
func (ps *ports) Wake(p *port) {
	if p.Started && p.queued.Len() == 0 && p.held.Len() > 0 {
		ps.release(p)
	}
}

func (ps *ports) releaseBacklog(p *port) {
	ps.Wake(p)
	for ps.profile.releasesPortBacklog && p.held.Len() > 0 {
		ps.release(p)
	}
}

func (ps *ports) release(p *port) {
	ps.tasks.queue(p.held.Peek())
	p.queued.Push(p.held.Pop())
}

// Close cancels a port's messages.
func (ps *ports) Close(p *port, _ engine.Value) {
	if p.Started && ps.profile.deliversAfterClose {
		return
	}
	for _, t := range append(p.queued.Items(), p.held.Items()...) {
		ps.tasks.cancel(t)
	}
	*p = port{Port: common.Port{Closed: true}}
}
