package flaky

import (
	"cmp"
	"context"
	"slices"

	"github.com/evtui/evtui/internal/analysis/orders"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

const (
	// batchSize runs are made side by side and then taken in order, so that no result depends on which finished first.
	batchSize = 4
	// otherDraws is how many other series of random numbers a file is run with, if it draws any.
	otherDraws = 16
)

// file is the search of one program's tests.
type file struct {
	*session
	in       scheduler.Input
	usual    *run
	searches map[unit]*search // of the tests that pass in the usual order
	// readsClock is set if time alone can change what the program does.
	readsClock bool
	// usesPackages is set if code can run without a statement being seen.
	usesPackages bool
}

// try makes one run, or gives nil if ctx ends first.
func (f *file) try(ctx context.Context, choices []model.Choice) *run {
	select {
	case f.cores <- struct{}{}:
		defer func() { <-f.cores }()
	case <-ctx.Done():
		return nil
	}
	in := f.in
	in.Choices = choices
	outcome, err := scheduler.Follow(ctx, in)
	if err != nil || outcome.End.Reason == model.Cancelled {
		return nil
	}
	return newRun(f, choices, outcome)
}

func (f *file) tryAll(batch [][]model.Choice) []*run {
	runs := make([]*run, len(batch))
	inParallel(len(batch), func(i int) {
		if runs[i] = f.try(f.timed, batch[i]); runs[i] != nil {
			f.tried(runs[i])
		}
	})
	return runs
}

func (f *file) search() []Result {
	if f.usual = f.try(f.ctx, nil); f.usual == nil {
		return nil
	}
	f.readsClock = orders.ReadsClock(f.in.Program)
	for id := model.FileID(1); f.in.Program.File(id).Name != ""; id++ {
		loaded := f.in.Program.File(id)
		f.usesPackages = f.usesPackages || loaded.Library
		f.readsClock = f.readsClock || !loaded.Library && orders.ReadsClock(f.in.Program.WithText(loaded.Text))
	}
	units, results := f.usualResults()
	f.searches = map[unit]*search{}
	var searches []*search
	for i, u := range units {
		if results[i].Verdict == Passed {
			f.searches[u] = &search{file: f, unit: u, made: 1, seen: map[signature]explored{}}
			searches = append(searches, f.searches[u])
		}
	}
	if f.count(0, len(searches)); len(searches) > 0 {
		f.searchAll(searches)
	}
	inParallel(len(units), func(i int) {
		if s := f.searches[units[i]]; s != nil {
			results[i].Orders, results[i].Complete = len(s.seen), s.complete()
			if s.found != nil {
				results[i].Verdict, results[i].Finding = s.found.verdict(Flaky), f.explain(f.shrink(s.found))
			}
		}
	})
	return results
}

// usualResults lists what there is to search, and how each fared in the usual order.
func (f *file) usualResults() (units []unit, results []Result) {
	for i, test := range f.usual.Tests {
		if u := f.usual.units[i]; !test.Suite && !slices.Contains(units, u) && test.State != model.Declared {
			result := Result{Name: u.name, Orders: 1}
			if test.State == model.Skipped {
				result = Result{Name: u.name, Verdict: Skipped}
			}
			units, results = append(units, u), append(results, result)
		}
	}
	for _, fault := range f.usual.faults() {
		i := slices.Index(units, fault.unit)
		if i < 0 {
			i, units, results = len(units), append(units, fault.unit), append(results, Result{Name: fault.unit.name, Orders: 1})
		}
		if results[i].Finding == nil {
			results[i].Verdict, results[i].Finding = fault.verdict(Failed), f.explain(fault)
		}
	}
	if len(units) == 0 {
		return []unit{{}}, []Result{{Orders: 1}}
	}
	return units, results
}

// searchAll tries each test's likeliest delays, then the file's slips, and then the other delays. It leaves each
// test's fault in its search.
func (f *file) searchAll(searches []*search) {
	likeliest := 1 + 4*batchSize
	if f.runs > 0 {
		likeliest = min(likeliest, f.runs)
	}
	inParallel(len(searches), func(i int) {
		searches[i].take(attempt{room: mostRoom}, f.usual)
		searches[i].follow(likeliest)
	})
	var slipped slips
	if slices.ContainsFunc(searches, func(s *search) bool { return s.found == nil }) {
		slipped = f.trySlips()
	}
	inParallel(len(searches), func(i int) {
		if s := searches[i]; !slices.ContainsFunc(slipped.faults, func(found *fault) bool { return found.unit == s.unit }) {
			s.follow(f.runs)
		}
		f.count(1, 0)
	})
	var faults []*fault
	for _, s := range searches {
		if faults = append(faults, s.harmed...); s.found == nil {
			s.add(slipped)
		}
	}
	for _, found := range append(faults, slipped.faults...) {
		s := cmp.Or(f.searches[found.unit], searches[len(searches)-1])
		s.found = cmp.Or(s.found, found)
	}
}

// slips is what came of the runs in which timers and clocks slipped, or the random numbers were others.
type slips struct {
	orders  map[unit][]signature
	faults  []*fault
	partial bool
}

func (f *file) trySlips() slips {
	found := slips{orders: map[unit][]signature{}}
	all := orders.Neighbours(f.usual.Timing, max(0, cmp.Or(f.in.Slip, scheduler.DefaultSlip)))
	for series := 1; series <= otherDraws && f.usual.Timing.Drew; series++ {
		all = append(all, []model.Choice{{Point: model.DrawsPoint, Option: series}})
	}
	if f.runs > 0 && len(all) > f.runs {
		all, found.partial = all[:f.runs], true
	}
	for batch := range slices.Chunk(all, batchSize) {
		for _, r := range f.tryAll(batch) {
			if r == nil {
				found.partial = true
				return found
			}
			// Draws that change the order have more outcomes than a sample shows.
			found.partial = found.partial || r.choices[0].Point == model.DrawsPoint && r.Schedule != f.usual.Schedule
			for u, order := range r.signatures() {
				found.orders[u] = append(found.orders[u], order)
			}
			if fault := r.newFault(); fault != nil && !slices.ContainsFunc(found.faults, fault.sameAs) {
				found.faults = append(found.faults, fault)
			}
		}
		if len(f.searches) == 1 && len(found.faults) > 0 {
			break
		}
	}
	return found
}
