package orders

import (
	"context"
	"slices"

	"github.com/evtui/evtui/model"
)

const (
	// mostWordings is how many outputs one order of callbacks can have before they count as random values.
	mostWordings = 8
	// persistence is how many times as many series are tried as it took to find the latest new thing.
	persistence = 4
)

// A sample is a run with another series of random numbers.
type sample struct {
	choices attempt
	outcome model.Outcome
	output  []numbered
}

// samples keeps one run for each order of callbacks and each wording of its output.
type samples struct {
	kept    []sample
	byOrder map[fingerprint][]int // indexes into kept
	bytes   int
	noise   *noise
}

// add reports whether a run was new.
func (s *samples) add(choices attempt, o model.Outcome) bool {
	output, order := setApart(o.Stdout), fingerprint{o.Schedule, o.End.Code}
	alike := s.byOrder[order]
	if i := slices.IndexFunc(alike, func(i int) bool { return sameWording(s.kept[i].output, output) }); i >= 0 {
		s.noise.learn(output, s.kept[alike[i]].output)
		return false
	}
	s.noise.learn(output, nil)
	if s.noise.inWords = s.noise.inWords || len(alike) == mostWordings; s.noise.inWords && len(alike) > 0 {
		return false
	}
	o.Timing = model.Timing{}
	s.byOrder[order], s.kept = append(alike, len(s.kept)), append(s.kept, sample{choices, o, output})
	s.bytes += sizeOf(o.Stdout)
	return true
}

// sampleDraws runs the program with other random numbers, until they bring nothing new or half of the
// runs are spent. It gives the runs that may be orders, the usual one first.
func (s *search) sampleDraws(ctx context.Context, usual model.Outcome) []sample {
	found := samples{byOrder: map[fingerprint][]int{}, noise: &s.found.noise}
	found.add(nil, usual)
	for tried, enough, most := 0, batchSize, s.plan.room/2; tried < min(enough, most); {
		batch := make([]attempt, min(batchSize, most-tried))
		for i := range batch {
			batch[i] = attempt{{Point: model.DrawsPoint, Option: tried + i + 1}}
		}
		for choices, outcome := range s.outcomes(ctx, batch) {
			if tried, s.plan.room = tried+1, s.plan.room-1; found.add(choices, outcome) {
				enough = max(enough, persistence*tried)
			}
		}
		if ctx.Err() != nil || found.bytes > maxListedBytes {
			break
		}
	}
	return found.kept
}
