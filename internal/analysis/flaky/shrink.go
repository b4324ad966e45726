package flaky

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"github.com/evtui/evtui/model"
)

// mostEnds is how many ends of a delay are tried in turn, before the rest are halved.
const mostEnds = 12

const millisecond = int(time.Millisecond / time.Microsecond) // in a delay's Option

// shrink finds the same fault with as few delays as it can, each as short as it can be.
func (f *file) shrink(found *fault) *fault {
	for i := len(found.choices) - 1; i >= 0 && len(found.choices) > 1; i-- {
		if fewer := f.repeat(found, slices.Delete(slices.Clone(found.choices), i, i+1)); fewer != nil {
			found = fewer
		}
	}
	for i, c := range found.choices {
		if c.Delay > model.SlowWork { // which is the plainest kind
			plainer := slices.Clone(found.choices)
			plainer[i].Delay = model.SlowWork
			found = cmp.Or(f.repeat(found, plainer), found)
		}
	}
	// A later delay may have to outlast an earlier one, and the other way round.
	for pass := range min(2, len(found.choices)) {
		for i := range found.choices {
			if pass == 0 {
				i = len(found.choices) - 1 - i
			}
			if found.choices[i].Delay != model.NoDelay {
				found = f.shorten(found, i)
			}
		}
	}
	return found
}

// repeat gives the same fault in a run with other choices, or nil.
func (f *file) repeat(found *fault, choices []model.Choice) *fault {
	r := f.try(f.ctx, choices)
	if r == nil || len(r.Causes) != len(choices) || r.Truncated {
		return nil
	}
	if again := r.newFault(); again != nil && again.sameAs(found) {
		return again
	}
	return nil
}

// lasting is repeat with another length for the nth choice. It gives nil unless that is shorter.
func (f *file) lasting(found *fault, nth, length int) *fault {
	if length >= found.choices[nth].Option {
		return nil
	}
	choices := slices.Clone(found.choices)
	choices[nth].Option = length
	return f.repeat(found, choices)
}

// ends lists the lengths of a delay that end it just after each thing that overtook it.
func (r *run) ends(delay model.Choice) (lengths []int, after []overtaker) {
	op := r.Operations[delay.Point]
	after = r.overtakers(delay, subject{heard: op.Due, matters: true})
	for _, o := range after {
		lengths = append(lengths, max(1, microseconds(o.at-op.Due)+1))
	}
	return lengths, after
}

// shorten makes a delay the fewest whole milliseconds that will do. Those that end it after an overtaker go first.
func (f *file) shorten(found *fault, nth int) *fault {
	ends, _ := found.ends(found.choices[nth])
	tooShort := 0
	for _, end := range ends[:min(len(ends), mostEnds)] {
		if end <= tooShort {
			continue
		}
		length := (end + millisecond - 1) / millisecond * millisecond
		if length >= found.choices[nth].Option {
			return found
		} else if shorter := f.lasting(found, nth, length); shorter != nil && !f.readsClock {
			return shorter
		} else if shorter != nil {
			found = shorter
			break
		}
		tooShort = length
	}
	for enough := found.choices[nth].Option; enough-tooShort > millisecond; {
		middle := max(tooShort+millisecond, min((tooShort+millisecond)*8, (enough+tooShort)/2)/millisecond*millisecond)
		if shorter := f.lasting(found, nth, middle); shorter != nil {
			found, enough = shorter, middle
		} else {
			tooShort = middle
		}
	}
	return found
}

// pivot finds the first thing that is enough to bring the fault about by overtaking the nth choice's operation.
// There is none if it is the time itself that does.
func (f *file) pivot(found *fault, nth int) (pivot model.Label, exists bool) {
	length := found.choices[nth].Option
	ends, after := found.ends(found.choices[nth])
	var last []int // those that bear on it, in the delay's last millisecond or so
	for i, end := range ends {
		if end > length-2*millisecond && after[i].bears {
			last = append(last, i)
		}
	}
	if len(last) == 0 {
		return pivot, false
	}
	first := sort.Search(len(last)-1, func(i int) bool { return f.lasting(found, nth, ends[last[i]]) != nil })
	return after[last[first]].Label, true
}
