package orders

import (
	"cmp"
	"math"
	"slices"

	"github.com/evtui/evtui/model"
)

// attempt is a set of choices to try.
type attempt = []model.Choice

// A plan holds the runs that are still to be made. Each agrees with an earlier run up to some
// decision, and takes that one the other way, so no two runs decide alike.
type plan struct {
	budget  int         // of slips
	room    int         // how many more runs may be made
	levels  [][]attempt // by their number of choices
	forks   map[uint64]bool
	planned map[string]bool // by id
	partial bool            // a run was left out
}

func newPlan(budget, room int) *plan {
	return &plan{budget: budget, room: room, forks: map[uint64]bool{}, planned: map[string]bool{usualID: true}}
}

// Neighbours gives, for each decision of a usual run that slips can turn round, the fewest that do.
func Neighbours(usual model.Timing, slips int) [][]model.Choice {
	p := newPlan(slips, math.MaxInt)
	p.branch(nil, usual)
	return slices.Concat(p.levels...)
}

// next takes up to n of the attempts that have the fewest choices.
func (p *plan) next(n int) []attempt {
	for i, level := range p.levels {
		if len(level) == 0 {
			continue
		}
		if p.room == 0 {
			p.partial = true
			break
		}
		slices.SortFunc(level, func(a, b attempt) int {
			return slices.CompareFunc(a, b, func(x, y model.Choice) int { return cmp.Or(x.Point-y.Point, x.Option-y.Option) })
		})
		n = min(n, len(level), p.room)
		p.levels[i], p.room = level[n:], p.room-n
		return level[:n]
	}
	return nil
}

func (p *plan) add(a attempt) {
	if id := ID(a); !p.planned[id] {
		p.planned[id] = true
		for len(p.levels) <= len(a) {
			p.levels = append(p.levels, nil)
		}
		p.levels[len(a)] = append(p.levels[len(a)], a)
	}
}

// mostChoices is the size of the largest attempt that would still get its turn.
func (p *plan) mostChoices() int {
	waiting := 0
	for size, level := range p.levels {
		if waiting += len(level); waiting > p.room {
			p.partial = true
			return size - 1
		}
	}
	return math.MaxInt
}

// branch plans a run for each decision of a finished one that can go otherwise, and has not yet.
func (p *plan) branch(made attempt, timing model.Timing) {
	if len(timing.Decisions) == 0 {
		return
	}
	var fixed attempt // the choices so far that are not slips
	if len(made) > 0 && made[0].Point == model.DrawsPoint {
		fixed = made[:1:1]
	}
	s, budget := newSolver(timing.Points), p.budget
	forks := forksOf(fixed, timing)
	first, end := len(forks), lastThatMatters(s.tree, timing.Decisions)+1
	for first > 0 && !p.forks[forks[first-1]] {
		first--
	}
	for i, d := range timing.Decisions[:end] {
		most := p.mostChoices() - len(fixed)
		switch point := timing.Points[d.Early]; {
		case most < 0:
			return
		case d.Early == d.Late:
			choose := func(option int) attempt {
				return append(slices.Clip(fixed), model.Choice{Point: int(d.Early) - 1, Option: option})
			}
			for option := 1; option < point.Options && i >= first; option++ {
				if slips, found := s.solve(most-1, budget-point.Cost(0)); found {
					p.fork(forks[i], choose(option), slips)
				}
			}
			if point.Taken != 0 {
				fixed, budget = choose(point.Taken), budget-point.Cost(0)
			}
		case !s.isSettled(d, p.budget):
			if s.keep(d); i < first {
				continue
			}
			if slips, found := s.turn(most, budget); found {
				p.fork(forks[i], slices.Clone(fixed), slips)
			}
		}
	}
	p.partial = p.partial || s.gaveUp
}

func (p *plan) fork(at uint64, a attempt, slips []slip) {
	for _, s := range slips {
		a = append(a, model.Choice{Point: int(s.point) - 1, Option: model.OptionOf(s.by)})
	}
	slices.SortFunc(a, func(x, y model.Choice) int { return x.Point - y.Point })
	p.forks[at] = true
	p.add(a)
}

// forksOf names each decision by what it asks and by how all the earlier ones went.
func forksOf(draws attempt, timing model.Timing) []uint64 {
	var path uint64
	for _, choice := range draws {
		path = mix(path, uint64(choice.Option))
	}
	forks := make([]uint64, len(timing.Decisions))
	for i, d := range timing.Decisions {
		answer := 0
		if d.Early == d.Late {
			answer = timing.Points[d.Early].Taken
		} else if d.Early > d.Late {
			d, answer = opposite(d), 1
		}
		forks[i] = mix(mix(path, uint64(d.Early)<<32|uint64(d.Late)), uint64(d.Margin))
		path = mix(forks[i], uint64(answer))
	}
	return forks
}

// lastThatMatters finds the last decision that can change the order, or gives -1. A time that follows
// from another can pass it only by coming early.
func lastThatMatters(t tree, decisions []model.Decision) int {
	for i, d := range slices.Backward(decisions) {
		if d.Early == d.Late || !d.Harmless && (!t.follows(d.Late, d.Early) || t.mostGain(d, 0) > d.Margin) {
			return i
		}
	}
	return -1
}
