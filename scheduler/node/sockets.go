package node

import (
	"cmp"
	"slices"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

// A socket is a server or one end of a connection, as the loop sees it. js/net/loopback.js moves the bytes.
type socket struct {
	*handle
	context *loop.Context // of its events
	unread  []*loop.Task  // its events that poll may not have found yet
	// place is where it stands in the next poll's batch. The kernel keeps a socket that it has just
	// reported ahead of those that become ready while that socket's callback runs.
	place int
	held  []*poolJob // an event that is delayed, and those that wait behind it
}

// sockets gives the loop the events of net and http.
type sockets struct {
	*loop.Thread
	io   *ioQueues
	pool *pool

	polled *socket // the one whose callback ran last
}

// function finds the host functions behind net and http.
func (ss *sockets) function(name string) engine.Func {
	onSocket := func(do func(*socket, engine.Call)) engine.Func {
		return engine.Action(func(c engine.Call) {
			if s, ok := engine.Unwrap[*socket](c.Arg(0)); ok && !s.closed {
				do(s, c)
			}
		})
	}
	switch name {
	case "openSocket":
		return func(c engine.Call) engine.Value {
			opened := ss.io.openHandle(ss.NewTask(c.Arg(0).String(), engine.Undefined, nil), c.Arg(1).Fact())
			return ss.VM.Wrap(engine.Null(), &socket{handle: opened, context: ss.Context})
		}
	case "holdSocket":
		return onSocket(func(s *socket, c engine.Call) { ss.io.setHandleRef(s.handle, c.Arg(1).Bool()) })
	case "adoptSocket":
		return onSocket(func(s *socket, _ engine.Call) { s.context = ss.Context })
	case "socketEvent":
		return onSocket(ss.event)
	case "closeSocket":
		return onSocket(ss.close)
	case "simulatedBody":
		return func(c engine.Call) engine.Value {
			return ss.VM.String(common.SimulatedBody(ss.Thread, "", c.Arg(0).String()))
		}
	}
	return nil
}

// task makes a task that belongs to the line that opened a socket.
func (ss *sockets) task(s *socket, event string, function, owner engine.Value) *loop.Task {
	t, callback := s.task.Again(), loop.Hold(function)
	t.Name += " " + event
	if event == "connection" || event == "data" || event == "close" { // the others may fail, or are emitted later
		ss.NameByListener(t, owner, event)
	}
	t.Do = func() {
		ss.polled, s.place = s, len(ss.io.ready)
		inContext(ss.Thread, s.context, func() { callback.CallLast(ss.VM) })
	}
	return t
}

// event is host.socketEvent(socket, name, phase, callback, url, owner). With a URL it is a simulated response.
func (ss *sockets) event(s *socket, c engine.Call) {
	t := ss.task(s, c.Arg(1).String(), c.Arg(3), c.Arg(5))
	switch {
	case c.Arg(2).String() == "pending":
		ss.io.pend(t)
	case c.Arg(4).IsString():
		ss.pool.arriveAt(t, common.ExpectResponse(ss.Thread, c.Arg(4).String()))
	case ss.holdUp(s, t, c.Arg(1).String()):
	default:
		ss.io.deliver(t)
		if last := len(ss.io.ready) - 1; ss.polled == s && ss.Phase() == model.PhasePoll && s.place < last {
			ss.io.ready = slices.Insert(ss.io.ready[:last], s.place, t)
		}
		s.unread = append(slices.DeleteFunc(s.unread, func(old *loop.Task) bool { return old.In() != model.Waiting }), t)
	}
}

// holdUp reports whether an event is delayed. A socket's events stay in order, and a server hears of a connection
// as soon as it is made.
func (ss *sockets) holdUp(s *socket, t *loop.Task, event string) bool {
	s.held = slices.DeleteFunc(s.held, func(job *poolJob) bool { return !job.InHeap() })
	at := ss.Clock.Now()
	switch {
	case len(s.held) > 0:
		at = s.held[0].done
	case event == "connection" || slices.ContainsFunc(s.unread, func(old *loop.Task) bool { return old.In() == model.Waiting }):
		return false
	default:
		delay := ss.Chooser.Operations.Begin(ss.Thread, t, model.SocketEvent, at).Total()
		if delay == 0 {
			return false
		}
		at = at.Add(delay)
	}
	s.held = append(s.held, ss.pool.addJob(t, "poll", at))
	return true
}

func (ss *sockets) close(s *socket, c engine.Call) {
	for _, job := range s.held {
		if job.InHeap() {
			ss.pool.jobs.Remove(job)
			ss.Drop(job.task)
		}
	}
	for _, t := range s.unread {
		if t.In() == model.Waiting {
			ss.io.ready = slices.DeleteFunc(ss.io.ready, func(ready *loop.Task) bool { return ready == t })
			ss.Drop(t)
		}
	}
	var onClose *loop.Task
	if c.Arg(1).IsFunction() {
		onClose = ss.task(s, "close", c.Arg(1), c.Arg(2))
		onClose.At = cmp.Or(ss.Source.Here(), onClose.At)
	} else {
		ss.io.closingQuietly = true
	}
	ss.io.closeHandle(s.handle, onClose)
}
