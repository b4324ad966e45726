package loop

import (
	"time"

	"github.com/evtui/evtui/model"
)

const (
	// The runtimes' own costs were measured on short programs, and so include a little computing.
	// Each time that the loop wakes, the first shortWork counts for only one part in shortWorkShare.
	shortWork      = 500 * time.Microsecond
	shortWorkShare = 100
	// longWork is the least computing whose cost is a choice point.
	longWork = 4 * time.Millisecond
	// emptyTurnsPerNanosecond is the speed of a loop that only counts.
	emptyTurnsPerNanosecond = 2
)

// workload is the program's computing since the loop last woke.
type workload struct {
	began   time.Duration // the VM's Work at that time
	skipped time.Duration // the cost of the turns that were not really run
	paid    time.Duration // what is already in the clock's base
	// Once other threads have run beside the unpaid work, it can no longer turn out to have ended sooner.
	overlaps, halved bool
}

// unpaidWork is the cost of the computing that the clock's base lacks.
func (c *Clock) unpaidWork() time.Duration {
	if c.work.halved {
		return c.usualUnpaidWork() / 2
	}
	return c.usualUnpaidWork()
}

func (c *Clock) usualUnpaidWork() time.Duration {
	w := &c.work
	done := c.source.vm.Work() - w.began
	short := min(done, shortWork)
	return short/shortWorkShare + done - short + w.skipped - w.paid
}

// payForWork moves the cost of computing into the clock's base.
func (c *Clock) payForWork() {
	c.payForLongWork()
	unpaid := c.unpaidWork()
	c.work.paid += unpaid
	c.Spend(unpaid)
}

// payForLongWork lets short work add up. Machines differ, and the cost is an estimate, so long work
// routinely takes from half to twice as long.
func (c *Clock) payForLongWork() {
	w, usual := &c.work, c.usualUnpaidWork()
	if usual < longWork {
		return
	}
	cost := c.unpaidWork()
	r := Range{Late: int(cost.Milliseconds())}
	if !w.overlaps {
		r.Early = r.Late / 2
	}
	w.paid, w.overlaps, w.halved = w.paid+usual, false, false
	c.SpendAbout(cost, r, model.NewFact("slip.computation"))
}

// choosePace decides whether long work takes half its usual time, before other threads run beside it.
func (c *Clock) choosePace() {
	if w := &c.work; !w.overlaps && c.usualUnpaidWork() >= longWork {
		w.overlaps = true
		w.halved = c.chooser.Choose(2, func(int) model.Fact {
			return model.NewFact("thread.cause.fast", c.source.onLine(model.NewFact("slip.computation"), c.source.Here()))
		}) == 1
	}
}

// restartWork drops any unpaid work.
func (c *Clock) restartWork() { c.work = workload{began: c.source.vm.Work()} }
