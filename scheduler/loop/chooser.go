package loop

import (
	"cmp"
	"math/bits"
	"time"

	"github.com/evtui/evtui/model"
)

// Real runs differ at choice points. At most of them something takes a few milliseconds more or
// less than usual. A point's number is its place in the run; a Choice picks an option there.
//
// Trying every option everywhere would take forever, so a searching run keeps a tree of its points:
// each Moment's time is the sum of the slips on the path from its point to the root. When two close
// Moments are compared, only the points between them in the tree can change the answer, and only by
// the amount that closes the gap. Those are the options that the run reports as open.

// Range is how many milliseconds sooner or later than usual something routinely is. Any amount
// within the range costs 1 of the slip budget, and each further millisecond of lateness costs 1 more.
type Range struct{ Early, Late int }

// Bounds on the bookkeeping of a searching run.
const (
	mostPoints = 50_000
	mostMarks  = 20_000_000
	longestGap = 63 // milliseconds; a set of gaps is one word
)

// pointID is a point's number plus 1, and 0 for the root of the tree.
type pointID int32

type point struct {
	parent pointID
	Range
	// later and sooner are the sets of slips, in milliseconds, that would change a comparison.
	later, sooner uint64
	// comparisons is a hash of the close comparisons that this point bears on. Two points with the
	// same hash have the same effect, so one is enough to try.
	comparisons uint64
	options     int // of a point made by Choose
}

type chooser struct {
	pending []model.Choice // the input's choices that are still to come
	count   int            // of points so far
	budget  int            // what is left of the slip budget
	causes  []string
	draws   draws

	searching bool
	first     int     // the first point after the input's last choice
	points    []point // indexed by pointID
	reach     int     // the widest gap that any one choice could close
	closeCall uint64  // counts close comparisons
	marks     int
	truncated bool
	schedule  uint64
}

func (c *chooser) start(in Input, searching bool) {
	c.pending, c.budget, c.searching = in.Choices, cmp.Or(in.Slip, DefaultSlip), searching
	if len(c.pending) > 0 && c.pending[0].Point == model.DrawsPoint {
		c.draws.series, c.pending = c.pending[0].Option, c.pending[1:]
	}
	if n := len(in.Choices); n > 0 {
		c.first = in.Choices[n-1].Point + 1
	}
	if searching {
		c.points = make([]point, 1, 32)
	}
}

// next numbers a new point and gives the option chosen there.
func (c *chooser) next(p point) (id pointID, option int) {
	if len(c.pending) > 0 && c.pending[0].Point == c.count {
		option, c.pending = c.pending[0].Option, c.pending[1:]
	}
	c.count++
	if !c.searching {
		return 0, option
	}
	if c.count > mostPoints {
		return p.parent, option
	}
	c.reach = max(c.reach, p.Early, c.budget+max(p.Late-1, 0))
	c.points = append(c.points, p)
	return pointID(c.count), option
}

// slipOf gives the milliseconds that an option stands for. Odd options are late by 1, 2, 3…, and even ones early.
func slipOf(option int) int {
	if option%2 == 0 {
		return -option / 2
	}
	return (option + 1) / 2
}

// optionOf undoes slipOf.
func optionOf(slip int) int {
	if slip < 0 {
		return -2 * slip
	}
	return 2*slip - 1
}

func (r Range) cost(slip int) int { return 1 + max(0, slip-max(r.Late, 1)) }

// vary makes a choice point after m, and gives m moved by the slip chosen there.
func (l *Loop) vary(m Moment, r Range, cause func(by int) string) Moment {
	id, option := l.chooser.next(point{parent: m.latest, Range: r})
	if option <= 0 {
		return Moment{m.At, id}
	}
	slip := max(slipOf(option), -r.Early)
	l.chosen(r.cost(slip), cause(slip))
	return Moment{m.At + time.Duration(slip)*time.Millisecond, id}
}

// Choose decides a race that is not a matter of time. Option 0 is the usual one, and any other
// costs 1 of the slip budget. Call it only where the options really lead to different orders.
func (l *Loop) Choose(options int, cause func(option int) string) int {
	_, option := l.chooser.next(point{options: options})
	if option <= 0 || option >= options {
		return 0
	}
	l.chosen(1, cause(option))
	return option
}

func (l *Loop) chosen(cost int, cause string) {
	l.chooser.budget -= cost
	l.chooser.causes = append(l.chooser.causes, cause)
	l.showChoice(cause)
}

func (l *Loop) showChoice(cause string) {
	if l.Recording() {
		l.steps.races = append(l.steps.races, cause)
		if l.running != nil {
			l.effect()
			l.showRaces()
		}
	}
}

// Before reports whether a is earlier than b. Every comparison of times that decides what runs next
// must go through it, or the search for other orders will not know of the race.
func (l *Loop) Before(a, b Moment) bool {
	if c := &l.chooser; c.searching && a.latest != b.latest && (c.budget > 0 || len(c.pending) > 0) {
		if a.At < b.At {
			c.mark(a.latest, b.latest, int((b.At-a.At+time.Millisecond-1)/time.Millisecond))
		} else {
			c.mark(b.latest, a.latest, int((a.At-b.At)/time.Millisecond)+1)
		}
	}
	return a.At < b.At
}

// Precedes is Before for ordering a queue, where a tie goes to the entry that is older.
func (l *Loop) Precedes(a, b Moment, aIsOlder bool) bool {
	if aIsOlder {
		return !l.Before(b, a)
	}
	return l.Before(a, b)
}

// Distinguish stands in for a comparison with m whose answer cannot change the order by itself.
// A slip just before m is not tried for its sake, but no earlier slip counts as having the same effect.
func (l *Loop) Distinguish(m Moment) {
	if c := &l.chooser; c.searching {
		c.closeCall++
		p := &c.points[m.latest]
		p.comparisons = mix(p.comparisons, c.closeCall<<1)
	}
}

// mark notes that a comparison turns round if the early side is gap milliseconds later, or the late
// side that much sooner.
func (c *chooser) mark(early, late pointID, gap int) {
	if gap > min(c.reach, longestGap) {
		return
	}
	c.truncated = c.truncated || c.marks > mostMarks || c.count > mostPoints
	if c.marks > mostMarks {
		return
	}
	c.closeCall++
	for ; early != late && int(max(early, late)) > c.first; c.marks++ {
		if early > late {
			p := &c.points[early]
			p.later |= 1 << gap
			p.comparisons, early = mix(p.comparisons, c.closeCall<<1), p.parent
		} else {
			p := &c.points[late]
			p.sooner |= 1 << gap
			p.comparisons, late = mix(p.comparisons, c.closeCall<<1|1), p.parent
		}
	}
}

// mix folds a value into a running hash.
func mix(hash, value uint64) uint64 { return bits.RotateLeft64((hash^value)*0x9e3779b97f4a7c15, 29) }

// open lists the choices that are worth trying after the input's.
func (c *chooser) open() (choices []model.Choice) {
	type effect struct {
		comparisons  uint64
		option, cost int
	}
	tried := map[effect]bool{}
	for number := c.first; number+1 < len(c.points) && c.budget > 0; number++ {
		p := &c.points[number+1]
		offer := func(option, cost int) {
			if e := (effect{p.comparisons, option, cost}); cost <= c.budget && !tried[e] {
				tried[e] = true
				choices = append(choices, model.Choice{Point: number, Option: option})
			}
		}
		for gap := 1; gap < bits.Len64(p.later|p.sooner); gap++ {
			if p.later>>gap&1 != 0 {
				offer(optionOf(gap), p.cost(gap))
			}
			if p.sooner>>gap&1 != 0 && gap <= p.Early {
				offer(optionOf(-gap), 1)
			}
		}
		// Work that follows from an early arrival can pass things too, so the earliest is also worth a try.
		if p.sooner != 0 && p.Early > 1 {
			offer(optionOf(-p.Early), 1)
		}
		for option := 1; option < p.options; option++ {
			choices = append(choices, model.Choice{Point: number, Option: option})
		}
	}
	return choices
}

// Outcome gives what a finished searching run has learned, without its output and end.
func (l *Loop) Outcome() model.Outcome {
	c := &l.chooser
	return model.Outcome{Causes: append(c.draws.causes(), c.causes...), Open: c.open(), Truncated: c.truncated, Schedule: c.schedule}
}
