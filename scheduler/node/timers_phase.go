package node

import (
	"cmp"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/loop"
)

var (
	ruleTimersPhase     = model.NewRule("phase.timers")
	ruleTimerDue        = model.NewRule("timers.due")
	ruleTimerSameList   = model.NewRule("timers.same-delay")
	ruleTimerAfterThrow = model.NewRule("timers.after-throw")
	ruleTimerRefreshed  = model.NewRule("timers.refreshed-late")
	ruleTimerEmptied    = model.NewRule("timers.no-callback")
	afterTimer          = drainRules{
		tick:      model.NewRule("ticks.after-timer"),
		microtask: model.NewRule("microtasks.after-timer"),
	}
)

// timersPhase decides which timers are due, and runs them.
type timersPhase struct {
	*loop.Thread
	timers   *timers
	timeouts *timeouts
	backlog  *backlog
	phases   *phases
	ticks    *ticks
	errors   *uncaughtErrors
	warmUp   *warmUp
}

// enter begins a timers phase, and reports whether any list has expired.
func (tp *timersPhase) enter() bool {
	tp.warmUp.pay(model.NewFact("cause.timers-look"))
	if tp.timers.alarmIsFresh {
		tp.timers.alarmIsFresh = false
		tp.Clock.MayStall(model.NewFact("cause.stalled-timers-look"))
		if tp.Clock.Before(tp.Clock.Now(), tp.timers.alarm) {
			return tp.phases.enter(model.PhaseTimers, ruleTimersPhase, false)
		}
	}
	expiry, due := tp.timers.nextExpiry()
	due = due && tp.isDue(expiry, tp.timers.readClock(model.NewFact("cause.before-timers")))
	if !tp.phases.enter(model.PhaseTimers, ruleTimersPhase, due) {
		return false
	}
	tp.timers.ranks = 0
	tp.timers.showDue(tp.timers.now)
	return true
}

// run runs the timers that were due when it began, with a drain between any two. A list is
// put in order before the drain that follows its last timer.
func (tp *timersPhase) run() {
	if !tp.enter() {
		return
	}
	first := cmp.Or(tp.timers.policy.rule, ruleTimerDue)
	now, owed, rule := tp.timers.now, false, first
	settle := func() bool {
		drained := owed
		if owed {
			tp.ticks.drain(afterTimer)
			owed = false
		}
		return drained
	}
	for list := tp.firstDueList(now); list != nil; list = tp.firstDueList(now) {
		settle()
		for t := tp.nextDueIn(list, now); t != nil; t = tp.nextDueIn(list, now) {
			if deadline := t.due(); settle() && !tp.outlastsDrain(t, deadline, now) || tp.dropIfEmptied(t) {
				continue
			}
			if owed = tp.errors.callOwingDrain(t.task, rule); owed || tp.ticks.drained() {
				rule = ruleTimerSameList
			} else {
				rule = ruleTimerAfterThrow
			}
		}
		if rule == ruleTimerSameList {
			rule = first
		}
	}
	tp.warmUp.use(firstTimersPhase)
	tp.setAlarm()
	tp.ticks.drain(afterTimer)
}

// outlastsDrain reports whether a timer that was found due before a drain runs after it. It does
// unless the drain cleared it, even if that refreshed it.
func (tp *timersPhase) outlastsDrain(t *timer, deadline, now loop.Moment) bool {
	if t.list == nil || !tp.isDue(deadline, now) {
		return false
	}
	if t.task.In() == model.Waiting {
		tp.Steps.Event(ruleTimerRefreshed, model.NewFact("detail.refreshed-late"))
		tp.Drop(t.task)
		t.task = t.task.Again() // which is not due later
		tp.PutFirst(t.task, model.Timers)
	}
	return true
}

// dropIfEmptied takes away a due timer whose callback the program has removed, and reports whether it did.
func (tp *timersPhase) dropIfEmptied(t *timer) (emptied bool) {
	tp.VM.Scope(func() {
		callback, _ := t.object.Own("_onTimeout")
		if emptied = !callback.Value.Bool() && callback.Getter.IsUndefined(); emptied {
			tp.Steps.Event(ruleTimerEmptied, model.NewFact("detail.no-callback"))
			tp.timers.disarm(t, false)
			tp.timeouts.retire(t)
		}
	})
	return emptied
}

// setAlarm ends a timers phase. The loop's one alarm is always set for at least a millisecond after the
// clock was last read, so a timer that fell due during the phase waits that long too.
func (tp *timersPhase) setAlarm() {
	ts := tp.timers
	if tp.timers.policy.resetsAlarm {
		ts.alarm, ts.alarmIsFresh = tp.Clock.Now().Floor().Add(time.Millisecond), ts.lists.Len() > 0
	} else if !tp.timers.policy.noAlarm && ts.lists.Len() > 0 && tp.isDue(ts.lists.First().expiry, ts.now) {
		ts.alarm = ts.now.Add(time.Millisecond)
	}
}

// isDue reports whether the next timer's deadline has come. If the loop has nothing else to do, that
// timer is next either way. A drain that is owed may still give it something, so ask again after one.
func (tp *timersPhase) isDue(deadline, now loop.Moment) bool {
	if (tp.ticks.drained() || !tp.timers.policy.batched) && tp.backlog.onlyTimersRemain(now) {
		return !tp.Clock.HarmlesslyBefore(now, deadline)
	}
	return !tp.Clock.Before(now, deadline)
}

// firstDueList gives the list to run next, or nil.
func (tp *timersPhase) firstDueList(now loop.Moment) *timerList {
	if lists := tp.timers.lists; lists.Len() > 0 && tp.isDue(lists.First().expiry, now) {
		return lists.First()
	}
	return nil
}

// nextDueIn gives the first timer of a list if it is due. Otherwise the list is finished for now:
// it goes back among the others with a new expiry and id, or if it is empty, away.
func (tp *timersPhase) nextDueIn(list *timerList, now loop.Moment) *timer {
	t := list.first
	switch {
	case t == nil:
		tp.timers.dropList(list)
	case tp.isDue(t.due(), now):
		return t
	case t.due().At < now.At+time.Millisecond:
		tp.timers.expireAt(list, now.Add(time.Millisecond))
	default:
		tp.timers.expireAt(list, t.due())
	}
	return nil
}
