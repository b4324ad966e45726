package orders

import (
	"cmp"
	"context"
	"iter"
	"math"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

// Budget bounds a search. A zero field means its default, and a negative one means no bound.
type Budget struct {
	Runs int
	Time time.Duration // counted from the end of the usual run
}

// The default budget.
const (
	DefaultRuns = 20_000
	DefaultTime = 3 * time.Second
)

const (
	// batchSize runs are made side by side and then taken in order, so that the result does not
	// depend on which finished first.
	batchSize = 128
	// outputShare is the part of the output limits that each run of a batch may use.
	outputShare = 16
)

// runner makes one untraced run.
type runner func(context.Context, scheduler.Input) (model.Outcome, error)

// Search lists the distinct outcomes of in, whose own Choices it ignores. It tries the fewest
// choices first. It fails if ctx is cancelled.
func Search(ctx context.Context, in scheduler.Input, budget Budget) (Result, error) {
	return searchWith(ctx, scheduler.Try, in, budget)
}

type search struct {
	try     runner
	in      scheduler.Input
	plan    *plan
	found   catalogue
	runs    int
	drew    bool
	toll    int // the highest of any point
	partial bool
}

func searchWith(ctx context.Context, try runner, in scheduler.Input, budget Budget) (Result, error) {
	in.Choices, in.Limits = nil, in.Limits.WithDefaults()
	usual, err := try(ctx, in)
	if err != nil {
		return Result{}, err
	}
	room, slips := cmp.Or(budget.Runs, DefaultRuns)-1, max(0, cmp.Or(in.Slip, scheduler.DefaultSlip))
	if room < 0 {
		room = math.MaxInt
	}
	s := search{try: try, in: in, plan: newPlan(slips, room), found: newCatalogue(in.Program), runs: 1}
	timed, cancel := budget.share(ctx, 1)
	defer cancel()

	others := []sample{{outcome: usual}}
	if usual.Timing.Drew && !usual.End.Reason.CutShort() {
		half, cancel := budget.share(ctx, 2)
		defer cancel()
		others = s.sampleDraws(half, usual)
	}
	s.take(nil, usual)
	for _, other := range others[1:] {
		if s.found.add(other.choices, other.outcome) {
			s.plan.add(other.choices) // its slips are still to be tried
		}
	}
	s.followPlan(timed)
	result := Result{
		Orders: s.found.orders, Complete: !s.partial && !s.plan.partial && !s.drew, Runs: s.runs,
		Sampled: s.drew, Assumption: s.assumption(),
	}
	return result, ctx.Err()
}

// share gives a context that ends after one of so many parts of the time.
func (b Budget) share(ctx context.Context, parts int) (context.Context, context.CancelFunc) {
	if b.Time < 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, Share(cmp.Or(b.Time, DefaultTime), parts))
}

// followPlan makes the planned runs, and those that they lead to, while the budget lasts.
func (s *search) followPlan(ctx context.Context) {
	for batch := s.plan.next(batchSize); len(batch) > 0; batch = s.plan.next(batchSize) {
		untried := len(batch)
		for choices, outcome := range s.outcomes(ctx, batch) {
			if s.found.full() || ctx.Err() != nil {
				break
			}
			s.take(choices, outcome)
			untried--
		}
		if untried > 0 {
			s.partial = true
			return
		}
	}
}

// outcomes makes the runs of a batch, and yields them in order, up to the first that was cancelled.
func (s *search) outcomes(ctx context.Context, batch []attempt) iter.Seq2[attempt, model.Outcome] {
	return func(yield func(attempt, model.Outcome) bool) {
		for i, outcome := range s.tryAll(ctx, batch) {
			if outcome.End.Reason == model.OverLimit { // perhaps only over its share
				outcome = s.tryOne(ctx, batch[i], s.in.Limits)
			}
			if outcome.End.Reason == model.Cancelled || !yield(batch[i], outcome) {
				return
			}
			s.runs++
		}
	}
}

// tryAll runs a batch on all cores, which share the limits on memory.
func (s *search) tryAll(ctx context.Context, batch []attempt) []model.Outcome {
	workers := min(runtime.GOMAXPROCS(0), len(batch))
	limits := s.in.Limits
	limits.Memory = Share(limits.Memory, workers)
	limits.Output, limits.Lines = Share(limits.Output, outputShare), Share(limits.Lines, outputShare)

	outcomes := make([]model.Outcome, len(batch))
	var taken atomic.Int32
	var group sync.WaitGroup
	for range workers {
		group.Go(func() {
			for i := int(taken.Add(1)) - 1; i < len(batch); i = int(taken.Add(1)) - 1 {
				outcomes[i] = s.tryOne(ctx, batch[i], limits)
			}
		})
	}
	group.Wait()
	return outcomes
}

// Share divides a limit among n users. No limit stays no limit.
func Share[N ~int | ~int64](limit N, n int) N {
	if limit <= 0 {
		return limit
	}
	return max(1, limit/N(n))
}

func (s *search) tryOne(ctx context.Context, a attempt, limits scheduler.Limits) model.Outcome {
	if ctx.Err() == nil {
		in := s.in
		in.Choices, in.Limits = a, limits
		if outcome, err := s.try(ctx, in); err == nil {
			return outcome
		}
	}
	return model.Outcome{End: model.End{Reason: model.Cancelled}}
}

// take lists an outcome if it is new, and plans the runs that part from it.
func (s *search) take(a attempt, outcome model.Outcome) {
	s.found.add(a, outcome)
	s.drew = s.drew || outcome.Timing.Drew
	for _, point := range outcome.Timing.Points {
		s.toll = max(s.toll, point.Toll)
	}
	s.partial = s.partial || outcome.Truncated
	if outcome.End.Reason.CutShort() {
		s.partial = true // what the rest of the run would do is unknown
		return
	}
	s.plan.branch(a, outcome.Timing)
}

func (s *search) assumption() model.Fact {
	text := model.NewFact("orders.assumes.none")
	if s.plan.budget > 0 {
		text = model.NewFact("orders.assumes.some", words.N(s.plan.budget))
	}
	text = words.Join(text, model.NewFact("orders.assumes.slip"))
	if s.toll > 0 {
		text = words.Join(text, model.NewFact("orders.assumes.stall", words.N(s.toll+1)))
	}
	if s.found.readsClock() {
		text = words.Join(text, model.NewFact("orders.assumes.clock"))
	}
	if s.drew {
		text = words.Join(text, model.NewFact("orders.assumes.random"))
	}
	return text
}
