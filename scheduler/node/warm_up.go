package node

import (
	"slices"
	"time"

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
	used    [firstUses]bool
	owed    time.Duration
	elapsed time.Duration // the cost of first uses since the timers' millisecond began
}

func (h *host) use(part firstUse) {
	if w := &h.warmUp; !w.used[part] {
		w.used[part] = true
		w.owed += h.flavor.costs.first[part]
		w.elapsed += h.flavor.costs.first[part]
	}
}

func (h *host) chargeFormat(values []engine.Value) {
	if len(values) == 1 && values[0].IsString() {
		return
	}
	h.use(firstFormat)
	if slices.ContainsFunc(values, engine.Value.IsObject) {
		h.use(firstInspect)
	}
}

// payForWarmUp spends what is owed. If that usually takes the clock into the next millisecond, a tick
// since the timer was set is that same tick come early, and not one more.
func (h *host) payForWarmUp(what string) {
	w, ts := &h.warmUp, &h.timers
	if w.owed == 0 {
		return
	}
	now, owed := h.Now(), w.owed
	w.owed = 0
	if ts.lists.Len() == 0 || w.elapsed < time.Millisecond/2 {
		h.Spend(min(owed, (time.Millisecond-now.At%time.Millisecond)/2)) // small costs do not tip the clock over
		return
	}
	began := ts.millisecond
	if h.HarmlesslyBefore(ts.now, now.Floor()) {
		began = now.Floor()
	}
	end := h.Expect(began.Add(w.elapsed.Round(time.Millisecond)), loop.Range{Early: 1}, func() string { return what })
	if w.elapsed = 0; h.HarmlesslyBefore(now, end) {
		h.Blame(end.At-now.At, "clock.warm-up")
		h.Block(end)
	}
}
