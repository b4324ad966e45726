package node

import (
	"cmp"
	"slices"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

var (
	ruleMessagesFound = model.NewRule("poll.messages")
	ruleLeftover      = model.NewRule("thread.leftover")
	ruleMessage       = model.NewRule("poll.message")
)

// portPolicy is how a runtime delivers messages.
type portPolicy struct {
	rule         model.Rule
	closesAtOnce bool // a port that closes while it receives drops the rest of its messages
	ticksWait    bool // only microtasks run between the messages of one port
	crossThreads bool // the Workers of the runtime are modelled
	closing      closeTiming
	context      portContext
}

// A portContext is the async context in which a port's listeners run.
type portContext int

const (
	whereMade portContext = iota
	whereStarted
	nowhere
)

// A closeTiming is when a port emits its close event.
type closeTiming int

const (
	inClosePhase closeTiming = iota
	asMicrotask
	never
)

// messagesInOneGo is how many messages a port takes in one poll, unless more were already there.
const messagesInOneGo = 1000

// ports holds the message ports that have something to deliver. js/message-port.js is their face.
type ports struct {
	*loop.Thread
	policy portPolicy
	io     *ioQueues
	ticks  *ticks
	errors *uncaughtErrors

	count int
	ready []*port
	all   []*port // only in an observed run
}

func (ps *ports) signalled() bool { return len(ps.ready) > 0 || ps.Agent.HasMail() }

// takeReady gives the ports that have something to deliver now, each for empty.
func (ps *ports) takeReady() (ready []*port) {
	ready, ps.ready = ps.ready, nil
	return ready
}

type port struct {
	common.Port
	number    int
	context   *loop.Context // in which it was made
	messages  loop.FIFO[*loop.Task]
	handle    *handle // nil until the port is first referenced
	receiving bool
	// closing is set once the other end has closed: this end follows after its last message.
	closing   bool
	onClose   *loop.Task
	signalled bool
	// startContext is the one in which it was first woken after its start.
	startContext *loop.Context
	woken        bool
	rule         model.Rule
	// leftovers are the ports that are read to their ends before this one's message.
	leftovers []*port
}

func (ps *ports) install() {
	for _, name := range []string{"MessageChannel", "MessagePort"} {
		ps.Globals.Add(name, func() engine.Value { return ps.Library.Require("message-port").Get(name) })
	}
	common.InstallPorts(ps.Thread, ps)
	onPort := func(name string, f func(*port, engine.Call)) { ps.Host.Func(name, common.OnPort(f)) }
	onPort("receivePort", func(p *port, _ engine.Call) { // a transferred port counts as made on arrival
		ps.ready = slices.DeleteFunc(ps.ready, func(ready *port) bool { return ready == p })
		ps.count++
		p.number, p.context, p.signalled = ps.count, ps.Context, false
		ps.Wake(p)
	})
	onPort("refPort", func(p *port, c engine.Call) {
		if p.handle == nil {
			p.handle = ps.io.openHandle(ps.NewTask("MessagePort", engine.Undefined, nil),
				model.NewFact("forever.port"))
		}
		ps.io.setHandleRef(p.handle, c.Arg(1).Bool())
	})
	onPort("stopPort", func(p *port, _ engine.Call) { p.Started = false })
	onPort("closePortLater", func(p *port, _ engine.Call) {
		p.closing = true
		ps.Wake(p)
	})
	ps.Host.Func("takeFromPort", func(c engine.Call) engine.Value {
		p, ok := engine.Unwrap[*port](c.Arg(0))
		if c.Arg(1).Bool() {
			ps.Agent.Collect()
		}
		if ok = ok && p.messages.Len() > 0; ok {
			ps.Drop(p.messages.Pop())
		}
		return engine.Bool(ok)
	})
}

// Open makes a port in the running code's async context.
func (ps *ports) Open(emitClose engine.Value) *port {
	ps.count++
	callback := loop.Hold(emitClose)
	onClose := ps.NewTask("port close", engine.Undefined, func() { callback.Call(ps.VM, engine.Undefined) })
	p := &port{number: ps.count, context: ps.Context, onClose: onClose, rule: ps.policy.rule}
	if ps.Observed() {
		ps.all = append(ps.all, p)
	}
	return p
}

// openOwn makes a port for the runtime's own tasks.
func (ps *ports) openOwn(rule model.Rule) *port {
	p := ps.Open(engine.Undefined)
	p.Started, p.rule = true, rule
	return p
}

// Post leaves a message for poll to find.
func (ps *ports) Post(p *port, dispatch, target engine.Value, announced *loop.Task) {
	var t *loop.Task
	inContext(ps.Thread, p.context, func() { t = ps.CallbackTask("message", dispatch) })
	if dispatch := t.Do; ps.policy.context != whereMade {
		t.Do = func() { inContext(ps.Thread, p.startContext, dispatch) }
	}
	ps.NameByListener(t, target, "message")
	if t.Tag = "poll"; announced != nil {
		t.StandFor(announced)
	}
	ps.add(p, t)
}

func (ps *ports) add(p *port, t *loop.Task) {
	if p.messages.Push(t); t.In() != model.Waiting {
		ps.Wait(t, 0, false)
	}
}

func (p *port) hasWork() bool {
	return !p.Closed && (p.Started && p.messages.Len() > 0 || p.closing && p.messages.Len() == 0)
}

// Wake puts a port that has work among the ready ones.
func (ps *ports) Wake(p *port) {
	if p.Started && !p.woken && ps.policy.context == whereStarted {
		p.woken, p.startContext = true, ps.Context
	}
	if p.hasWork() && !p.signalled {
		p.signalled = true
		at, _ := ps.after(p.number)
		ps.ready = slices.Insert(ps.ready, at, p)
	}
}

// after finds the first ready port that was made after a port.
func (ps *ports) after(number int) (int, bool) {
	at, _ := slices.BinarySearchFunc(ps.ready, number+1, func(p *port, n int) int { return p.number - n })
	return at, at < len(ps.ready)
}

// Close drops what a port has not begun to receive, and queues its close event.
func (ps *ports) Close(p *port, target engine.Value) {
	p.Closed = true
	for p.messages.Len() > 0 && (!p.receiving || ps.policy.closesAtOnce) {
		ps.Drop(p.messages.Pop())
	}
	if p.handle != nil {
		ps.io.closeHandle(p.handle, nil)
	}
	ps.NameByListener(p.onClose, target, "close")
	p.onClose.At = cmp.Or(ps.Source.Here(), p.onClose.At)
	switch ps.policy.closing {
	case inClosePhase:
		ps.io.closeLater(p.onClose)
	case asMicrotask:
		ps.Microtasks.Queue(p.onClose)
	case never:
	}
}

// deliver visits the ready ports once, oldest first. So a message to a younger port arrives
// in this same pass, and one to an older port, or to one made meanwhile, in the next.
func (ps *ports) deliver() {
	ps.Agent.Collect()
	youngest := ps.count
	for at, found := 0, len(ps.ready) > 0; found && ps.ready[at].number <= youngest; {
		p := ps.ready[at]
		if at == 0 {
			ps.ready = ps.ready[1:]
		} else {
			ps.ready = slices.Delete(ps.ready, at, at+1)
		}
		ps.empty(p)
		at, found = ps.after(p.number)
	}
}

// showFound moves the next of a port's messages to the queue, unless they are there.
func (ps *ports) showFound(p *port, most int, rule model.Rule) {
	if p.messages.Peek().In() == model.Waiting {
		ps.Steps.Event(rule, model.NewFact("detail.port-messages"))
		for _, t := range p.messages.Items()[:min(most, p.messages.Len())] {
			ps.PutRanked(t, model.IO, polledRank)
		}
	}
}

// readLeftovers runs a port's messages with no drain between them.
func (ps *ports) readLeftovers(p *port) {
	for p.receiving = true; p.Started && p.messages.Len() > 0; {
		ps.showFound(p, p.messages.Len(), ruleLeftover)
		ps.errors.call(p.messages.Pop(), ruleLeftover)
	}
	ps.stopReceiving(p)
}

// stopReceiving has the messages that were found wait again, if the port has lost its listener.
func (ps *ports) stopReceiving(p *port) {
	p.receiving = false
	for _, t := range p.messages.Items() {
		if t.In() == model.Waiting {
			break
		}
		ps.Wait(t, 0, false)
	}
}

func (ps *ports) empty(p *port) {
	found := ruleMessagesFound
	for _, other := range p.leftovers {
		ps.readLeftovers(other)
		found = ruleLeftover
	}
	p.receiving = true
	for left := max(p.messages.Len(), messagesInOneGo); left > 0 && p.Started && p.messages.Len() > 0; left-- {
		ps.showFound(p, left, found)
		if owed := ps.errors.callOwingDrain(p.messages.Pop(), p.rule); owed && ps.policy.ticksWait {
			ps.ticks.runMicrotasks(ps.policy.rule)
		} else if owed {
			ps.ticks.drain(afterCallback)
		}
		if p.messages.Len() == 0 { // another thread may have sent more meanwhile
			ps.Agent.Collect()
		}
	}
	ps.stopReceiving(p)
	if p.closing && p.hasWork() && p.messages.Len() == 0 {
		ps.Steps.Event(ruleMessagesFound, model.NewFact("detail.port-closed"))
		ps.Close(p, engine.Undefined)
	}
	if ps.policy.ticksWait {
		ps.ticks.drain(drainRules{afterMicrotasks.tick, ps.policy.rule})
	} else {
		ps.ticks.drain(afterThrow)
	}
	p.signalled = false
	ps.Wake(p)
}
