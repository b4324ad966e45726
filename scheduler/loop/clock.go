package loop

import (
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/source"
)

// What work costs on the virtual clock. Each runtime adds the costs that are its own.
const (
	clockReadCost    = 40 * time.Nanosecond
	longestClockRead = 200 * time.Microsecond
)

// Clock is a thread's virtual time.
type Clock struct {
	chooser  *Chooser
	source   *Locator
	keepPace func() // lets other threads run during a long task

	base     Moment // the time, but for the cost of the code that has run
	work     workload
	lastRead model.Span // the latest line that made the runtime read the clock

	spins      int   // the program's clock reads since it last did anything else
	spunAt     int64 // statements at the latest of them
	spinLength int64
}

// Now is the time. Reading it here is not a choice point.
func (c *Clock) Now() Moment { return c.base.Add(c.unpaidWork()) }

// Spend moves the clock on by the cost of some work.
func (c *Clock) Spend(cost time.Duration) { c.base.At += cost }

// Read is the runtime looking at the clock: a choice point, as real time may have slipped.
// when ends the sentence "the clock ticked…"; leave it zero inside a call from the program.
func (c *Clock) Read(when model.Fact) Moment {
	c.payForLongWork()
	previous := c.lastRead
	c.lastRead = model.Span{}
	if when.IsZero() {
		c.lastRead = c.source.Here()
	}
	c.base = c.chooser.vary(c.base, Range{}, func(by int) model.Fact {
		if when.IsZero() {
			when = c.since(previous)
		}
		if by > 1 {
			return model.NewFact("slip.clock-moved", millis(by), when)
		}
		return model.NewFact("slip.clock-ticked", when)
	})
	return c.Now()
}

// since says what lies between an earlier read and the latest.
func (c *Clock) since(previous model.Span) model.Fact {
	switch here := c.lastRead; {
	case previous.Line == 0 || previous.File != here.File:
		return model.NewFact("slip.before-line", c.source.Where(here))
	case previous.Line == here.Line:
		return model.NewFact("slip.between-calls", c.source.Where(here))
	default:
		return model.NewFact("slip.between-lines", model.Number(previous.Line), model.Number(here.Line))
	}
}

// MayStall is a choice point before something that follows the last too closely for anything but a busy
// machine to part them.
func (c *Clock) MayStall(next model.Arg) {
	c.base = c.chooser.vary(c.base, Range{toll: stallSlips - 1}, func(by int) model.Fact {
		return model.NewFact("slip.stall", millis(by), c.source.onLine(next, c.source.Here()))
	})
}

// SpendAbout is Spend for work whose cost varies from run to run: a choice point.
func (c *Clock) SpendAbout(usual time.Duration, r Range, what model.Fact) {
	r.Early = min(r.Early, int((usual+time.Millisecond-1)/time.Millisecond))
	start := c.base
	c.base = c.chooser.vary(start.Add(usual), r, func(by int) model.Fact {
		work := c.source.onLine(what, c.source.Here())
		if by < 0 {
			return model.NewFact("slip.shorter", work, millis(-by))
		}
		return model.NewFact("slip.longer", work, millis(by))
	})
	c.base.At = max(c.base.At, start.At)
}

// Expect gives the Moment of something that happens outside the loop, such as the end of a read,
// a response or a frame: a choice point. what is the subject of "… came 2 ms later than usual".
func (c *Clock) Expect(usual Moment, r Range, what func() model.Fact) Moment {
	return c.chooser.vary(usual, r, func(by int) model.Fact {
		if by < 0 {
			return model.NewFact("slip.earlier", what(), millis(-by))
		}
		return model.NewFact("slip.later", what(), millis(by))
	})
}

func millis(n int) model.Duration { return model.Duration(time.Duration(n) * time.Millisecond) }

// Block jumps to a Moment, for a call that waits, and reports whether the clock moved.
func (c *Clock) Block(until Moment) bool {
	c.payForLongWork()
	if until.At <= c.Now().At {
		return false
	}
	c.base = until
	c.restartWork()
	c.spins = 0
	return true
}

// EndSpin notes that the program has done something other than read the clock.
func (c *Clock) EndSpin() { c.spins = 0 }

// Observe is the program looking at the clock. A program that does little else is waiting for time
// to pass, so its reads cost more and more, and a long busy-wait ends after few turns.
func (c *Clock) Observe() time.Duration {
	const (
		emptyLoopGrace = 20   // reads before an empty loop is hurried
		emptyLoopRead  = 50   // microseconds that each then costs
		growth         = 1000 // reads over which the cost doubles, at first
	)
	c.spins++
	hurry := time.Duration(c.spins / growth)
	cost := clockReadCost * (1 + min(hurry, growth)*hurry)
	if c.spins == 1 || c.source.vm.ProbesMuted() || c.source.now.statements-c.spunAt > 1 ||
		c.source.program.Site(c.source.now.site).Kind != source.LoopTest {
		c.spinLength = 0
	} else if c.spinLength++; c.spinLength > emptyLoopGrace {
		cost = emptyLoopRead * time.Microsecond * (1 + hurry)
	}
	c.spunAt = c.source.now.statements
	c.source.hearProbes()
	c.payForWork()
	c.Spend(min(cost, longestClockRead))
	c.keepPace()
	return c.Now().At
}
