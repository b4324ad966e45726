package web

import (
	"math"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

const (
	clampedDelay = 4 * time.Millisecond
	// longTimer is the shortest delay that has the vendor's leeway.
	longTimer = 32 * time.Millisecond
	// setTimerCost keeps the deadlines of timers that are set together apart.
	setTimerCost = 100 * time.Nanosecond
	// noticeableWork is the least virtual time between two timers that could really take a millisecond.
	noticeableWork = 2 * time.Microsecond
)

var ruleSignalTimeout = model.NewRule("browser.signal-timeout",
	"AbortSignal.timeout waits as a timer does, and aborts its signal from a task.")

type timers struct {
	active map[int]*timer
	lastID int
	// nesting is that of the running task. Its microtasks share it.
	nesting int
	// lastSet is when the running task last set a timer, or 0.
	lastSet time.Duration
	// ticking is the interval whose next tick is to be set once the running task is over.
	ticking *timer
}

// timer is what setTimeout or setInterval set.
type timer struct {
	id       int
	callback loop.Callback
	delay    time.Duration
	repeats  bool
	next     *task
	began    loop.Moment // of its latest callback
}

func (b *browser) installTimers() {
	b.timers.active = map[int]*timer{}
	b.Globals.Func("setTimeout", func(c engine.Call) engine.Value { return b.setTimer("setTimeout", c, false) })
	b.Globals.Func("setInterval", func(c engine.Call) engine.Value { return b.setTimer("setInterval", c, true) })
	b.Globals.Action("clearTimeout", b.clearTimer)
	b.Globals.Action("clearInterval", b.clearTimer)
	b.Host.Action("signalTimeout", func(c engine.Call) {
		t := b.libraryTask("AbortSignal.timeout", c.Arg(0), ruleSignalTimeout)
		t.isTimer = true
		b.delay(t, b.Now(), milliseconds(c.Arg(1)))
	})
}

// milliseconds reads a delay that does not wrap.
func milliseconds(delay engine.Value) time.Duration {
	const longest = 1 << 40
	return time.Duration(max(0, min(delay.Int(), longest))) * time.Millisecond
}

// timerDelay reads a delay as a signed 32-bit integer, in which anything below 0 means 0.
func timerDelay(delay engine.Value) time.Duration {
	wrapped := math.Mod(delay.Float(), 1<<32)
	if math.IsNaN(wrapped) {
		return 0
	}
	return time.Duration(max(0, int32(int64(wrapped)))) * time.Millisecond
}

func (b *browser) setTimer(name string, c engine.Call, repeats bool) engine.Value {
	b.expectArgument(c, name)
	function := c.Arg(0)
	if !function.IsFunction() {
		function = b.scriptFunction(function.String())
	}
	t := &timer{delay: timerDelay(c.Arg(1)), repeats: repeats, callback: loop.Hold(function, c.Args(2)...)}
	b.timers.lastID++
	t.id = b.timers.lastID
	b.timers.active[t.id] = t

	if b.timers.lastSet != 0 && b.Now().At-b.timers.lastSet >= noticeableWork {
		b.ReadClock("in the work before the " + name + " on " + b.Place(b.Here()))
	} else if b.timers.lastSet != 0 {
		b.MayStall(name)
	}
	b.arm(t, b.newTask(name, function, 0, func() { b.fire(t) }), b.Now())
	b.Spend(setTimerCost)
	b.timers.lastSet = b.Now().At
	return engine.Int(t.id)
}

// arm schedules a timer's next run, counted from start and one level deeper than the running task.
func (b *browser) arm(t *timer, run *task, start loop.Moment) {
	rules := &b.vendor.rules
	run.CountRepeat()
	t.next, run.isTimer, run.nesting = run, true, b.timers.nesting+1
	switch {
	case t.delay < clampedDelay && run.nesting >= b.vendor.firstClampedTimer:
		t.delay, run.rule, run.Tag = clampedDelay, rules.clampedTimer, "clamped"
	case t.repeats:
		run.rule = rules.interval
	case t.delay == 0:
		run.rule = rules.zeroTimer
	default:
		run.rule = rules.timer
	}
	b.delay(run, start, t.delay)
}

// delay queues a task when a delay has passed since start.
func (b *browser) delay(t *task, start loop.Moment, delay time.Duration) {
	switch due := start.Add(delay); {
	case delay == 0:
		b.queue(t)
	case !b.vendor.timersWaitForLoop:
		b.expect(t, due)
	default:
		t.due, t.latest = due, due
		if t.nesting > 0 && delay >= longTimer {
			t.latest = due.Add(b.vendor.timerLeeway)
		}
		b.hold(t, &b.tasks.lateTimers)
	}
}

func (b *browser) fire(t *timer) {
	t.began = b.Now()
	t.callback.Pin() // an interval may clear itself
	switch {
	case !t.repeats:
		delete(b.timers.active, t.id)
		t.callback.Release()
	case b.vendor.intervalsKeepBeat:
		b.arm(t, &task{Task: t.next.Again()}, lastBeat(t.next.due, t.delay, t.began))
	default:
		b.timers.ticking = t
	}
	t.callback.Call(b.VM, b.VM.Global())
}

// lastBeat is the latest of first, first+period, first+2×period… that is not after now.
func lastBeat(first loop.Moment, period time.Duration, now loop.Moment) loop.Moment {
	if period == 0 {
		return now
	}
	return first.Add((now.At - first.At).Truncate(period))
}

// leaveTimer ends a task's part in the chain of timers.
func (b *browser) leaveTimer() {
	if t := b.timers.ticking; t != nil && b.timers.active[t.id] != nil {
		b.Step(model.KindEvent, b.vendor.rules.interval, "The interval goes on")
		b.arm(t, &task{Task: t.next.Again()}, t.began)
	}
	b.timers.nesting, b.timers.lastSet, b.timers.ticking = 0, 0, nil
}

func (b *browser) clearTimer(c engine.Call) {
	if t := b.timers.active[c.Arg(0).Int()]; t != nil {
		delete(b.timers.active, t.id)
		b.cancel(t.next)
		t.callback.Release()
	}
}
