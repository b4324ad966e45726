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

var ruleSignalTimeout = model.NewRule("browser.signal-timeout")

// timers runs the callbacks of setTimeout and setInterval.
type timers struct {
	loop    *loop.Thread
	profile *profile
	tasks   *taskQueue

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

func (ts *timers) install() {
	ts.active = map[int]*timer{}
	ts.loop.Globals.Func("setTimeout", func(c engine.Call) engine.Value { return ts.set("setTimeout", c, false) })
	ts.loop.Globals.Func("setInterval", func(c engine.Call) engine.Value { return ts.set("setInterval", c, true) })
	ts.loop.Globals.Action("clearTimeout", ts.clear)
	ts.loop.Globals.Action("clearInterval", ts.clear)
	ts.loop.Host.Action("signalTimeout", func(c engine.Call) {
		t := ts.tasks.libraryTask("AbortSignal.timeout", c.Arg(0), ruleSignalTimeout)
		t.isTimer = true
		ts.tasks.delay(t, ts.loop.Clock.Now(), milliseconds(c.Arg(1)))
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

func (ts *timers) set(name string, c engine.Call, repeats bool) engine.Value {
	expectArgument(ts.loop, c, name)
	function := c.Arg(0)
	if !function.IsFunction() {
		function = scriptFunction(ts.loop, function.String())
	}
	t := &timer{delay: timerDelay(c.Arg(1)), repeats: repeats, callback: loop.Hold(function, c.Args(2)...)}
	ts.lastID++
	t.id = ts.lastID
	ts.active[t.id] = t

	if ts.lastSet != 0 && ts.loop.Clock.Now().At-ts.lastSet >= noticeableWork {
		ts.loop.Clock.Read(model.NewFact("browser.cause.work-before-timer", model.Text(name), ts.loop.Source.Where(ts.loop.Source.Here())))
	} else if ts.lastSet != 0 {
		ts.loop.Clock.MayStall(model.Text(name))
	}
	ts.arm(t, ts.tasks.newTask(name, function, 0, func() { ts.fire(t) }), ts.loop.Clock.Now())
	ts.loop.Clock.Spend(setTimerCost)
	ts.lastSet = ts.loop.Clock.Now().At
	return engine.Int(t.id)
}

// arm schedules a timer's next run, counted from start and one level deeper than the running task.
func (ts *timers) arm(t *timer, run *task, start loop.Moment) {
	rules := &ts.profile.rules
	run.CountRepeat()
	t.next, run.isTimer, run.nesting = run, true, ts.nesting+1
	switch {
	case t.delay < clampedDelay && run.nesting >= ts.profile.firstClampedTimer:
		t.delay, run.rule, run.Tag = clampedDelay, rules.clampedTimer, "clamped"
	case t.repeats:
		run.rule = rules.interval
	case t.delay == 0:
		run.rule = rules.zeroTimer
	default:
		run.rule = rules.timer
	}
	ts.tasks.delay(run, start, t.delay)
}

func (ts *timers) fire(t *timer) {
	t.began = ts.loop.Clock.Now()
	t.callback.Pin() // an interval may clear itself
	switch {
	case !t.repeats:
		delete(ts.active, t.id)
		t.callback.Release()
	case ts.profile.intervalsKeepBeat:
		ts.arm(t, &task{Task: t.next.Again()}, lastBeat(t.next.due, t.delay, t.began))
	default:
		ts.ticking = t
	}
	t.callback.Call(ts.loop.VM, ts.loop.VM.Global())
}

// lastBeat is the latest of first, first+period, first+2×period… that is not after now.
func lastBeat(first loop.Moment, period time.Duration, now loop.Moment) loop.Moment {
	if period == 0 {
		return now
	}
	return first.Add((now.At - first.At).Truncate(period))
}

// leave ends a task's part in the chain of timers.
func (ts *timers) leave() {
	if t := ts.ticking; t != nil && ts.active[t.id] != nil {
		ts.loop.Steps.Event(ts.profile.rules.interval, model.NewFact("browser.interval-goes-on"))
		ts.arm(t, &task{Task: t.next.Again()}, t.began)
	}
	ts.nesting, ts.lastSet, ts.ticking = 0, 0, nil
}

func (ts *timers) clear(c engine.Call) {
	if t := ts.active[c.Arg(0).Int()]; t != nil {
		delete(ts.active, t.id)
		ts.tasks.cancel(t.next)
		t.callback.Release()
	}
}
