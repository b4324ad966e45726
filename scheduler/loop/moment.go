package loop

import "time"

// Moment is a time on the virtual clock. It remembers which choice points lie behind it, so that
// comparing two Moments with [Clock.Before] shows which choices could turn the comparison round.
type Moment struct {
	At     time.Duration
	latest pointID
}

// Add gives a later Moment.
func (m Moment) Add(d time.Duration) Moment { return Moment{m.At + d, m.latest} }

// Floor drops the fraction of a millisecond.
func (m Moment) Floor() Moment { return Moment{m.At.Truncate(time.Millisecond), m.latest} }

// Before reports whether a is earlier than b. Every comparison of times that bears on what runs, or
// when, must go through it, or the search for other orders will not know of the race.
func (c *Clock) Before(a, b Moment) bool {
	if c.chooser.searching {
		c.chooser.compare(a, b, false)
	}
	return a.At < b.At
}

// HarmlesslyBefore is Before where the same callback runs next either way. The search turns such a
// comparison round only for the sake of a later one.
func (c *Clock) HarmlesslyBefore(a, b Moment) bool {
	if c.chooser.searching {
		c.chooser.compare(a, b, true)
	}
	return a.At < b.At
}

// Precedes is Before for ordering a queue, where a tie goes to the entry that is older.
func (c *Clock) Precedes(a, b Moment, aIsOlder bool) bool {
	if aIsOlder {
		return !c.Before(b, a)
	}
	return c.Before(a, b)
}

// Later gives the later of two Moments.
func (c *Clock) Later(a, b Moment) Moment {
	if c.Before(a, b) {
		return b
	}
	return a
}

// Reach is the most that the slips of a search can move two of the Moments so far against each other.
func (c *Clock) Reach() time.Duration { return time.Duration(c.chooser.reach) * time.Millisecond }
