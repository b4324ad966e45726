package common

import (
	"slices"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/inspect"
	"github.com/evtui/evtui/scheduler/loop"
)

// A message is named by a few words of its data. Each name takes room in a trace, so only the first get one.
const (
	quotedMessages = 2000
	quoteLength    = 40
)

// Exchange carries the messages between the threads of a run. js/links.js is its face.
type Exchange struct {
	links  []*Link
	bytes  int // of the messages on their way
	quoted int
}

// Link is one end of a channel between threads.
type Link struct {
	peer   *Link
	holder *loop.Agent // that has it, or that it is on its way to
	// receive is nil until the holder is ready for messages.
	receive    func(*message)
	held       loop.FIFO[*message]
	closed     bool
	hearsClose bool // its holder wants to know when the other end closes
}

// A message with no parcel says that the other end has closed.
type message struct {
	parcel *engine.Parcel
	to     *loop.Agent
	Sent
}

// Sent is the sending of a message to another thread.
type Sent struct {
	Task *loop.Task // under which it has been announced, or nil
	At   loop.Moment
}

// Connect makes a channel between two threads.
func (x *Exchange) Connect(a, b *loop.Agent) (near, far *Link) {
	near, far = &Link{holder: a}, &Link{holder: b}
	near.peer, far.peer = far, near
	if len(x.links) == cap(x.links) {
		x.links = slices.DeleteFunc(x.links, func(l *Link) bool { return l.closed })
	}
	x.links = append(x.links, near, far)
	return near, far
}

// Join gives a thread the host functions behind js/links.js.
func (x *Exchange) Join(t *loop.Thread) {
	onLink := func(name string, do func(*Link, engine.Call)) {
		t.Host.Action(name, func(c engine.Call) {
			l, _ := engine.Unwrap[*Link](c.Arg(0))
			do(l, c)
		})
	}
	t.Host.Func("openLinks", func(engine.Call) engine.Value {
		near, far := x.Connect(t.Agent, t.Agent)
		return t.VM.Array(t.VM.Wrap(engine.Null(), near), t.VM.Wrap(engine.Null(), far))
	})
	onLink("attachLink", func(l *Link, c engine.Call) {
		l.hearsClose = c.Arg(2).Bool()
		x.attach(t, l, c.Arg(1).Keep())
	})
	onLink("detachLink", func(l *Link, c engine.Call) {
		l.receive = nil
		later := l.held
		l.held = loop.FIFO[*message]{}
		for _, unread := range c.Arg(1).Items() {
			l.held.Push(&message{parcel: x.Pack(t, unread, nil)})
		}
		for later.Len() > 0 {
			l.held.Push(later.Pop())
		}
	})
	onLink("sendOverLink", func(l *Link, c engine.Call) {
		if t.Agent.Sync(); l.peer.closed {
			return
		}
		to, label := l.peer.holder, model.Label{Name: model.NameMessage}
		if x.MayQuote() {
			label.Callback = inspect.Preview(t.VM, c.Arg(2), quoteLength)
		}
		l.peer.push(t.Agent, &message{x.Pack(t, c.Arg(1), to), to, Sent{t.Agent.Announce(to, label), t.Clock.Now()}})
	})
	onLink("closeLink", func(l *Link, _ engine.Call) {
		t.Agent.Sync()
		x.close(t.Agent, l)
	})
}

// MayQuote reports whether another message may be named by its data.
func (x *Exchange) MayQuote() bool {
	x.quoted++
	return x.quoted <= quotedMessages
}

// Pack takes what js/links.js has flattened. The links in it are on their way to a thread, if that is known.
func (x *Exchange) Pack(t *loop.Thread, items engine.Value, to *loop.Agent) *engine.Parcel {
	parcel := engine.Pack(items)
	for i := range items.Index(0).Int() {
		if l, _ := engine.Unwrap[*Link](items.Index(1 + i)); to != nil {
			l.holder = to
		}
	}
	x.bytes += parcel.Size
	t.Limiter.LimitMemory(x.bytes)
	return &parcel
}

// Unpack undoes Pack.
func (x *Exchange) Unpack(t *loop.Thread, parcel *engine.Parcel) engine.Value {
	x.bytes -= parcel.Size
	return t.VM.Unpack(*parcel)
}

// attach has a function called with the items of each message and its task, and with nothing when the other end closes.
func (x *Exchange) attach(t *loop.Thread, l *Link, receive engine.Value) {
	l.holder, l.receive = t.Agent, func(m *message) {
		if m.parcel == nil {
			t.VM.Call(receive, engine.Undefined)
			return
		}
		if m.Task != nil && m.to != t.Agent { // the link has moved on since
			t.Drop(m.Task)
			m.Task = nil
		}
		t.VM.Call(receive, engine.Undefined, x.Unpack(t, m.parcel), t.VM.Wrap(engine.Null(), m.Sent))
	}
	l.flush(t.Agent)
}

func (l *Link) push(from *loop.Agent, m *message) {
	to := l.holder
	l.held.Push(m)
	from.Send(to, func() { l.flushOne(to) })
}

// flushOne is what each letter does, so that the messages of several links keep their order.
func (l *Link) flushOne(holder *loop.Agent) bool {
	has := l.holder == holder && l.receive != nil && l.held.Len() > 0
	if has {
		l.receive(l.held.Pop())
	}
	return has
}

func (l *Link) flush(holder *loop.Agent) {
	for more := true; more; {
		more = l.flushOne(holder)
	}
}

func (x *Exchange) close(by *loop.Agent, l *Link) {
	if l.closed {
		return
	}
	for l.closed, l.receive = true, nil; l.held.Len() > 0; {
		if m := l.held.Pop(); m.parcel != nil {
			x.bytes -= m.parcel.Size
			by.Withdraw(m.Task)
		}
	}
	if !l.peer.closed && (l.peer.hearsClose || l.peer.receive == nil) {
		l.peer.push(by, &message{})
	}
}

// Leave closes the links of a thread that is ending.
func (x *Exchange) Leave(a *loop.Agent) {
	for _, l := range x.links {
		if l.holder == a {
			x.close(a, l)
		}
	}
}

// SentOf takes what came with a message. It gives the zero Sent for one from the same thread.
func SentOf(v engine.Value) Sent {
	sent, _ := engine.Unwrap[Sent](v)
	return sent
}
