package node

import (
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

// timerPolicy is how a runtime's timers depart from those of today's Node.
type timerPolicy struct {
	keepsFractions     bool // a delay of 1.5 is not a delay of 1
	throwStopsInterval bool
	silentOnLowDelay   bool // a negative delay, or NaN, gets no warning
	batched            bool // no drain comes between the timers of a list
	unrefLeavesList    bool // unref gives a timer a list of its own
	overIsUnreferenced bool // hasRef is false once a timer has fired or been cleared
	bareHandles        bool // timers have no hasRef, and no number
	noAlarm            bool // see timersPhase.setAlarm
	resetsAlarm        bool // its alarm is set afresh, for a true millisecond or more
	// rule says why a timer is next, if not as in Node.
	rule       model.Rule
	byDeadline bool // every timer has a list of its own
}

// timers keeps one first-in, first-out list for each delay, and the lists in order of expiry.
type timers struct {
	*loop.Thread
	policy timerPolicy

	byDelay    map[time.Duration]*timerList
	lists      loop.Heap[*timerList]
	listIDs    int
	referenced int    // of those in a list
	running    *timer // the one whose callback is on the stack
	// now is the clock as the timers last read it, in whole milliseconds.
	now loop.Moment
	// millisecond is the first of the reads that usually give that same time.
	millisecond  loop.Moment
	alarm        loop.Moment // no timers phase begins before it
	alarmIsFresh bool        // a true millisecond is to pass, and the loop has neither slept nor looked since
	ranks        int         // lists shown as due in this phase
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

	firstRound loop.Task
}

func (t *timer) due() loop.Moment { return t.start.Add(t.delay) }

func (ts *timers) expiresFirst(a, b *timerList) bool {
	return ts.Clock.Precedes(a.expiry, b.expiry, a.id < b.id)
}

// readClock reads the clock as timers do.
func (ts *timers) readClock(when model.Fact) loop.Moment {
	isNew := ts.listIDs == 0 || ts.Clock.HarmlesslyBefore(ts.now, ts.Clock.Now().Floor())
	ts.now = ts.Clock.Read(when).Floor()
	if isNew {
		ts.millisecond = ts.now
	}
	return ts.now
}

// arm puts a timer at the back of its list, to wait its delay from start.
func (ts *timers) arm(t *timer, task *loop.Task, start loop.Moment) {
	t.object.Keep()
	ts.disarm(t, false)
	t.task, t.start = task, start
	if t.referenced {
		ts.referenced++
	}
	policy := ts.policy
	ts.join(t, policy.byDeadline || policy.unrefLeavesList && !t.referenced)
	task.CountRepeat()
	ts.Wait(task, t.due().At, t.referenced)
}

func (ts *timers) join(t *timer, alone bool) {
	list := ts.byDelay[t.delay]
	if list == nil || alone {
		list = &timerList{delay: t.delay}
		if !alone {
			ts.byDelay[t.delay] = list
		}
		ts.expireAt(list, t.due())
	}
	t.list, t.previous = list, list.last
	if list.last == nil {
		list.first = t
	} else {
		list.last.next = t
	}
	list.last = t
}

func (ts *timers) expireAt(list *timerList, expiry loop.Moment) {
	ts.listIDs++
	list.expiry, list.id, list.rank = expiry.Floor(), ts.listIDs, 0
	ts.lists.Put(list)
}

// disarm takes a timer out of its list, if it is in one. The list's expiry stays as it was.
func (ts *timers) disarm(t *timer, dropEmptyList bool) {
	list := t.list
	if list == nil {
		return
	}
	t.unlink()
	if t.referenced {
		ts.referenced--
	}
	if dropEmptyList && list.first == nil {
		ts.dropList(list)
	}
	ts.Drop(t.task)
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

func (ts *timers) dropList(list *timerList) {
	ts.lists.Remove(list)
	if ts.byDelay[list.delay] == list {
		delete(ts.byDelay, list.delay)
	}
}

func (ts *timers) setRef(t *timer, referenced bool) {
	if t.referenced == referenced {
		return
	}
	t.referenced = referenced
	if t.list == nil {
		return
	}
	if referenced {
		ts.referenced++
	} else {
		ts.referenced--
	}
	if list := t.list; !referenced && ts.policy.unrefLeavesList {
		t.unlink()
		if list.first == nil {
			ts.dropList(list)
		}
		ts.join(t, true)
		ts.showInNewList(t, list)
	}
	if t.task.In() == model.Waiting {
		ts.Wait(t.task, t.due().At, referenced)
	}
	ts.Clock.EndSpin() // wherever the timer is shown, so that recording a run does not change its clock
}

// nextExpiry tells when poll must wake, if any timer is set.
func (ts *timers) nextExpiry() (loop.Moment, bool) {
	if ts.lists.Len() == 0 {
		return loop.Moment{}, false
	}
	if expiry := ts.lists.First().expiry; ts.alarm.At == 0 ||
		!ts.Clock.HarmlesslyBefore(expiry, ts.alarm) {
		return expiry, true
	}
	return ts.alarm, true
}
