package loop

import (
	"cmp"
	"fmt"
	"math/bits"
	"time"

	"github.com/evtui/evtui/model"
)

// Real runs differ at choice points. At most of them something takes a few milliseconds more or
// less than usual. A point's number is its place in the run; a Choice picks an option there.
//
// A searching run keeps a tree of its points: each Moment is its usual time, plus the slips on the path
// from its point to the root. It also notes each comparison of two close Moments. From those, the
// search works out which slips lead to another run.

// Range is how many milliseconds sooner or later than usual something routinely is. Any amount
// within the range costs 1 of the slip budget, and each further millisecond of lateness costs 1 more.
type Range struct {
	Early, Late int
	toll        int
}

// stallSlips is what the first millisecond of a stall costs.
const stallSlips = DefaultSlip + 1

// Bounds on the bookkeeping of a searching run.
const (
	mostPoints    = 50_000
	mostDecisions = 500_000
)

// pointID is a point's number plus 1, and 0 for the root of the tree.
type pointID = int32

type chooser struct {
	pending  []model.Choice // the input's choices that are still to come
	count    int            // of points so far
	causes   []string
	draws    draws
	schedule uint64

	searching bool
	timing    model.Timing
	shifts    []int // by pointID: the sum of the slips behind it
	budget    int
	reach     int // the widest gap that the budget could close
	truncated bool
}

func (c *chooser) start(in Input, searching bool) {
	c.pending, c.budget, c.searching = in.Choices, max(0, cmp.Or(in.Slip, DefaultSlip)), searching
	if len(c.pending) > 0 && c.pending[0].Point == model.DrawsPoint {
		c.draws.series, c.pending = c.pending[0].Option, c.pending[1:]
	}
	if searching {
		c.timing.Points, c.shifts = make([]model.Point, 1, 32), make([]int, 1, 32)
	}
}

// next numbers a new point and gives the option chosen there.
func (c *chooser) next() (option int) {
	if len(c.pending) > 0 && c.pending[0].Point == c.count {
		option, c.pending = max(0, c.pending[0].Option), c.pending[1:]
	}
	c.count++
	return option
}

// note adds the latest point to the tree of a searching run.
func (c *chooser) note(p model.Point) pointID {
	if !c.searching || c.count > mostPoints {
		return p.Parent
	}
	c.reach = max(c.reach, c.budget*max(1, p.Early, p.Late))
	c.timing.Points, c.shifts = append(c.timing.Points, p), append(c.shifts, c.shifts[p.Parent]+p.Taken)
	if p.Toll >= c.budget && p.Toll > 0 && p.Taken == 0 {
		return p.Parent // out of the search's reach
	}
	return pointID(c.count)
}

func (c *chooser) decide(d model.Decision) {
	if len(c.timing.Decisions) < mostDecisions {
		c.timing.Decisions = append(c.timing.Decisions, d)
	} else {
		c.truncated = true
	}
}

// vary makes a choice point after m, and gives m moved by the slip chosen there.
func (l *Loop) vary(m Moment, r Range, cause func(by int) string) Moment {
	slip := max(model.SlipOf(l.chooser.next()), -r.Early)
	id := l.chooser.note(model.Point{Parent: m.latest, Early: r.Early, Late: r.Late, Toll: r.toll, Taken: slip})
	if slip != 0 {
		l.chosen(cause(slip))
	}
	return Moment{m.At + time.Duration(slip)*time.Millisecond, id}
}

// MayStall is a choice point before something that follows the last too closely for anything but a busy
// machine to part them.
func (l *Loop) MayStall(next any) {
	l.clock.base = l.vary(l.clock.base, Range{toll: stallSlips - 1}, func(by int) string {
		return fmt.Sprintf("the machine stalled for %d ms just before the %s%s", by, worded(next), l.onLine(l.Here()))
	})
}

// Choose decides a race that is not a matter of time. Option 0 is the usual one, and any other
// costs 1 of the slip budget. Call it only where the options really lead to different orders.
func (l *Loop) Choose(options int, cause any) int {
	return l.choose(model.Point{Options: options}, func(option int) string { return wordedFor(cause, option) })
}

// Toss is Choose between two options that are about as likely as each other, so it costs nothing.
func (l *Loop) Toss(cause any) (other bool) {
	return l.choose(model.Point{Options: 2, Toll: -1}, func(int) string { return worded(cause) }) == 1
}

func (l *Loop) choose(p model.Point, cause func(option int) string) int {
	option := l.chooser.next()
	if option >= p.Options {
		option = 0
	}
	p.Taken = option
	if id := l.chooser.note(p); id != 0 && p.Options > 1 {
		l.chooser.decide(model.Decision{Early: id, Late: id})
	} else if l.chooser.count > mostPoints {
		l.chooser.truncated = true
	}
	if option != 0 {
		l.chosen(cause(option))
	}
	return option
}

func (l *Loop) chosen(cause string) {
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

// Before reports whether a is earlier than b. Every comparison of times that bears on what runs, or
// when, must go through it, or the search for other orders will not know of the race.
func (l *Loop) Before(a, b Moment) bool {
	if l.chooser.searching {
		l.chooser.compare(a, b, false)
	}
	return a.At < b.At
}

// HarmlesslyBefore is Before where the same callback runs next either way. The search turns such a
// comparison round only for the sake of a later one.
func (l *Loop) HarmlesslyBefore(a, b Moment) bool {
	if l.chooser.searching {
		l.chooser.compare(a, b, true)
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

// Later gives the later of two Moments.
func (l *Loop) Later(a, b Moment) Moment {
	if l.Before(a, b) {
		return b
	}
	return a
}

// Reach is the most that the slips of a search can move two of the Moments so far against each other.
func (l *Loop) Reach() time.Duration { return time.Duration(l.chooser.reach) * time.Millisecond }

// compare notes whether a is before b, if slips could change that.
func (c *chooser) compare(a, b Moment, harmless bool) {
	d := model.Decision{Early: b.latest, Late: a.latest, Margin: int((a.At - b.At) / time.Millisecond), Harmless: harmless}
	if a.At < b.At {
		d.Early, d.Late, d.Margin = a.latest, b.latest, int((b.At-a.At-1)/time.Millisecond)
	}
	d.Margin += c.shifts[d.Early] - c.shifts[d.Late]
	if -c.reach <= d.Margin && d.Margin < c.reach {
		c.truncated = c.truncated || c.count > mostPoints
		if d.Early != d.Late {
			c.decide(d)
		}
	}
}

// mix folds a value into a running hash.
func mix(hash, value uint64) uint64 { return bits.RotateLeft64((hash^value)*0x9e3779b97f4a7c15, 29) }

// Outcome gives what a finished searching run has learned, without its output and end.
func (l *Loop) Outcome() model.Outcome {
	c := &l.chooser
	c.timing.Drew = c.draws.used
	return model.Outcome{Causes: append(c.draws.causes(), c.causes...), Timing: c.timing, Truncated: c.truncated, Schedule: c.schedule}
}
