package node

import (
	"slices"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

// timerPolicy is how a runtime's timers depart from those of today's Node.
type timerPolicy struct {
	keepsFractions       bool // a delay of 1.5 is not a delay of 1
	throwStopsInterval   bool
	silentOnLowDelay     bool // a negative delay, or NaN, gets no warning
	batched              bool // no drain comes between the timers of a list
	unrefLeavesList      bool // unref gives a timer a list of its own
	overIsUnreferenced   bool // hasRef is false once a timer has fired or been cleared
	bareHandles          bool // timers and immediates have no hasRef, and timers no number
	neverRests           bool // see host.rest
	restsAfterEveryPhase bool // its alarm is set afresh, for a true millisecond or more
	// rule says why a timer is next, if not as in Node.
	rule       model.Rule
	byDeadline bool // every timer has a list of its own
}

// timers keeps one first-in, first-out list for each delay, and the lists in order of expiry.
type timers struct {
	byDelay    map[time.Duration]*timerList
	lists      loop.Heap[*timerList]
	listIDs    int
	referenced int    // of those in a list
	running    *timer // the one whose callback is on the stack
	// now is the clock as the timers last read it, in whole milliseconds.
	now loop.Moment
	// millisecond is the first of the reads that usually give that same time.
	millisecond loop.Moment
	restsUntil  loop.Moment // no timers phase begins before it
	resting     bool        // a true millisecond is to pass, and the loop has neither slept nor looked since
	ranks       int         // lists shown as due in this phase

	layout *engine.Layout
	byID   map[int]*timer // those whose id the program has asked for
	ids    int
	warned struct{ negative, notANumber bool }
}

type timerList struct {
	loop.HeapSlot
	delay       time.Duration
	expiry      loop.Moment
	id          int
	first, last *timer
	rank        int // its place in the timers pane, while it is due
}

type timer struct {
	object engine.Value // kept while the timer is in a list or running
	task   *loop.Task
	id     int
	delay  time.Duration
	start  loop.Moment

	referenced, cleared bool
	list                *timerList
	previous, next      *timer
}

func (t *timer) due() loop.Moment { return t.start.Add(t.delay) }

func (h *host) expiresFirst(a, b *timerList) bool {
	return h.Precedes(a.expiry, b.expiry, a.id < b.id)
}

// readTimerClock reads the clock as timers do.
func (h *host) readTimerClock(when string) loop.Moment {
	ts := &h.timers
	isNew := ts.listIDs == 0 || h.HarmlesslyBefore(ts.now, h.Now().Floor())
	ts.now = h.ReadClock(when).Floor()
	if isNew {
		ts.millisecond = ts.now
	}
	return ts.now
}

// arm puts a timer at the back of its list, to wait its delay from start.
func (h *host) arm(t *timer, task *loop.Task, start loop.Moment) {
	ts := &h.timers
	t.object.Keep()
	h.disarm(t, false)
	t.task, t.start = task, start
	if t.referenced {
		ts.referenced++
	}
	policy := h.flavor.timers
	h.join(t, policy.byDeadline || policy.unrefLeavesList && !t.referenced)
	task.CountRepeat()
	h.Wait(task, t.due().At, t.referenced)
}

func (h *host) join(t *timer, alone bool) {
	ts := &h.timers
	list := ts.byDelay[t.delay]
	if list == nil || alone {
		list = &timerList{delay: t.delay}
		if !alone {
			ts.byDelay[t.delay] = list
		}
		h.expireAt(list, t.due())
	}
	t.list, t.previous = list, list.last
	if list.last == nil {
		list.first = t
	} else {
		list.last.next = t
	}
	list.last = t
}

func (h *host) expireAt(list *timerList, expiry loop.Moment) {
	h.timers.listIDs++
	list.expiry, list.id, list.rank = expiry.Floor(), h.timers.listIDs, 0
	h.timers.lists.Put(list)
}

// disarm takes a timer out of its list, if it is in one. The list's expiry stays as it was.
func (h *host) disarm(t *timer, dropEmptyList bool) {
	list := t.list
	if list == nil {
		return
	}
	t.unlink()
	if t.referenced {
		h.timers.referenced--
	}
	if dropEmptyList && list.first == nil {
		h.dropList(list)
	}
	h.Drop(t.task)
	t.object.Unkeep()
}

func (t *timer) unlink() {
	if t.previous == nil {
		t.list.first = t.next
	} else {
		t.previous.next = t.next
	}
	if t.next == nil {
		t.list.last = t.previous
	} else {
		t.next.previous = t.previous
	}
	t.list, t.previous, t.next = nil, nil, nil
}

func (h *host) dropList(list *timerList) {
	h.timers.lists.Remove(list)
	if h.timers.byDelay[list.delay] == list {
		delete(h.timers.byDelay, list.delay)
	}
}

func (h *host) setTimerRef(t *timer, referenced bool) {
	if t.referenced == referenced {
		return
	}
	t.referenced = referenced
	if t.list == nil {
		return
	}
	if referenced {
		h.timers.referenced++
	} else {
		h.timers.referenced--
	}
	if list := t.list; !referenced && h.flavor.timers.unrefLeavesList {
		t.unlink()
		if list.first == nil {
			h.dropList(list)
		}
		h.join(t, true)
	} else if t.task.In() != model.Waiting {
		return
	}
	h.Wait(t.task, t.due().At, referenced)
}

// isDue reports whether the next timer's deadline has come. If the loop has nothing else to do, that
// timer is next either way. A drain that is owed may still give it something, so ask again after one.
func (h *host) isDue(deadline, now loop.Moment) bool {
	drained := h.ticks.Len() == 0 && !h.HasMicrotask() && !h.rejections.any()
	if (drained || !h.flavor.timers.batched) && h.onlyTimersRemain(now) {
		return !h.HarmlesslyBefore(now, deadline)
	}
	return !h.Before(now, deadline)
}

// onlyTimersRemain reports whether all that the phases could run soon is timers of one delay.
func (h *host) onlyTimersRemain(now loop.Moment) bool {
	if h.timers.referenced == 0 || h.process.failed {
		return false
	}
	isRival := func(list *timerList) bool {
		return list.expiry.At <= now.At+h.Reach() && (!h.flavor.timers.byDeadline || list.delay != h.timers.lists.First().delay)
	}
	if slices.ContainsFunc(h.timers.lists.RunnersUp(), isRival) {
		return false
	}
	return h.immediates.queue.Len() == 0 && h.pool.jobs.Len() == 0 && !h.io.busy() && !h.ports.signalled()
}

// firstDueList gives the list to run next, or nil.
func (h *host) firstDueList(now loop.Moment) *timerList {
	if lists := &h.timers.lists; lists.Len() > 0 && h.isDue(lists.First().expiry, now) {
		return lists.First()
	}
	return nil
}

// nextDueIn gives the first timer of a list if it is due. Otherwise the list is finished for now:
// it goes back among the others with a new expiry and id, or if it is empty, away.
func (h *host) nextDueIn(list *timerList, now loop.Moment) *timer {
	t := list.first
	switch {
	case t == nil:
		h.dropList(list)
	case h.isDue(t.due(), now):
		return t
	case t.due().At < now.At+time.Millisecond:
		h.expireAt(list, now.Add(time.Millisecond))
	default:
		h.expireAt(list, t.due())
	}
	return nil
}
