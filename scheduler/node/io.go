package node

import (
	"slices"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

var (
	rulePendingPhase = model.NewRule("phase.pending")
	rulePending      = model.NewRule("pending.deferred")
	ruleClosePhase   = model.NewRule("phase.close")
	ruleClose        = model.NewRule("close.callback")
)

// The I/O pane shows poll's batch ahead of the pending callbacks that it leaves behind.
const (
	polledRank = iota
	pendingRank
)

// ioQueues is the work that is neither a timer nor a job on the thread pool.
type ioQueues struct {
	*loop.Thread
	phases *phases
	ticks  *ticks

	pending loop.FIFO[*loop.Task]
	ready   []*loop.Task // for the next poll to find
	signals []*loop.Task // for it to find last. They do not keep the loop alive.
	closing []*loop.Task
	closed  []*loop.Task // the batch of the latest close phase
	handles []*handle    // oldest first; closed ones go when the list is full
	open    int          // handles that keep the loop alive
	// closingQuietly is set while a handle that tells nobody still has to pass the close phase.
	closingQuietly bool
	// sequel is the rest of the callback that poll is running, which waits for the ticks and microtasks of its first part.
	sequel      *loop.Task
	takesSequel bool
}

func (io *ioQueues) busy() bool {
	return io.open > 0 || io.pending.Len() > 0 || len(io.ready) > 0 || len(io.closing) > 0 || io.closingQuietly
}

func (io *ioQueues) hasCallbacks() bool {
	return io.pending.Len() > 0 || len(io.ready) > 0 || len(io.closing) > 0 || io.closingQuietly || len(io.signals) > 0
}

func (io *ioQueues) takeReady() (ready []*loop.Task) {
	ready, io.ready, io.signals = append(io.ready, io.signals...), nil, nil
	return ready
}

// handle is something open, such as a server or a port, that keeps the loop alive while referenced.
type handle struct {
	task               *loop.Task
	idle               model.Fact // why it would keep the loop waiting forever
	referenced, closed bool
}

// openHandle shows a task that never runs as waiting, until closeHandle.
func (io *ioQueues) openHandle(t *loop.Task, idle model.Fact) *handle {
	opened := &handle{task: t, idle: idle}
	if all := io.handles; len(all) == cap(all) {
		all = slices.DeleteFunc(all, func(old *handle) bool { return old.closed })
		io.handles = slices.Grow(all, len(all))
	}
	io.handles = append(io.handles, opened)
	io.setHandleRef(opened, true)
	return opened
}

func (io *ioQueues) setHandleRef(open *handle, referenced bool) {
	switch {
	case open.closed || open.referenced == referenced:
		return
	case referenced:
		io.open++
	default:
		io.open--
	}
	open.referenced = referenced
	io.Wait(open.task, 0, referenced)
}

// closeHandle closes a handle. onClose, unless it is nil, runs in the close phase.
func (io *ioQueues) closeHandle(open *handle, onClose *loop.Task) {
	if open.closed {
		return
	}
	open.closed = true
	if open.referenced {
		io.open--
	}
	io.Drop(open.task)
	if onClose != nil {
		io.closeLater(onClose)
	}
}

// closeLater runs a task in the next close phase.
func (io *ioQueues) closeLater(t *loop.Task) {
	if io.Phase() == model.PhaseClose { // it misses this phase, so it is not yet in line
		io.Wait(t, 0, true)
	} else {
		io.PutFirst(t, model.Close)
	}
	io.closing = append(io.closing, t)
}

// pend runs a task in the next pending phase.
func (io *ioQueues) pend(t *loop.Task) {
	t.Tag = "pending"
	io.pending.Push(t)
	if slices.Contains(io.Runtime.Phases, model.PhasePending) {
		io.Put(t, model.Pending)
	} else {
		io.PutRanked(t, model.IO, pendingRank)
	}
}

// deliver runs a task in the next poll phase to begin, as for data that has arrived on a socket.
func (io *ioQueues) deliver(t *loop.Task) {
	t.Tag = "poll"
	io.ready = append(io.ready, t)
	io.Wait(t, 0, true)
}

// signal runs a task at the end of the next poll phase, if there is one.
func (io *ioQueues) signal(t *loop.Task) {
	t.Tag = "poll"
	io.signals = append(io.signals, t)
	io.Wait(t, 0, false)
}

// callPolled runs one of poll's callbacks, and its sequels.
func (io *ioQueues) callPolled(t *loop.Task, rule model.Rule) {
	for io.sequel = t; io.sequel != nil; {
		t, io.sequel, io.takesSequel = io.sequel, nil, true
		io.ticks.callAndDrain(t, rule)
		io.takesSequel = false
	}
}

// afterDrain is host.afterDrain(name, callback). It answers whether the callback could be made a sequel.
func (io *ioQueues) afterDrain(c engine.Call) engine.Value {
	if !io.takesSequel || io.sequel != nil {
		return engine.Bool(false)
	}
	callback := loop.Hold(c.Arg(1))
	io.sequel = io.NewTask(c.Arg(0).String(), engine.Undefined, func() { callback.CallLast(io.VM) })
	io.sequel.Tag = "poll"
	io.PutFirst(io.sequel, model.IO)
	return engine.Bool(true)
}

func (io *ioQueues) pendingPhase() {
	if io.phases.enter(model.PhasePending, rulePendingPhase, io.pending.Len() > 0) {
		for range io.pending.Len() {
			io.ticks.callAndDrain(io.pending.Pop(), rulePending)
		}
	}
}

func (io *ioQueues) closePhase() {
	batch := io.closing
	io.closing, io.closed, io.closingQuietly = nil, batch, false
	if !io.phases.enter(model.PhaseClose, ruleClosePhase, len(batch) > 0) {
		return
	}
	for _, t := range slices.Backward(batch) {
		if t.In() == model.Waiting {
			io.Put(t, model.Close)
		}
	}
	for _, t := range slices.Backward(batch) {
		io.ticks.callAndDrain(t, ruleClose)
	}
}
