package node

import (
	"time"

	"github.com/evtui/evtui/scheduler/loop"
)

// What work costs on the virtual clock. These figures decide only the usual order: a real run can be quicker or a
// few times slower. Node's first output and a timer's lateness are medians of 15 runs on one Linux machine, with stdout
// a pipe. A change to any figure must keep the commonest outcomes that testdata/*races recorded.

// What is about the same on every server runtime.
const (
	printCost      = 15 * time.Microsecond // of each write but the first
	turnCost       = 5 * time.Microsecond
	systemCallCost = 2 * time.Microsecond
	tripCost       = 40 * time.Microsecond  // to wake a pool thread, make a system call there and hear back
	loadCost       = 300 * time.Microsecond // to find, read and compile a small file
	timerLateness  = 300 * time.Microsecond // how long after its deadline a sleeping loop wakes
)

// costs are those that differ from one runtime to the next.
type costs struct {
	firstPrint      time.Duration
	firstPrintRange loop.Range
	// loopStart lies between the main file and the first turn. If it is zero, first[firstTurn] does.
	loopStart      time.Duration
	loopStartRange loop.Range
	firstTick      time.Duration
	// threadStart is how long the first job waits for the pool's threads, if the main thread does not.
	threadStart time.Duration
	first       [firstUses]time.Duration
}

var nodeCosts = costs{
	firstPrint:      4500 * time.Microsecond,
	firstPrintRange: loop.Range{Early: 2, Late: 15},
	first: [firstUses]time.Duration{
		firstTimer:       50 * time.Microsecond,
		firstImmediate:   60 * time.Microsecond,
		firstTurn:        130 * time.Microsecond,
		firstDrain:       330 * time.Microsecond,
		firstTimersPhase: 100 * time.Microsecond,
		firstPoll:        30 * time.Microsecond,
		firstJob:         400 * time.Microsecond,
		firstResult:      100 * time.Microsecond,
		firstCheck:       100 * time.Microsecond,
		firstFormat:      600 * time.Microsecond,
		firstInspect:     900 * time.Microsecond,
	},
}

var node10Costs = costs{
	firstPrint:      1300 * time.Microsecond,
	firstPrintRange: loop.Range{Late: 3},
	first: [firstUses]time.Duration{
		firstTimer:       150 * time.Microsecond,
		firstImmediate:   80 * time.Microsecond,
		firstTurn:        400 * time.Microsecond,
		firstDrain:       150 * time.Microsecond,
		firstTimersPhase: 100 * time.Microsecond,
		firstPoll:        30 * time.Microsecond,
		firstJob:         400 * time.Microsecond,
		firstResult:      100 * time.Microsecond,
		firstCheck:       100 * time.Microsecond,
	},
}

var denoCosts = costs{
	firstPrint: time.Millisecond, firstPrintRange: loop.Range{Early: 1, Late: 2},
	loopStart: 3 * time.Millisecond, loopStartRange: loop.Range{Early: 3, Late: 4},
	threadStart: 600 * time.Microsecond,
	first:       [firstUses]time.Duration{firstTimer: 300 * time.Microsecond},
}

var bunCosts = costs{
	firstPrintRange: loop.Range{Late: 1},
	loopStart:       time.Millisecond, loopStartRange: loop.Range{Early: 1, Late: 2},
	threadStart: 600 * time.Microsecond,
	firstTick:   3 * time.Millisecond,
}
