package orders

import (
	"math/bits"
	"slices"

	"github.com/evtui/evtui/model"
)

// Bounds on the steps spent on one run. Sets of several slips stop first, so that single ones are still found.
const (
	mostWorkOnSets = 4_000_000
	mostWork       = 40_000_000
)

// A solver finds slips that keep a run's decisions up to some place, and turn the next one round.
type solver struct {
	tree
	kept []model.Decision
	// tightest is the least margin that is kept for each pair of points.
	tightest map[[2]int32]int
	// roles hashes, for each point, the kept decisions that it bears on. Points with one role can stand in for each other.
	roles  []uint64
	slips  []slip
	barred []direction // by point: the ways that it need not slip, since they have been tried
	work   int
	// gaveUp is set once an answer of "none" rested on a bound.
	gaveUp bool
}

type slip struct {
	point int32
	by    int
}

type direction uint8

const (
	later direction = 1 << iota
	sooner
)

// A move is one way for a point to slip.
type move struct {
	point int32
	direction
}

func newSolver(points []model.Point) *solver {
	return &solver{
		tree: newTree(points), tightest: map[[2]int32]int{},
		roles: make([]uint64, len(points)), barred: make([]direction, len(points)),
	}
}

func opposite(d model.Decision) model.Decision {
	return model.Decision{Early: d.Late, Late: d.Early, Margin: -d.Margin - 1}
}

// isSettled reports whether a decision stands whatever the slips, given those that are kept.
func (s *solver) isSettled(d model.Decision, budget int) bool {
	margin, known := s.tightest[[2]int32{d.Early, d.Late}]
	return known && margin <= d.Margin || s.mostGain(d, budget) <= d.Margin
}

// keep makes every later answer hold to a decision.
func (s *solver) keep(d model.Decision) {
	s.kept = append(s.kept, d)
	s.tightest[[2]int32{d.Early, d.Late}] = d.Margin
	if s.work > mostWork {
		return
	}
	for m := range s.between(d) {
		s.roles[m.point] = mix(s.roles[m.point], uint64(len(s.kept))<<2|uint64(m.direction))
		s.work++
	}
}

// solve gives the fewest slips, up to most, that hold to the kept decisions within a budget.
func (s *solver) solve(most, budget int) (slips []slip, found bool) {
	for count := 0; count <= min(most, budget); count++ {
		if s.slips = s.slips[:0]; s.repair(count, budget) {
			return s.slips, true
		}
	}
	return nil, false
}

// turn is solve with the latest kept decision the other way round.
func (s *solver) turn(most, budget int) (slips []slip, found bool) {
	latest := &s.kept[len(s.kept)-1]
	defer func(d model.Decision) { *latest = d }(*latest)
	*latest = opposite(*latest)
	return s.solve(most, budget)
}

// repair adds up to count slips, until no kept decision is broken. One of them must bear on the
// first that it finds broken, so it tries only those.
func (s *solver) repair(count, budget int) bool {
	if s.work > mostWork || s.work > mostWorkOnSets && len(s.slips)+count > 1 {
		s.gaveUp = true
		return false
	}
	broken, excess := s.latestBroken()
	if excess <= 0 || count == 0 || budget == 0 {
		return excess <= 0
	}
	moves, widest := s.movesToRepair(broken)
	defer func() {
		for _, m := range moves {
			s.barred[m.point] &^= m.direction
		}
	}()
	least := 1
	if count == 1 || budget == 1 {
		least = excess
	} else if rest := min(count, budget) - 1; excess > rest*widest+budget-1-rest {
		least = excess - (rest*widest + budget - 1 - rest)
	}
	for i, m := range moves {
		if (i == 0 || !s.standsIn(moves[i-1], m)) && s.tryMove(m, least, count, budget) {
			return true
		}
		s.barred[m.point] |= m.direction
	}
	return false
}

func (s *solver) tryMove(m move, least, count, budget int) bool {
	p := s.points[m.point]
	sign, most := 1, max(p.Late, 1)+budget-1-p.Toll
	if m.direction == sooner {
		sign, most = -1, p.Early
	}
	for by := least; by <= most && s.work <= mostWork; by++ {
		s.slips = append(s.slips, slip{m.point, sign * by})
		if s.repair(count-1, budget-p.Cost(sign*by)) {
			return true
		}
		s.slips = s.slips[:len(s.slips)-1]
	}
	s.gaveUp = s.gaveUp || s.work > mostWork
	return false
}

func (s *solver) standsIn(a, b move) bool {
	p, q := s.points[a.point], s.points[b.point]
	return a.direction == b.direction && s.roles[a.point] == s.roles[b.point] && p.Early == q.Early && p.Late == q.Late &&
		p.Toll == q.Toll
}

// latestBroken gives a kept decision that the slips break, and by how much; that is 0 if there is none.
func (s *solver) latestBroken() (broken model.Decision, excess int) {
	for _, d := range slices.Backward(s.kept) {
		s.work++
		excess = -d.Margin
		for _, slip := range s.slips {
			if s.follows(d.Early, slip.point) {
				excess += slip.by
			}
			if s.follows(d.Late, slip.point) {
				excess -= slip.by
			}
		}
		if excess > 0 {
			return d, excess
		}
	}
	return broken, 0
}

// movesToRepair lists the untried moves that help a broken decision, earliest first, and the most that one can
// gain for 1 of the budget.
func (s *solver) movesToRepair(broken model.Decision) (moves []move, widest int) {
	for m := range s.between(opposite(broken)) {
		s.work++
		gain := s.gain(m)
		slipped := slices.ContainsFunc(s.slips, func(old slip) bool { return old.point == m.point })
		if gain > 0 && !slipped && s.barred[m.point]&m.direction == 0 {
			moves, widest = append(moves, m), max(widest, gain)
		}
	}
	slices.Reverse(moves)
	return moves, widest
}

// mix folds a value into a running hash.
func mix(hash, value uint64) uint64 {
	return bits.RotateLeft64((hash^value)*0x9e3779b97f4a7c15, 29) + 1
}
