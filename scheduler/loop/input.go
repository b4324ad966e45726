package loop

import (
	"cmp"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/source"
)

// Input is everything that a run depends on: equal inputs give equal runs.
type Input struct {
	Program *source.Program
	Runtime string
	Launch
	// Choices are the departures from the usual order, by rising Point.
	Choices []model.Choice
	// Slip is how many milliseconds, in all, timers, clocks and I/O may be late by when other
	// orders are looked for. It limits Outcome.Timing and changes no run. 0 means DefaultSlip,
	// and a negative value none.
	Slip int
	// Seed starts Math.random and every other source of chance.
	Seed uint64
	// Start is what Date.now gives when the run begins. The zero value means a fixed date.
	Start time.Time
	// Clicks are real clicks, made in order after those that the program's comments ask for.
	Clicks []Click
	// Files adds files, by name, to what fs can read.
	Files map[string]string
	// Responses gives the bodies of simulated responses, by URL.
	Responses map[string]string
	// Breakpoints are lines whose statements are never folded away.
	Breakpoints []Breakpoint
	Limits      Limits
}

// DefaultSlip is the usual value of Input.Slip.
const DefaultSlip = 3

// Click is a person's click on the element that a selector finds.
type Click struct {
	Selector string
	// At is when it happens on the virtual clock, or sooner if the page goes quiet first.
	At time.Duration
}

// Breakpoint is a line of a source file.
type Breakpoint struct {
	File model.FileID
	Line int32
}

// Limits end a run that would not end by itself, or that grows too large. A zero field means its
// value in DefaultLimits, and a negative one means no limit.
type Limits struct {
	Time      time.Duration // real time spent running
	Memory    int           // bytes that the program may hold
	Callbacks int           // tasks, ticks and microtasks run
	Repeats   int           // length of a chain of timers or frames, each set by the one before
	Lines     int           // console lines printed
	Output    int           // bytes printed
	Steps     int           // steps recorded
}

// DefaultLimits gives the limits of a command that was passed no flags.
func DefaultLimits() Limits {
	return Limits{
		Time:      10 * time.Second,
		Memory:    256 << 20,
		Callbacks: 3_000_000,
		Repeats:   10_000,
		Lines:     200_000,
		Output:    16 << 20,
		Steps:     4_000_000,
	}
}

// WithDefaults fills in the zero fields.
func (l Limits) WithDefaults() Limits {
	d := DefaultLimits()
	return Limits{
		Time:      cmp.Or(l.Time, d.Time),
		Memory:    cmp.Or(l.Memory, d.Memory),
		Callbacks: cmp.Or(l.Callbacks, d.Callbacks),
		Repeats:   cmp.Or(l.Repeats, d.Repeats),
		Lines:     cmp.Or(l.Lines, d.Lines),
		Output:    cmp.Or(l.Output, d.Output),
		Steps:     cmp.Or(l.Steps, d.Steps),
	}
}
