package web

import (
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

const longestIdlePeriod = 50 * time.Millisecond

var (
	ruleIdlePeriod = model.NewRule("browser.idle-period",
		"An idle period starts when no task is queued and no frame is about to come.")
	ruleIdleCallback = model.NewRule("browser.idle-callback",
		"Idle callbacks run only while nothing else is queued; one requested meanwhile waits for the next idle period.")
	ruleIdleTimeout = model.NewRule("browser.idle-timeout",
		"An idle callback whose timeout has passed stops waiting for a quiet moment and runs as a task.")
)

type idle struct {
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

func (b *browser) installIdle() {
	b.Globals.Func("requestIdleCallback", b.requestIdleCallback)
	b.Globals.Action("cancelIdleCallback", func(c engine.Call) {
		if callback := b.idle.byID[c.Arg(0).Int()]; callback != nil {
			b.retire(callback)
		}
	})
}

func (b *browser) requestIdleCallback(c engine.Call) engine.Value {
	const name = "requestIdleCallback"
	i, timeout := &b.idle, milliseconds(c.Arg(1).Get("timeout"))
	callback := &idleCallback{id: i.lastID + 1, function: b.functionArgument(c, name).Keep()}
	if i.byID == nil {
		i.byID = map[int]*idleCallback{}
		b.CarryContext()
	}
	i.lastID, i.byID[callback.id] = callback.id, callback
	callback.whenIdle = b.newTask(name, callback.function, ruleIdleCallback, func() { b.runIdle(callback, false) })
	callback.whenIdle.priority, callback.whenIdle.Tag = idlePriority, "idle"
	callback.whenIdle.CountRepeat()
	b.Wait(callback.whenIdle.Task, 0, true)
	if timeout > 0 {
		callback.atLast = b.newTask(name, callback.function, ruleIdleTimeout, func() { b.runIdle(callback, true) })
		callback.atLast.isTimer, callback.atLast.Tag = true, "timeout"
		b.delay(callback.atLast, b.Now(), timeout)
	}
	i.waiting.Push(callback)
	if i.pending++; i.pending == 1 {
		b.expectIdlePeriod()
	}
	return engine.Int(callback.id)
}

// expectIdlePeriod settles when the next period may start. A page that is loading, or has just been idle, must wait.
func (b *browser) expectIdlePeriod() {
	i, now, at := &b.idle, b.Now(), b.Here()
	spread := loop.Range{Early: 20, Late: 25}
	if first := (loop.Moment{At: b.vendor.firstIdle}); b.Before(now, first) {
		i.notBefore, spread = first, loop.Range{Early: 5, Late: 10}
	} else if !b.Before(now, i.notBefore) {
		i.notBefore, spread = now, loop.Range{}
	}
	i.notBefore = b.Expect(i.notBefore, spread, func() string { return "the idle period for " + b.Place(at) })
}

// retire takes a callback out of every list.
func (b *browser) retire(callback *idleCallback) {
	if callback.whenIdle.In() == model.Waiting {
		b.idle.pending--
	}
	delete(b.idle.byID, callback.id)
	callback.function.Unkeep()
	b.cancel(callback.whenIdle)
	if callback.atLast != nil {
		b.cancel(callback.atLast)
	}
}

// nextIdlePeriod gives when a period can start, unless something else must happen first.
func (b *browser) nextIdlePeriod() (at loop.Moment, pending bool) {
	const loading = 20 * time.Millisecond
	f, at := &b.frames, b.idle.notBefore
	if b.idle.pending == 0 || f.wanted && f.inARow == 0 && b.Before(loop.Moment{At: loading}, f.since) {
		return at, false
	}
	if due, waits := b.nextArrival(); waits && b.vendor.shortestIdle > 0 {
		return at, !b.Before(due, b.Later(at, b.Now()).Add(b.vendor.shortestIdle))
	}
	return at, true
}

func (b *browser) mayIdle() bool {
	at, pending := b.nextIdlePeriod()
	return pending && !b.Before(b.Now(), at)
}

// startIdlePeriod queues the callbacks requested so far, below every other task.
func (b *browser) startIdlePeriod() {
	i := &b.idle
	b.EnterPhase(model.PhaseIdle, ruleIdlePeriod)
	for i.waiting.Len() > 0 {
		if callback := i.waiting.Pop(); i.byID[callback.id] != nil {
			b.queue(callback.whenIdle)
		}
	}
	i.pending, i.deadline, i.notBefore = 0, 0, b.Now().Add(b.vendor.idleGap)
}

func (b *browser) runIdle(callback *idleCallback, timedOut bool) {
	b.retire(callback)
	b.Context = b.taskContext(b.VM.String("idle"))
	deadline := b.Now().At
	if !timedOut {
		deadline = b.idleDeadline()
	}
	argument := b.VM.Object()
	argument.Define("didTimeout", engine.Bool(timedOut))
	argument.DefineMethod("timeRemaining", func(engine.Call) engine.Value { return b.duration(max(0, deadline-b.Observe())) })
	b.VM.Call(callback.function, engine.Undefined, argument)
}

// idleDeadline gives the end of the idle period. If earlier callbacks have used it up, another starts.
func (b *browser) idleDeadline() time.Duration {
	i, now := &b.idle, b.Now().At
	if i.deadline > now+b.vendor.timeStep {
		return i.deadline
	}
	i.deadline = now + longestIdlePeriod
	for _, next := range [...]func() (loop.Moment, bool){b.nextTimer, b.nextArrival, b.nextFrame} {
		if at, pending := next(); pending {
			i.deadline = min(i.deadline, at.At)
		}
	}
	return i.deadline
}
