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

// Chooser makes the input's choices, and notes for a search which others could change the run.
type Chooser struct {
	pending  []model.Choice // the input's choices that are still to come
	count    int            // of points so far
	causes   []model.Fact
	show     func(cause model.Fact)
	schedule uint64

	Operations Operations

	searching bool
	timing    model.Timing
	shifts    []int // by pointID: the sum of the slips behind it
	budget    int
	reach     int // the widest gap that the budget could close
	truncated bool
}

func (c *Chooser) start(in Input, searching bool) {
	c.pending, c.budget, c.searching = c.Operations.start(in.Choices), max(0, cmp.Or(in.Slip, DefaultSlip)), searching
	if searching {
		c.timing.Points, c.shifts = make([]model.Point, 1, 32), make([]int, 1, 32)
	}
}

// next numbers a new point and gives the option chosen there.
func (c *Chooser) next() (option int) {
	if len(c.pending) > 0 && c.pending[0].Point == c.count {
		option, c.pending = max(0, c.pending[0].Option), c.pending[1:]
	}
	c.count++
	return option
}

// note adds the latest point to the tree of a searching run.
func (c *Chooser) note(p model.Point) pointID {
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

func (c *Chooser) decide(d model.Decision) {
	if len(c.timing.Decisions) < mostDecisions {
		c.timing.Decisions = append(c.timing.Decisions, d)
	} else {
		c.truncated = true
	}
}

// vary makes a choice point after m, and gives m moved by the slip chosen there.
func (c *Chooser) vary(m Moment, r Range, cause func(by int) model.Fact) Moment {
	slip := max(model.SlipOf(c.next()), -r.Early)
	id := c.note(model.Point{Parent: m.latest, Early: r.Early, Late: r.Late, Toll: r.toll, Taken: slip})
	if slip != 0 {
		c.chosen(cause(slip))
	}
	return Moment{m.At + time.Duration(slip)*time.Millisecond, id}
}

// Choose decides a race that is not a matter of time. Option 0 is the usual one, and any other
// costs 1 of the slip budget. Call it only where the options really lead to different orders.
func (c *Chooser) Choose(options int, cause func(option int) model.Fact) int {
	return c.choose(model.Point{Options: options}, cause)
}

// Toss is Choose between two options that are about as likely as each other, so it costs nothing.
func (c *Chooser) Toss(cause func() model.Fact) (other bool) {
	return c.choose(model.Point{Options: 2, Toll: -1}, func(int) model.Fact { return cause() }) == 1
}

func (c *Chooser) choose(p model.Point, cause func(option int) model.Fact) int {
	option := c.next()
	if option >= p.Options {
		option = 0
	}
	p.Taken = option
	if id := c.note(p); id != 0 && p.Options > 1 {
		c.decide(model.Decision{Early: id, Late: id})
	} else if c.count > mostPoints {
		c.truncated = true
	}
	if option != 0 {
		c.chosen(cause(option))
	}
	return option
}

func (c *Chooser) chosen(cause model.Fact) {
	c.causes = append(c.causes, cause)
	c.show(cause)
}

// compare notes whether a is before b, if slips could change that.
func (c *Chooser) compare(a, b Moment, harmless bool) {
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

// began notes that a task has started.
func (c *Chooser) began(t *Thread, task *Task) {
	c.schedule = mix(c.schedule, task.serial)
	if c.Operations.Journal.Followed && task.ranFrom != model.NoQueue && !task.ranFrom.IsMicro() {
		c.Operations.noteCallback(t, task)
	}
}

// mix folds a value into a running hash.
func mix(hash, value uint64) uint64 { return bits.RotateLeft64((hash^value)*0x9e3779b97f4a7c15, 29) }
