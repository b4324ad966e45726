package node

import (
	"math"
	"slices"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/loop"
)

var (
	rulePendingPhase = model.NewRule("phase.pending",
		"The pending phase (once called “I/O callbacks”) reports socket results that were known at once but put off.")
	rulePending = model.NewRule("pending.deferred",
		"A socket's result that is known at once is still reported later, in the pending phase.")
	rulePreparePhase = model.NewRule("phase.prepare",
		"Idle and prepare are the runtime's own housekeeping; no callback of a program runs here.")
	rulePollPhase = model.NewRule("phase.poll",
		"The poll phase collects finished I/O, and sleeps for it if nothing else is ready.")
	ruleSleep = model.NewRule("loop.sleeps",
		"With nothing ready to run, the loop sleeps until the next timer is due or some I/O finishes.")
	rulePollCallback = model.NewRule("poll.callback",
		"The poll phase runs the callbacks of finished I/O, in the order that it finished.")
	ruleClosePhase = model.NewRule("phase.close",
		"The close phase ends a turn by reporting the sockets and ports that were closed during it.")
	ruleClose = model.NewRule("close.callback",
		"Close callbacks run after the check phase, the handle that was closed last going first.")
)

// timerLateness is how long after its deadline a sleeping loop wakes.
const timerLateness = 300 * time.Microsecond

// The I/O pane shows poll's batch ahead of the pending callbacks that it leaves behind.
const (
	polledRank = iota
	pendingRank
)

// ioState is the work that is neither a timer nor a job on the thread pool.
type ioState struct {
	pending loop.FIFO[*loop.Task]
	ready   []*loop.Task // for the next poll to find
	closing []*loop.Task
	handles []*handle // oldest first; closed ones go when the list is full
	open    int       // handles that keep the loop alive
	polled  bool
	unasked int // turns since the loop last looked at its sockets
	// closingQuietly is set while a handle that tells nobody still has to pass the close phase.
	closingQuietly bool
}

func (io *ioState) busy() bool {
	return io.open > 0 || io.hasCallbacks()
}

func (io *ioState) hasCallbacks() bool {
	return io.pending.Len() > 0 || len(io.ready) > 0 || len(io.closing) > 0 || io.closingQuietly
}

func (io *ioState) takeReady() (ready []*loop.Task) {
	ready, io.ready = io.ready, nil
	return ready
}

// handle is something open, such as a server or a port, that keeps the loop alive while referenced.
type handle struct {
	task               *loop.Task
	idle               string // ends the sentence "The loop is waiting forever: NAME …"
	referenced, closed bool
}

// openHandle shows a task that never runs as waiting, until closeHandle.
func (h *host) openHandle(t *loop.Task, idle string) *handle {
	opened := &handle{task: t, idle: idle}
	if all := h.io.handles; len(all) == cap(all) {
		all = slices.DeleteFunc(all, func(old *handle) bool { return old.closed })
		h.io.handles = slices.Grow(all, len(all))
	}
	h.io.handles = append(h.io.handles, opened)
	h.setHandleRef(opened, true)
	return opened
}

func (h *host) setHandleRef(open *handle, referenced bool) {
	switch {
	case open.closed || open.referenced == referenced:
		return
	case referenced:
		h.io.open++
	default:
		h.io.open--
	}
	open.referenced = referenced
	h.Wait(open.task, 0, referenced)
}

// closeHandle closes a handle. onClose, unless it is nil, runs in the close phase.
func (h *host) closeHandle(open *handle, onClose *loop.Task) {
	if open.closed {
		return
	}
	open.closed = true
	if open.referenced {
		h.io.open--
	}
	h.Drop(open.task)
	if onClose != nil {
		h.closeLater(onClose)
	}
}

// closeLater runs a task in the next close phase.
func (h *host) closeLater(t *loop.Task) {
	if h.Phase() == model.PhaseClose { // it misses this phase, so it is not yet in line
		h.Wait(t, 0, true)
	} else {
		h.PutFirst(t, model.Close)
	}
	h.io.closing = append(h.io.closing, t)
}

// pend runs a task in the next pending phase.
func (h *host) pend(t *loop.Task) {
	t.Tag = "pending"
	h.io.pending.Push(t)
	if slices.Contains(h.Runtime.Phases, model.PhasePending) {
		h.Put(t, model.Pending)
	} else {
		h.PutRanked(t, model.IO, pendingRank)
	}
}

// deliver runs a task in the next poll phase to begin, as for data that has arrived on a socket.
func (h *host) deliver(t *loop.Task) {
	t.Tag = "poll"
	h.io.ready = append(h.io.ready, t)
	h.Wait(t, 0, true)
}

func (h *host) pendingPhase() {
	if h.enter(model.PhasePending, rulePendingPhase, h.io.pending.Len() > 0) {
		for range h.io.pending.Len() {
			h.callAndDrain(h.io.pending.Pop(), rulePending)
		}
	}
}

func (h *host) preparePhase() { h.enter(model.PhasePrepare, rulePreparePhase, false) }

// pollPhase sleeps if nothing is ready, and then runs the I/O that has finished as one batch.
func (h *host) pollPhase() {
	if h.io.polled {
		h.sleep(model.PhasePoll, rulePollPhase)
	} else { // start-up leaves a wake-up pending, so the first poll never sleeps
		h.io.polled = true
		h.use(firstPoll)
	}
	for _, t := range h.collect(append(h.finishedJobs(math.MaxInt), h.io.takeReady()...)) {
		h.use(firstResult)
		h.callAndDrain(t, rulePollCallback)
	}
	h.deliverMessages()
}

// sleep waits, in a phase, for the next timer or I/O, unless something is ready now.
func (h *host) sleep(phase model.Phase, rule model.Rule) {
	if wake, sleeps := h.wakeTime(); sleeps {
		h.EnterPhase(phase, rule)
		h.Sleep(wake, ruleSleep)
		h.timers.resting, h.warmUp.elapsed = false, 0
	}
}

// collect moves a batch of finished I/O to its queue, in a poll phase, and gives it.
func (h *host) collect(batch []*loop.Task) []*loop.Task {
	if h.Phase() != model.PhasePoll {
		h.enter(model.PhasePoll, rulePollPhase, len(batch) > 0 || h.ports.signalled())
	} else if len(batch) > 0 && h.StepKind() != model.KindWait {
		h.Step(model.KindEvent, rulePollPhase, "More I/O has finished")
	}
	for _, t := range batch {
		h.PutRanked(t, model.IO, polledRank)
	}
	return batch
}

// wakeTime tells until when poll sleeps, if it does.
func (h *host) wakeTime() (wake loop.Moment, sleeps bool) {
	io := &h.io
	if !h.alive() || h.immediates.referenced > 0 || io.hasCallbacks() || h.ports.signalled() {
		return wake, false
	}
	h.payForWarmUp("the poll for I/O")
	expiry, timed := h.nextTimerExpiry()
	if timed && h.isDue(expiry, h.Now()) {
		return wake, false
	}
	wake = expiry.Add(timerLateness)
	if jobs := &h.pool.jobs; jobs.Len() > 0 {
		if done := jobs.First().done; !timed || h.Before(done, wake) {
			return done, h.Before(h.Now(), done)
		}
	} else if !timed {
		holder := io.handles[slices.IndexFunc(io.handles, func(open *handle) bool { return open.referenced && !open.closed })]
		h.WaitForever(holder.task, holder.idle)
	}
	return wake, true
}

func (h *host) closePhase() {
	batch := h.io.closing
	h.io.closing, h.io.closingQuietly = nil, false
	if !h.enter(model.PhaseClose, ruleClosePhase, len(batch) > 0) {
		return
	}
	for _, t := range slices.Backward(batch) {
		if t.In() == model.Waiting {
			h.Put(t, model.Close)
		}
	}
	for _, t := range slices.Backward(batch) {
		h.callAndDrain(t, ruleClose)
	}
}
