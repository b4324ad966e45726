package node

import (
	"slices"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

// A firstUse is a part of the runtime that is slow the first time, as its code is loaded and compiled.
type firstUse int

const (
	firstTimer     firstUse = iota // what is left of the call, once it has read the clock
	firstImmediate                 // the call
	firstTurn                      // from the end of the script to the loop
	firstDrain                     // of ticks, which any output also queues
	firstTimersPhase
	firstPoll
	firstJob    // starts the pool's threads
	firstResult // the callback of a pool job
	firstCheck
	firstFormat  // output other than one string
	firstInspect // output of an object
	firstUses
)

// warmUp holds back the cost of first uses until the loop next looks at the clock. Together they decide
// whether a 1 ms timer is due by then. A real millisecond ends anywhere, so it usually is after half of one.
type warmUp struct {
	*loop.Thread
	costs  *costs
	timers *timers

	printed bool
	ticked  bool // the nextTick queue has been used
	used    [firstUses]bool
	owed    time.Duration
	elapsed time.Duration // the cost of first uses since the timers' millisecond began
}

func (w *warmUp) use(part firstUse) {
	if !w.used[part] {
		w.used[part] = true
		w.owed += w.costs.first[part]
		w.elapsed += w.costs.first[part]
	}
}

func (w *warmUp) chargeFormat(values []engine.Value) {
	if len(values) == 1 && values[0].IsString() {
		return
	}
	w.use(firstFormat)
	if slices.ContainsFunc(values, engine.Value.IsObject) {
		w.use(firstInspect)
	}
}

// pay spends what is owed. If that usually takes the clock into the next millisecond, a tick
// since the timer was set is that same tick come early, and not one more.
func (w *warmUp) pay(what model.Fact) {
	ts := w.timers
	if w.owed == 0 {
		return
	}
	now, owed := w.Clock.Now(), w.owed
	w.owed = 0
	if ts.lists.Len() == 0 || w.elapsed < time.Millisecond/2 {
		w.Clock.Spend(min(owed, (time.Millisecond-now.At%time.Millisecond)/2)) // small costs do not tip the clock over
		return
	}
	began := ts.millisecond
	if w.Clock.HarmlesslyBefore(ts.now, now.Floor()) {
		began = now.Floor()
	}
	end := w.Clock.Expect(began.Add(w.elapsed.Round(time.Millisecond)), loop.Range{Early: 1}, func() model.Fact { return what })
	if w.elapsed = 0; w.Clock.HarmlesslyBefore(now, end) {
		w.Steps.Blame(end.At-now.At, "clock.warm-up")
		w.Clock.Block(end)
	}
}

// wholeCost rounds a cost so that it ends on a whole millisecond. A large cost varies too much for
// its fraction to mean anything, and the usual run is one where small costs do not tip the clock over.
func (w *warmUp) wholeCost(cost time.Duration) time.Duration {
	now := w.Clock.Now().At
	return max(0, (now+cost).Round(time.Millisecond)-now)
}

// chargePrint spends the cost of a write. The first also sets up the stream.
func (w *warmUp) chargePrint(model.Stream) {
	if w.printed {
		w.Clock.Spend(printCost)
		return
	}
	w.printed, w.elapsed = true, 0
	c := w.costs
	w.Steps.Blame(c.firstPrint, "clock.first-print")
	w.Clock.SpendAbout(w.wholeCost(c.firstPrint), c.firstPrintRange, model.NewFact("clock.first-print"))
}

func (w *warmUp) chargeFirstTick() {
	if !w.ticked {
		w.ticked = true
		w.Steps.Blame(w.costs.firstTick, "clock.first-tick")
		w.Clock.Spend(w.costs.firstTick)
	}
}

func (w *warmUp) chargeDrain() {
	if w.printed || w.ticked {
		w.use(firstDrain)
	}
}

// chargeLoopStart spends what lies between the script and the first look at the timers, and so
// decides the usual order of setTimeout and setImmediate.
func (w *warmUp) chargeLoopStart() {
	if w.costs.loopStart == 0 {
		w.use(firstTurn)
		w.pay(model.NewFact("cause.loop-start"))
		return
	}
	w.pay(model.NewFact("cause.script-end"))
	w.Steps.Blame(w.costs.loopStart, "clock.loop-start")
	w.Clock.SpendAbout(w.costs.loopStart, w.costs.loopStartRange, model.NewFact("cause.loop-start"))
}
