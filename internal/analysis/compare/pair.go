// Package compare holds two runs of one program against each other: it lines up their steps, finds
// the first difference in their output, and names the rule that causes it.
package compare

import (
	"math"
	"sort"
	"sync"

	"github.com/evtui/evtui/model"
)

// lookahead is how many callbacks of each side are searched for the place where they meet again.
const lookahead = 24

// Position is a step on each side.
type Position [2]int

// Pair is two traces, which may still be growing. It is safe for concurrent use, and does work
// only for steps that it has not seen before.
//
// It lines the traces up as rows. A row is a callback start on each side: the same callback, or the
// two at which the sides part. Between rows the sides step together, and the shorter one waits.
type Pair struct {
	traces  [2]*model.Trace
	numbers *numbers

	mu      sync.Mutex
	rows    []Position // rising on both sides
	settled int        // rows before this one no longer depend on what is yet to be recorded
	cursors [2]cursor  // the callbacks that follow the settled rows
	output  outputScan
}

// NewPair makes a pair. It reads nothing yet.
func NewPair(a, b *model.Trace) *Pair {
	traces := [2]*model.Trace{a, b}
	return &Pair{traces: traces, numbers: newNumbers(traces), rows: []Position{{0, 0}}, settled: 1}
}

// Extend lines up all that is recorded, so that no later call has much to do. It lets other calls
// in between its parts.
func (p *Pair) Extend() {
	const part = 500 // rows
	for more := true; more; {
		p.mu.Lock()
		goal := p.settled + part
		p.extend(func() bool { return len(p.rows) >= goal })
		more = p.settled >= goal
		p.mu.Unlock()
	}
	p.numbers.extend()
	p.Difference()
}

// Move takes one step together, and reports whether either side moved.
func (p *Pair) Move(from Position, direction int) (Position, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.extend(func() bool { return p.lastRow()[0] > from[0] && p.lastRow()[1] > from[1] })
	row := sort.Search(len(p.rows), func(r int) bool { return p.rows[r][0] > from[0] || p.rows[r][1] > from[1] }) - 1
	row = max(row, 0)
	offset := max(from[0]-p.rows[row][0], from[1]-p.rows[row][1])

	var to Position
	switch {
	case direction == model.Forward && offset >= p.span(row) && row+1 < len(p.rows):
		to = p.rows[row+1]
	case direction == model.Backward && offset == 0 && row > 0:
		to = p.within(row-1, math.MaxInt32)
	default:
		to = p.within(row, max(0, offset+direction))
	}
	for side := range to {
		if (to[side]-from[side])*direction < 0 {
			to[side] = from[side]
		}
	}
	return to, to != from
}

// Partner gives the position at which one side is on the given step.
func (p *Pair) Partner(side, step int) Position {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.extend(func() bool { return p.lastRow()[side] > step })
	row := max(0, sort.Search(len(p.rows), func(r int) bool { return p.rows[r][side] > step })-1)
	offset := step - p.rows[row][side]
	if _, ended := p.traces[side].End(); ended && step == p.traces[side].Len()-1 {
		row, offset = len(p.rows)-1, math.MaxInt32
	}
	return p.within(row, offset)
}

func (p *Pair) lastRow() Position { return p.rows[len(p.rows)-1] }

// within gives the position that is offset steps into a row. A side that has no more stays on its last.
func (p *Pair) within(row, offset int) (at Position) {
	for side, first := range p.rows[row] {
		last := p.traces[side].Len() - 1
		if row+1 < len(p.rows) {
			last = p.rows[row+1][side] - 1
		}
		at[side] = first + max(0, min(offset, last-first))
	}
	return at
}

// span is the largest offset within a row.
func (p *Pair) span(row int) int {
	last := p.within(row, math.MaxInt32)
	return max(last[0]-p.rows[row][0], last[1]-p.rows[row][1])
}

// extend adds rows until there are enough, or the traces give no more.
func (p *Pair) extend(enough func() bool) {
	p.rows = p.rows[:p.settled]
	for !enough() {
		a, b := &p.cursors[0], &p.cursors[1]
		endedA, endedB := a.fill(p.traces[0]), b.fill(p.traces[1])
		if len(a.ahead) == 0 || len(b.ahead) == 0 {
			return
		}
		sure := a.ahead[0].label == b.ahead[0].label ||
			(endedA || len(a.ahead) == lookahead) && (endedB || len(b.ahead) == lookahead)
		if !sure {
			for restA, restB := a.ahead, b.ahead; len(restA) > 0 && len(restB) > 0; {
				restA, restB = p.addRows(restA, restB)
			}
			return
		}
		a.ahead, b.ahead = p.addRows(a.ahead, b.ahead)
		p.settled = len(p.rows)
	}
}

// addRows lines up the next callback of each side, and if they differ, also the nearest two that
// are the same again. It returns the callbacks that are left.
func (p *Pair) addRows(a, b []start) (restA, restB []start) {
	p.rows = append(p.rows, Position{a[0].step, b[0].step})
	for distance := range len(a) + len(b) - 1 {
		for j := max(0, distance-len(a)+1); j <= min(distance, len(b)-1); j++ {
			if i := distance - j; a[i].label == b[j].label {
				if distance > 0 {
					p.rows = append(p.rows, Position{a[i].step, b[j].step})
				}
				return a[i+1:], b[j+1:]
			}
		}
	}
	return a[1:], b[1:]
}

type start struct {
	step  int
	label model.Label
}

// cursor reads one trace's callback starts, a few ahead.
type cursor struct {
	ahead   []start
	scanned int // the last step looked at
}

// fill tops up ahead, and reports whether the trace had ended.
func (c *cursor) fill(t *model.Trace) (ended bool) {
	_, ended = t.End()
	last := t.Len() - 1
	for len(c.ahead) < lookahead {
		step, label, found := t.NextStart(c.scanned)
		if !found {
			c.scanned = max(c.scanned, last)
			break
		}
		c.ahead, c.scanned = append(c.ahead, start{step, label.Untagged()}), step
	}
	return ended
}
