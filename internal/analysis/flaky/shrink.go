package flaky

import (
	"slices"
	"time"

	"github.com/evtui/evtui/model"
)

// mostEnds is how many ends of a delay are tried in turn, before the rest are halved.
const mostEnds = 12

// shrink finds the same fault with as few delays as it can, each as short as it can be.
func (f *file) shrink(found *fault) *fault {
	for i := len(found.choices) - 1; i >= 0 && len(found.choices) > 1; i-- {
		if fewer := f.repeat(found, slices.Delete(slices.Clone(found.choices), i, i+1)); fewer != nil {
			found = fewer
		}
	}
	// A later delay may have to outlast an earlier one, and the other way round.
	for pass := range min(2, len(found.choices)) {
		for i := range found.choices {
			if pass == 0 {
				i = len(found.choices) - 1 - i
			}
			if c := found.choices[i]; c.Delay != model.NoDelay && c.Point < len(found.Operations) {
				found = f.shorten(found, i)
			}
		}
	}
	return found
}

// repeat gives the same fault in a run with other choices, or nil.
func (f *file) repeat(found *fault, choices []model.Choice) *fault {
	r := f.try(f.ctx, choices)
	if r == nil || len(r.Causes) != len(choices) {
		return nil
	}
	if again := r.newFault(); again != nil && again.sameAs(found) {
		return again
	}
	return nil
}

// shorten ends a delay after the first thing that has to overtake it, in whole milliseconds if that will do.
func (f *file) shorten(found *fault, nth int) *fault {
	const millisecond = int(time.Millisecond / time.Microsecond)
	delay := found.choices[nth]
	lasting := func(length int) *fault {
		if length >= found.choices[nth].Option {
			return nil
		}
		choices := slices.Clone(found.choices)
		choices[nth].Option = length
		return f.repeat(found, choices)
	}
	op := found.Operations[delay.Point]
	var ends []int
	for _, o := range found.overtakers(delay, subject{matters: true}) {
		ends = append(ends, max(1, microseconds(o.at-op.Due)+1))
	}
	enough, tooShort := delay.Option, 0
	for _, end := range ends[:min(len(ends), mostEnds)] {
		if end < tooShort {
			continue
		}
		if tooShort = (end/millisecond + 1) * millisecond; tooShort == found.choices[nth].Option {
			return found
		}
		if shorter := lasting(tooShort); shorter != nil {
			return shorter
		}
	}
	for enough-tooShort > millisecond {
		middle := max(tooShort+millisecond, min(tooShort*8+8*millisecond, (enough+tooShort)/2)/millisecond*millisecond)
		if shorter := lasting(middle); shorter != nil {
			found, enough = shorter, middle
		} else {
			tooShort = middle
		}
	}
	return found
}
