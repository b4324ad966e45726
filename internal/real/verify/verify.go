package verify

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/evtui/evtui/internal/analysis/orders"
	"github.com/evtui/evtui/scheduler"
)

// Options say how often to run. The limits on each run's time and output are the input's.
type Options struct {
	Runs  int
	Total time.Duration // no run starts that would end much after this; 0 for no bound
}

// Tally counts the real runs that had one outcome.
type Tally struct {
	orders.Order // its ID is empty if evtui does not list it
	Count        int
	// Loose counts the runs that matched only apart from numbers that no model can predict.
	Loose int
}

// Report is what the real runs did.
type Report struct {
	Tallies []Tally // commonest first, and last the listed orders that were not seen
	Runs    int
	Listed  int // runs whose outcome evtui lists
}

// Run runs the program on b, and sorts the outcomes under the listed orders. It copies only the
// files that the search for those orders has read.
func Run(ctx context.Context, b Binary, in scheduler.Input, listed orders.Result, options Options) (Report, error) {
	var report Report
	for _, order := range listed.Orders {
		report.Tallies = append(report.Tallies, Tally{Order: order})
	}
	unpredictable := orders.ReadsClock(in.Program) || in.Program.Uses().Any("Math.random", "process.pid")
	space := newWorkspace(in)
	if err := b.confirm(ctx, space); err != nil {
		return report, err
	}
	for began := time.Now(); report.Runs < options.Runs; {
		var seen orders.Order
		err := space.use(func(dir string) (err error) {
			seen, err = b.runIn(ctx, dir, space, in)
			return err
		})
		if err != nil {
			return report, err
		}
		report.count(seen, unpredictable)
		if spent := time.Since(began); options.Total > 0 && spent+spent/time.Duration(report.Runs) > options.Total {
			break
		}
	}
	slices.SortStableFunc(report.Tallies, func(a, b Tally) int { return cmp.Compare(b.Count, a.Count) })
	return report, nil
}

// count adds a real run. If the program reads clocks or chance, its numbers need not match.
func (r *Report) count(seen orders.Order, ignoreNumbers bool) {
	at := slices.IndexFunc(r.Tallies, func(t Tally) bool { return t.Same(seen) })
	if at < 0 && ignoreNumbers {
		at = slices.IndexFunc(r.Tallies, func(t Tally) bool { return t.SameButForNumbers(seen) })
		if at >= 0 {
			r.Tallies[at].Loose++
		}
	}
	if at < 0 {
		at = len(r.Tallies)
		r.Tallies = append(r.Tallies, Tally{Order: seen})
	}
	r.Runs++
	r.Tallies[at].Count++
	if r.Tallies[at].ID != "" {
		r.Listed++
	}
}
