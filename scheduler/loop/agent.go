package loop

import (
	"cmp"
	"time"

	"github.com/evtui/evtui/model"
)

var (
	ruleThreadSleeps = model.NewRule("thread.sleeps")
	ruleThreadWoken  = model.NewRule("thread.woken")
)

// wakeUpCost is how long a sleeping thread takes to wake for another: half of a message's round trip on Node 26.
const wakeUpCost = 100 * time.Microsecond

// Agent is a thread as the others know it, from before it starts until after it ends.
//
// Each has a clock of its own, and only one runs at a time. Before a thread does anything that another could
// notice, it lets all that are behind it catch up. So what they do to each other happens in the order of virtual time.
type Agent struct {
	ID model.ThreadID

	clock   Clock
	crew    *crew
	thread  *Thread // while it has an engine
	letters FIFO[func()]
	opening bool

	state    agentState
	next     Moment // when it goes on, if it is not running
	untimed  bool   // it goes on only if it is woken
	wokenBy  *Agent
	caughtUp time.Duration // when it last let the others catch up

	worker
}

type agentState uint8

const (
	active  agentState = iota
	asleep             // a letter wakes it
	blocked            // in Atomics.wait
	ended
)

// Now is the time on the thread's clock.
func (a *Agent) Now() Moment { return a.clock.Now() }

// HasCompany reports whether any other thread is alive.
func (a *Agent) HasCompany() bool { return len(a.crew.alive) > 1 }

// Sync lets the threads that are behind this one catch up.
func (a *Agent) Sync() {
	if a.HasCompany() {
		a.clock.payForLongWork()
		a.pause(active, a.clock.Now(), nil)
		a.caughtUp = a.clock.Now().At
	}
}

// keepPace is Sync for the middle of a long computation. Nothing that it does now can be noticed in any
// order, so the search is not told.
func (a *Agent) keepPace() {
	const lead = time.Millisecond
	if !a.HasCompany() || a.clock.Now().At-a.caughtUp < longWork {
		return
	}
	a.clock.choosePace()
	a.next = a.clock.Now()
	for _, other := range a.crew.alive {
		if !other.untimed && other.next.At+lead < a.next.At {
			a.handOver(a.crew.earliest(a, func(a, b Moment) bool { return a.At < b.At }))
			return
		}
	}
}

// pause lets the other threads run until this one is the earliest. If any does, leaving is called first.
func (a *Agent) pause(state agentState, until Moment, leaving func()) {
	a.state, a.next, a.untimed, a.wokenBy = state, until, until == never, nil
	if next := a.crew.earliest(a, a.clock.Before); next != a {
		if leaving != nil {
			leaving()
		}
		a.handOver(next)
	}
	a.state, a.untimed = active, false
}

// never is the Moment of a pause that only another thread can end.
var never = Moment{At: -1}

// wake ends another thread's pause soon, unless that is about to end anyway.
func (a *Agent) wake(other *Agent) {
	if soon := a.clock.Now().Add(wakeUpCost); other.untimed || a.clock.Before(soon, other.next) {
		other.next = soon
	}
	other.untimed, other.wokenBy = false, cmp.Or(other.wokenBy, a)
}

// rest pauses until a Moment, or until it is woken sooner, and reports whether it was.
func (a *Agent) rest(state agentState, until Moment, leaving func()) bool {
	a.clock.payForLongWork()
	if a.pause(state, until, leaving); a.wokenBy != nil {
		a.clock.Block(a.clock.Later(a.clock.Now(), a.next))
		a.clock.Read(model.NewFact("thread.cause.woke", a.ID.Name()))
	}
	a.caughtUp = max(a.next.At, a.clock.Now().At)
	return a.wokenBy != nil
}

// sleep is rest for a loop, which a letter wakes.
func (a *Agent) sleep(until Moment) (hasMail bool) {
	if a.HasMail() {
		return true
	}
	steps, from := a.thread.Steps, a.clock.Now().At
	if !a.HasCompany() || !a.rest(asleep, until, func() { steps.Event(ruleThreadSleeps, model.NewFact("thread.sleeps")) }) {
		return false
	}
	a.thread.Slept += a.clock.Now().At - from
	steps.add(model.KindWait, ruleThreadWoken, model.NewFact("thread.woken", a.wokenBy.ID.Name(), model.Duration(a.clock.Now().At)))
	return true
}

// SleepUntilMail is for a loop that has nothing else to wait for. It reports false if no letter can ever come,
// which only the main thread is told.
func (a *Agent) SleepUntilMail() bool { return a.sleep(never) }

// Send has another thread call a function when it next collects its mail. Call Sync first.
func (a *Agent) Send(to *Agent, open func()) {
	if a.Leave(to, open); to.IsAsleep() {
		a.wake(to)
	}
}

// Leave is Send for a letter that is not worth waking a thread for.
func (a *Agent) Leave(to *Agent, open func()) {
	if to.state != ended {
		to.letters.Push(open)
	}
}

// IsAsleep reports whether the thread's loop is waiting for something to do.
func (a *Agent) IsAsleep() bool { return a.state == asleep }

// Announce makes a task for another thread, from the running line, and shows it as waiting there. Call Sync first.
// The task that the other thread makes of it is to StandFor this one.
func (a *Agent) Announce(to *Agent, label model.Label) *Task {
	t, task := a.thread, &Task{Label: label}
	if task.At.Line == 0 {
		task.At = t.Source.Here()
	}
	if to.state == ended {
		return task
	}
	t.Steps.effect()
	if t.Steps.Recording() {
		t.Steps.recorder.SetThread(t.Steps.register(task), to.ID)
	}
	t.Wait(task, 0, true)
	return task
}

// Withdraw takes back a task that has been announced, unless it is nil.
func (a *Agent) Withdraw(announced *Task) {
	if announced != nil {
		a.thread.Drop(announced)
	}
}

// StandFor gives a new task the name, the mark and the place of one that another thread has announced.
func (t *Task) StandFor(announced *Task) {
	t.Label, t.id, t.mark, t.in, t.held = announced.Label, announced.id, announced.mark, announced.in, announced.held
}

// HasMail reports whether a letter has come since the last Collect.
func (a *Agent) HasMail() bool { return a.letters.Len() > 0 }

// Collect opens all that has been sent to the thread by now.
func (a *Agent) Collect() {
	if a.opening {
		return
	}
	a.Sync()
	for a.opening = true; a.HasMail(); {
		a.thread.VM.Scope(a.letters.Pop())
	}
	a.opening = false
}
