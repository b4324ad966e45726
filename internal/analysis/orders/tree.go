package orders

import (
	"iter"

	"github.com/evtui/evtui/model"
)

// A tree says which of a run's choice points lie behind which.
type tree struct {
	points []model.Point
	places []place
}

type place struct {
	first, size int32 // the point and all that follow from it, in a depth-first numbering
	wide        int32 // the nearest point on the way to the root, itself included, that has a routine range
}

func newTree(points []model.Point) tree {
	places := make([]place, len(points))
	for i := len(points) - 1; i >= 0; i-- { // a point comes after its parent
		places[i].size++
		if i > 0 {
			places[points[i].Parent].size += places[i].size
		}
	}
	used := make([]int32, len(points))
	for i := 1; i < len(points); i++ {
		p := points[i]
		places[i].first, places[i].wide = places[p.Parent].first+1+used[p.Parent], places[p.Parent].wide
		used[p.Parent] += places[i].size
		if p.Early > 0 || p.Late > 1 {
			places[i].wide = int32(i)
		}
	}
	return tree{points, places}
}

// follows reports whether a slip at cause moves the times that follow from point.
func (t tree) follows(point, cause int32) bool {
	return uint32(t.places[point].first-t.places[cause].first) < uint32(t.places[cause].size)
}

// between yields the moves that work against a decision, latest first.
func (t tree) between(d model.Decision) iter.Seq[move] {
	return func(yield func(move) bool) {
		for early, late := d.Early, d.Late; early != late; {
			m := move{late, sooner}
			if early > late {
				m, early = move{early, later}, t.points[early].Parent
			} else {
				late = t.points[late].Parent
			}
			if !yield(m) {
				return
			}
		}
	}
}

// gain is the most milliseconds that a move gives for 1 of the budget.
func (t tree) gain(m move) int {
	if m.direction == sooner {
		return t.points[m.point].Early
	}
	return max(t.points[m.point].Late, 1)
}

// mostGain is at least what a budget can take from a decision's margin.
func (t tree) mostGain(d model.Decision, budget int) (sum int) {
	if !t.follows(d.Late, d.Early) {
		sum = budget
	}
	for early, late := t.places[d.Early].wide, t.places[d.Late].wide; early != late && sum <= d.Margin; {
		if early > late {
			sum, early = sum+t.gain(move{early, later})-1, t.places[t.points[early].Parent].wide
		} else {
			sum, late = sum+t.gain(move{late, sooner}), t.places[t.points[late].Parent].wide
		}
	}
	return sum
}
