package model

// Choice departs from the usual order at one choice point. Points are numbered from 0 as a run
// meets them, so a Choice means something only after the same earlier choices.
type Choice struct {
	Point  int
	Option int // from 1; option 0 is the usual one and is never stored
}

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
}
