package node

import (
	"cmp"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

var (
	ruleTimersPhase = model.NewRule("phase.timers",
		"The timers phase reads the clock once and takes the timers that are due by then.")
	ruleTimerDue = model.NewRule("timers.due",
		"The timers phase runs the due timers, starting with the delay that expired first.")
	ruleTimerSameList = model.NewRule("timers.same-delay",
		"Timers of one delay share a list, and all that are due run before any other delay gets a turn.")
	ruleTimerAfterThrow = model.NewRule("timers.after-throw",
		"A throw skips the ticks and microtasks after its callback, so the next due timer goes first.")
	ruleTimerRefreshed = model.NewRule("timers.refreshed-late",
		"The next timer is picked before the ticks and microtasks run, so a refresh there does not stop it.")
	afterTimer = drainRules{
		tick: model.NewRule("ticks.after-timer",
			"The nextTick queue is emptied after every single timer (in Node, since version 11)."),
		microtask: model.NewRule("microtasks.after-timer",
			"All microtasks run after every single timer, before the next one (in Node, since version 11)."),
	}
)

// enterTimers begins a timers phase, and reports whether any list has expired.
func (h *host) enterTimers() bool {
	h.payForWarmUp("the next look at the timers")
	if h.timers.resting {
		h.timers.resting = false
		h.MayStall("next look at the timers")
		if h.Before(h.Now(), h.timers.restsUntil) {
			return h.enter(model.PhaseTimers, ruleTimersPhase, false)
		}
	}
	expiry, due := h.nextTimerExpiry()
	due = due && h.isDue(expiry, h.readTimerClock("before the loop looked at its timers"))
	if !h.enter(model.PhaseTimers, ruleTimersPhase, due) {
		return false
	}
	h.timers.ranks = 0
	h.showDueTimers(h.timers.now)
	return true
}

// timersPhase runs the timers that were due when it began, with a drain between any two. A list is
// put in order before the drain that follows its last timer.
func (h *host) timersPhase() {
	if !h.enterTimers() {
		return
	}
	first := cmp.Or(h.flavor.timers.rule, ruleTimerDue)
	now, owed, rule := h.timers.now, false, first
	settle := func() bool {
		drained := owed
		if owed {
			h.drain(afterTimer)
			owed = false
		}
		return drained
	}
	for list := h.firstDueList(now); list != nil; list = h.firstDueList(now) {
		settle()
		for t := h.nextDueIn(list, now); t != nil; t = h.nextDueIn(list, now) {
			if deadline := t.due(); settle() && !h.outlastsDrain(t, deadline, now) {
				continue
			}
			if owed = h.callOwingDrain(t.task, rule); owed {
				rule = ruleTimerSameList
			} else {
				rule = ruleTimerAfterThrow
			}
		}
		if rule == ruleTimerSameList {
			rule = first
		}
	}
	h.use(firstTimersPhase)
	h.rest()
	h.drain(afterTimer)
}

// outlastsDrain reports whether a timer that was found due before a drain runs after it. It does
// unless the drain cleared it, even if that refreshed it.
func (h *host) outlastsDrain(t *timer, deadline, now loop.Moment) bool {
	if t.list == nil || !h.isDue(deadline, now) {
		return false
	}
	if t.task.In() == model.Waiting {
		h.Drop(t.task)
		t.task = t.task.Again() // which is not due later
		h.PutFirst(t.task, model.Timers)
		h.Step(model.KindEvent, ruleTimerRefreshed, "A timer that was refreshed too late stays due")
	}
	return true
}

// rest ends a timers phase. The loop's one alarm is always set for at least a millisecond after the
// clock was last read, so a timer that fell due during the phase waits that long too.
func (h *host) rest() {
	ts := &h.timers
	if h.flavor.timers.restsAfterEveryPhase {
		ts.restsUntil, ts.resting = h.Now().Floor().Add(time.Millisecond), ts.lists.Len() > 0
	} else if !h.flavor.timers.neverRests && ts.lists.Len() > 0 && h.isDue(ts.lists.First().expiry, ts.now) {
		ts.restsUntil = ts.now.Add(time.Millisecond)
	}
}

// expire is the work of a timer's task. An interval rejoins its list afterwards, dated from the
// callback's start.
func (h *host) expire(t *timer) {
	task, object := t.task, t.object
	h.disarm(t, false)
	callback := object.Get("_onTimeout")
	if !callback.IsFunction() {
		h.retire(t)
		return
	}
	start := h.timers.now
	if object.Get("_repeat").Bool() {
		start = h.readTimerClock("just before an interval's callback")
	}
	h.timers.running = t
	thrown := h.VM.Try(func() { h.VM.Call(callback, object, timerArgs(object)...) })
	h.timers.running = nil
	repeat := object.Get("_repeat")
	switch {
	case repeat.Bool() && !t.cleared && object.Get("_idleTimeout").Int() != -1 &&
		(thrown == nil || !h.flavor.timers.throwStopsInterval):
		t.delay = h.flavor.timers.duration(repeat.Float())
		h.arm(t, task.Again(), start)
	case t.list == nil:
		h.retire(t)
	}
	if thrown != nil {
		h.VM.Throw(thrown.Value)
	}
}

func timerArgs(object engine.Value) []engine.Value {
	if args := object.Get("_timerArgs"); args.IsObject() {
		return args.Items()
	}
	return nil
}
