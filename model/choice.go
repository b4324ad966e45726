package model

import "time"

// Choice departs from the usual order at one choice point. Points are numbered from 0 as a run
// meets them, so a Choice means something only after the same earlier choices.
type Choice struct {
	Point  int
	Option int // from 1; option 0 is the usual one and is never stored
	// Delay is set for a choice that holds up an Operation. Point is then that operation's number, and
	// Option is in microseconds. Such choices follow all the others.
	Delay Delay
}

// Delay is a way for an Operation to take longer.
type Delay uint8

// The kinds of delay.
const (
	NoDelay  Delay = iota
	SlowWork       // it takes effect later
	LateNews       // it takes effect as usual, but the loop hears of it later
	Midway         // it makes its first system call as usual, and the rest later
)

// Length is how long a Delay lasts.
func (c Choice) Length() time.Duration { return time.Duration(c.Option) * time.Microsecond }

// Outcome is what a run did, without its steps.
type Outcome struct {
	Stdout []string
	End    End
	// Causes says what each of the input's choices means.
	Causes []Fact
	Timing Timing
	// Truncated is set when the run had more choice points than can be followed.
	Truncated bool
	// Schedule is a hash of the order in which callbacks ran.
	Schedule uint64
	Journal  Journal
}
