package web

import (
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

const longestIdlePeriod = 50 * time.Millisecond

var (
	ruleIdlePeriod   = model.NewRule("browser.idle-period")
	ruleIdleCallback = model.NewRule("browser.idle-callback")
	ruleIdleTimeout  = model.NewRule("browser.idle-timeout")
)

// idle runs the callbacks of requestIdleCallback.
type idle struct {
	loop    *loop.Thread
	profile *profile
	tasks   *taskQueue
	frames  *frames

	waiting loop.FIFO[*idleCallback]
	byID    map[int]*idleCallback
	lastID  int
	pending int // of the waiting callbacks, those that can still run
	// notBefore is the earliest start of the next period, and deadline the end of the latest.
	notBefore loop.Moment
	deadline  time.Duration
}

type idleCallback struct {
	id               int
	function         engine.Value
	whenIdle, atLast *task
}

func (i *idle) install() {
	i.loop.Globals.Func("requestIdleCallback", i.requestIdleCallback)
	i.loop.Globals.Action("cancelIdleCallback", func(c engine.Call) {
		if callback := i.byID[c.Arg(0).Int()]; callback != nil {
			i.retire(callback)
		}
	})
}

func (i *idle) requestIdleCallback(c engine.Call) engine.Value {
	const name = "requestIdleCallback"
	timeout := milliseconds(c.Arg(1).Get("timeout"))
	callback := &idleCallback{id: i.lastID + 1, function: functionArgument(i.loop, c, name).Keep()}
	if i.byID == nil {
		i.byID = map[int]*idleCallback{}
		i.loop.Microtasks.CarryContext()
	}
	i.lastID, i.byID[callback.id] = callback.id, callback
	callback.whenIdle = i.tasks.newTask(name, callback.function, ruleIdleCallback, func() { i.runIdle(callback, false) })
	callback.whenIdle.priority, callback.whenIdle.Tag = idlePriority, "idle"
	callback.whenIdle.CountRepeat()
	i.loop.Wait(callback.whenIdle.Task, 0, true)
	if timeout > 0 {
		callback.atLast = i.tasks.newTask(name, callback.function, ruleIdleTimeout, func() { i.runIdle(callback, true) })
		callback.atLast.isTimer, callback.atLast.Tag = true, "timeout"
		i.tasks.delay(callback.atLast, i.loop.Clock.Now(), timeout)
	}
	i.waiting.Push(callback)
	if i.pending++; i.pending == 1 {
		i.expectPeriod()
	}
	return engine.Int(callback.id)
}

// expectPeriod settles when the next period may start. A page that is loading, or has just been idle, must wait.
func (i *idle) expectPeriod() {
	now, at := i.loop.Clock.Now(), i.loop.Source.Here()
	spread := loop.Range{Early: 20, Late: 25}
	if first := (loop.Moment{At: i.profile.firstIdle}); i.loop.Clock.Before(now, first) {
		i.notBefore, spread = first, loop.Range{Early: 5, Late: 10}
	} else if !i.loop.Clock.Before(now, i.notBefore) {
		i.notBefore, spread = now, loop.Range{}
	}
	i.notBefore = i.loop.Clock.Expect(i.notBefore, spread, func() model.Fact { return model.NewFact("browser.cause.idle-period", i.loop.Source.Where(at)) })
}

// retire takes a callback out of every list.
func (i *idle) retire(callback *idleCallback) {
	if callback.whenIdle.In() == model.Waiting {
		i.pending--
	}
	delete(i.byID, callback.id)
	callback.function.Unkeep()
	i.tasks.cancel(callback.whenIdle)
	if callback.atLast != nil {
		i.tasks.cancel(callback.atLast)
	}
}

// nextPeriod gives when a period can start, unless something else must happen first.
func (i *idle) nextPeriod() (at loop.Moment, pending bool) {
	const loading = 20 * time.Millisecond
	f, at := i.frames, i.notBefore
	if i.pending == 0 || f.wanted && f.inARow == 0 && i.loop.Clock.Before(loop.Moment{At: loading}, f.since) {
		return at, false
	}
	if due, waits := i.tasks.nextArrival(); waits && i.profile.shortestIdle > 0 {
		return at, !i.loop.Clock.Before(due, i.loop.Clock.Later(at, i.loop.Clock.Now()).Add(i.profile.shortestIdle))
	}
	return at, true
}

func (i *idle) mayStart() bool {
	at, pending := i.nextPeriod()
	return pending && !i.loop.Clock.Before(i.loop.Clock.Now(), at)
}

// startPeriod queues the callbacks requested so far, below every other task.
func (i *idle) startPeriod() {
	i.loop.EnterPhase(model.PhaseIdle, ruleIdlePeriod)
	for i.waiting.Len() > 0 {
		if callback := i.waiting.Pop(); i.byID[callback.id] != nil {
			i.tasks.queue(callback.whenIdle)
		}
	}
	i.pending, i.deadline, i.notBefore = 0, 0, i.loop.Clock.Now().Add(i.profile.idleGap)
}

func (i *idle) runIdle(callback *idleCallback, timedOut bool) {
	i.retire(callback)
	i.loop.Context = taskContext(i.loop.VM.String("idle"))
	deadline := i.loop.Clock.Now().At
	if !timedOut {
		deadline = i.idleDeadline()
	}
	argument := i.loop.VM.Object()
	argument.Define("didTimeout", engine.Bool(timedOut))
	argument.DefineMethod("timeRemaining", func(engine.Call) engine.Value { return i.profile.duration(max(0, deadline-i.loop.Clock.Observe())) })
	i.loop.VM.Call(callback.function, engine.Undefined, argument)
}

// idleDeadline gives the end of the idle period. If earlier callbacks have used it up, another starts.
func (i *idle) idleDeadline() time.Duration {
	now := i.loop.Clock.Now().At
	if i.deadline > now+i.profile.timeStep {
		return i.deadline
	}
	i.deadline = now + longestIdlePeriod
	for _, next := range [...]func() (loop.Moment, bool){i.tasks.nextTimer, i.tasks.nextArrival, i.frames.next} {
		if at, pending := next(); pending {
			i.deadline = min(i.deadline, at.At)
		}
	}
	return i.deadline
}
