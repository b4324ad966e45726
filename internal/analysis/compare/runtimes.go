package compare

import (
	"cmp"
	"context"
	"math"
	"runtime/debug"
	"time"

	"github.com/evtui/evtui/internal/analysis/orders"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

// Column is one runtime's part of a comparison. Verdict and Difference hold it against the first.
type Column struct {
	Runtime model.Runtime
	orders.Result
	Verdict    Verdict
	Difference *Difference // nil if the usual orders do not differ, or only beyond the steps that can be recorded
}

// Runtimes runs one program on each runtime. They share the limits on time, so that many take no
// longer than one.
func Runtimes(ctx context.Context, in scheduler.Input, runtimes []model.Runtime, budget orders.Budget) ([]Column, error) {
	in.Limits, budget.Time = in.Limits.WithDefaults(), cmp.Or(budget.Time, orders.DefaultTime)
	deadline := time.Now().Add(in.Limits.Time + max(budget.Time, orders.DefaultTime))
	in.Limits.Time, budget.Time = orders.Share(in.Limits.Time, len(runtimes)), orders.Share(budget.Time, len(runtimes))

	columns := make([]Column, len(runtimes))
	for i, runtime := range runtimes {
		in.Runtime = runtime.Name
		result, err := orders.Search(ctx, in, budget)
		if err != nil {
			return nil, err
		}
		if len(result.Orders) > 0 && result.Orders[0].End.Reason == model.OverLimit {
			debug.FreeOSMemory() // or the next run's memory comes on top of this one's garbage
		}
		columns[i] = Column{Runtime: runtime, Result: result}
		columns[i].Verdict = Judge(columns[0].Result, result)
	}
	for i := range columns {
		if !columns[i].Verdict.UsuallyDiffers {
			continue
		}
		patience := time.Duration(math.MaxInt64)
		if in.Limits.Time > 0 {
			patience = max(time.Until(deadline)/time.Duration(len(columns)-i), in.Limits.Time/10)
		}
		difference, err := firstDifference(ctx, in, [2]model.Runtime{runtimes[0], runtimes[i]}, patience)
		if err != nil {
			return nil, err
		}
		columns[i].Difference = difference
	}
	return columns, nil
}

// Race says what it takes for two runtimes whose usual orders differ to agree, or for two whose usual
// orders agree to differ. It is empty if nothing does.
func Race(a, b Column) string {
	for _, pair := range [][2]Column{{b, a}, {a, b}} {
		own, other := pair[0], pair[1]
		for _, order := range own.Orders[1:] {
			if !b.Verdict.UsuallyDiffers {
				return words.Say("compare.other-order", words.S(own.Runtime.Title), order.Cause, words.S(order.ID))
			}
			if order.Same(other.Orders[0]) {
				return words.Say("compare.same-order",
					words.S(own.Runtime.Title), words.S(other.Runtime.Title), order.Cause, words.S(order.ID))
			}
		}
	}
	return ""
}

// firstDifference records two runs until well past their first difference, so that it can be seen
// what each does with the other's callback. It gives nil if none is found in time.
func firstDifference(ctx context.Context, in scheduler.Input, runtimes [2]model.Runtime, patience time.Duration) (*Difference, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	in.Limits.Memory, in.Limits.Steps = orders.Share(in.Limits.Memory, 2), orders.Share(in.Limits.Steps, 2)
	var runs [2]*scheduler.Scheduler
	for i, runtime := range runtimes {
		in.Runtime = runtime.Name
		run, err := scheduler.New(in)
		if err != nil {
			return nil, err
		}
		defer run.Close()
		runs[i] = run
	}

	const firstLength = 20_000
	pair, found := NewPair(runs[0].Trace(), runs[1].Trace()), false
	for length := firstLength; ; length *= 2 {
		firstGoesOn := make(chan bool)
		go func() { firstGoesOn <- runs[0].Advance(ctx, length) }()
		secondGoesOn := runs[1].Advance(ctx, length)
		over := !<-firstGoesOn && !secondGoesOn || ctx.Err() != nil
		d, differs := pair.Difference()
		switch {
		case differs && (found || over):
			return &d, nil
		case over:
			return nil, nil
		}
		found = differs
	}
}
