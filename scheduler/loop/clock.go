package loop

import (
	"fmt"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/source"
)

// What work costs on the virtual clock. Each runtime adds the costs that are its own.
const (
	clockReadCost    = 40 * time.Nanosecond
	longestClockRead = 200 * time.Microsecond
)

// Moment is a time on the virtual clock. It remembers which choice points lie behind it, so that
// comparing two Moments with [Loop.Before] shows which choices could turn the comparison round.
type Moment struct {
	At     time.Duration
	latest pointID
}

// Add gives a later Moment.
func (m Moment) Add(d time.Duration) Moment { return Moment{m.At + d, m.latest} }

// Floor drops the fraction of a millisecond.
func (m Moment) Floor() Moment { return Moment{m.At.Truncate(time.Millisecond), m.latest} }

type clock struct {
	base     Moment // the time, but for the cost of the code that has run
	work     workload
	lastRead model.Span // the latest line that made the runtime read the clock

	spins      int   // the program's clock reads since it last did anything else
	spunAt     int64 // statements at the latest of them
	spinLength int64
}

// Now is the time. Reading it here is not a choice point.
func (l *Loop) Now() Moment { return l.clock.base.Add(l.unpaidWork()) }

// Spend moves the clock on by the cost of some work.
func (l *Loop) Spend(cost time.Duration) { l.clock.base.At += cost }

// ReadClock is the runtime looking at the clock: a choice point, as real time may have slipped.
// when ends the sentence "the clock ticked…"; leave it empty inside a call from the program.
func (l *Loop) ReadClock(given any) Moment {
	when := worded(given)
	l.payForLongWork()
	previous := l.clock.lastRead
	l.clock.lastRead = model.Span{}
	if when == "" {
		l.clock.lastRead = l.Here()
	}
	l.clock.base = l.vary(l.clock.base, Range{}, func(by int) string {
		ticked := "the clock ticked "
		if by > 1 {
			ticked = fmt.Sprintf("the clock moved on %d ms ", by)
		}
		switch here := l.clock.lastRead; {
		case when != "":
			return ticked + when
		case previous.Line == 0 || previous.File != here.File:
			return ticked + "just before " + l.Place(here)
		case previous.Line == here.Line:
			return ticked + "between two calls on " + l.Place(here)
		default:
			return fmt.Sprintf("%sbetween lines %d and %d", ticked, previous.Line, here.Line)
		}
	})
	return l.Now()
}

// SpendAbout is Spend for work whose cost varies from run to run: a choice point.
func (l *Loop) SpendAbout(usual time.Duration, r Range, what any) {
	r.Early = min(r.Early, int((usual+time.Millisecond-1)/time.Millisecond))
	start := l.clock.base
	l.clock.base = l.vary(start.Add(usual), r, func(by int) string {
		return worded(what) + l.onLine(l.Here()) + " took " + offBy(by, "longer", "less") + " than usual"
	})
	l.clock.base.At = max(l.clock.base.At, start.At)
}

// Expect gives the Moment of something that happens outside the loop, such as the end of a read,
// a response or a frame: a choice point. what is the subject of "… came 2 ms later than usual".
func (l *Loop) Expect(usual Moment, r Range, what any) Moment {
	return l.vary(usual, r, func(by int) string { return worded(what) + " came " + offBy(by, "later", "earlier") + " than usual" })
}

func offBy(ms int, more, less string) string {
	if ms < 0 {
		return fmt.Sprintf("%d ms %s", -ms, less)
	}
	return fmt.Sprintf("%d ms %s", ms, more)
}

// Sleep jumps the clock to a Moment, and records a step, unless that Moment has passed.
func (l *Loop) Sleep(until Moment, rule model.Rule) {
	if l.Block(until) {
		l.Step(model.KindWait, rule, "")
	}
}

// Block is Sleep without the step, for a call that waits. It reports whether the clock moved.
func (l *Loop) Block(until Moment) bool {
	l.payForLongWork()
	if until.At <= l.Now().At {
		return false
	}
	l.clock.base = until
	l.restartWork()
	l.clock.spins = 0
	return true
}

// Observe is the program looking at the clock. A program that does little else is waiting for time
// to pass, so its reads cost more and more, and a long busy-wait ends after few turns.
func (l *Loop) Observe() time.Duration {
	const (
		emptyLoopGrace = 20   // reads before an empty loop is hurried
		emptyLoopRead  = 50   // microseconds that each then costs
		growth         = 1000 // reads over which the cost doubles, at first
	)
	c := &l.clock
	c.spins++
	hurry := time.Duration(c.spins / growth)
	cost := clockReadCost * (1 + min(hurry, growth)*hurry)
	if c.spins == 1 || l.VM.ProbesMuted() || l.steps.statements-c.spunAt > 1 ||
		l.Input.Program.Site(l.site).Kind != source.LoopTest {
		c.spinLength = 0
	} else if c.spinLength++; c.spinLength > emptyLoopGrace {
		cost = emptyLoopRead * time.Microsecond * (1 + hurry)
	}
	c.spunAt = l.steps.statements
	l.hearProbes()
	l.payForWork()
	l.Spend(min(cost, longestClockRead))
	return l.Now().At
}
