package model

// DrawsPoint is the Point of a Choice that gives a run other random numbers than its seed does.
// Each Option is another series of them.
const DrawsPoint = -1

// Timing is what a run's order rested on: where real runs differ, and the decisions that could go otherwise there.
type Timing struct {
	// Points holds the choice points, each at its number plus 1. Index 0 is the start of the run.
	Points []Point
	// Decisions are in the order that the run made them.
	Decisions []Decision
	// Drew is set if the program used a random number.
	Drew bool
}

// Point is a choice point. At most of them something takes whole milliseconds more or less than
// usual, which is a slip, and that moves every time that follows from it.
type Point struct {
	Parent int32 // the index of the latest point that this one's time follows from
	// Any slip from -Early to Late costs 1 of the budget, and each further millisecond of lateness 1 more.
	Early, Late int
	Toll        int // what any slip here costs on top, because only a busy machine makes one; -1 if it is free
	// Options is set for a point that is not a matter of time. Any option but 0 costs 1, and the toll.
	Options int
	Taken   int // the run's slip, or its option
}

// Cost is what a slip at the point takes from the budget.
func (p Point) Cost(slip int) int { return p.Toll + 1 + max(0, slip-max(p.Late, 1)) }

// Decision is a comparison of two close times, which follow from the points Early and Late. It stands as
// long as the slips behind Early, less those behind Late, come to no more than Margin. If both are the
// same point, it is the choice among that point's Options.
type Decision struct {
	Early, Late int32
	Margin      int
	// Harmless is set if the same callback runs next either way.
	Harmless bool
}

// SlipOf gives the milliseconds that an option stands for. Odd options are late by 1, 2, 3…, and even ones early.
func SlipOf(option int) int {
	if option%2 == 0 {
		return -option / 2
	}
	return (option + 1) / 2
}

// OptionOf undoes SlipOf.
func OptionOf(slip int) int {
	if slip < 0 {
		return -2 * slip
	}
	return 2*slip - 1
}
