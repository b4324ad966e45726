package flaky

import (
	"cmp"
	"slices"
	"time"

	"github.com/evtui/evtui/model"
)

// fault is one thing that went wrong in a run.
type fault struct {
	*run
	model.Failure
	unit    unit
	name    string     // of the test, or empty
	problem model.Fact // if nothing was thrown
	stopped bool       // evtui could not go on
	ending  bool       // it is how the run ended
}

func (f *fault) verdict(ifItFailed Verdict) Verdict {
	if f.stopped {
		return Unmodelled
	}
	return ifItFailed
}

func (f *fault) sameAs(other *fault) bool {
	return f.unit == other.unit && f.name == other.name && f.stopped == other.stopped && f.ending == other.ending
}

// faults lists the failures of a run's tests, and then its end, if that was bad too.
func (r *run) faults() (all []*fault) {
	add := func(failure model.Failure) *fault {
		f := &fault{run: r, Failure: failure}
		if test := failure.Test; test != model.None {
			f.unit, f.name = r.units[test], r.Tests[test].Name
			if f.At.Line == 0 {
				f.At = r.Tests[test].At
			}
		}
		all = append(all, f)
		return f
	}
	for _, failure := range r.Failures {
		add(failure)
	}
	end := r.End
	if end.Code == 0 && end.Reason == model.Finished || end.Reason == model.Finished && len(all) > 0 {
		return all
	}
	failure := model.Failure{Test: model.None, At: cmp.Or(r.Uncaught.At, end.At), Limit: model.None, Message: r.Uncaught.Message}
	for i, test := range r.Tests {
		if test.State == model.Running && (!test.Suite || failure.Test == model.None) {
			failure.Test = i
		}
	}
	f := add(failure)
	f.ending, f.stopped, f.problem = true, end.Reason.CutShort() && !r.spins(), end.Message
	switch {
	case end.Syntax != nil:
		f.Message, f.problem = end.Syntax.Error(), model.Fact{}
	case end.Reason == model.WaitingForever && f.Test != model.None:
		f.At, f.problem = r.Tests[f.Test].At, model.NewFact("test.never-ends")
	case r.spins():
		f.problem = model.NewFact("test.spins", r.limitReached())
	case end.Reason == model.Finished:
		f.problem = model.NewFact("test.exit-code", model.Number(end.Code))
	}
	return all
}

// spins reports whether callbacks kept coming, up to a limit, long after the last delay was over.
func (r *run) spins() bool {
	if r.End.Reason != model.OverLimit || len(r.choices) == 0 {
		return false
	}
	return r.limitReached().ID == "end.repeats" && r.Callbacks[len(r.Callbacks)-1].Began > 2*r.lastDelayEnd()
}

func (r *run) limitReached() (cause model.Fact) {
	if args := r.End.Message.Args; len(args) > 0 {
		cause, _ = args[0].(model.Fact)
	}
	return cause
}

// newFault gives the first fault that the usual order does not have, unless it is only slowness.
func (r *run) newFault() *fault {
	usual := r.file.usual.faults()
	for _, f := range r.faults() {
		switch {
		case slices.ContainsFunc(usual, f.sameAs), f.ending && r.End.Reason == r.file.usual.End.Reason && r.End.Code == r.file.usual.End.Code:
			continue
		case f.stopped && r.End.Reason == model.OverLimit:
			return nil
		case f.Limit != model.None && !r.hangs(r.Limits[f.Limit]):
			return nil // and what follows a timeout proves nothing
		case f.Limit != model.None:
			f.problem = model.NewFact("test.never-ends")
		}
		return f
	}
	return nil
}

// hangs reports whether a function that timed out would never have finished: it did not, and it had time to spare.
func (r *run) hangs(limit model.TimeLimit) bool {
	var delays time.Duration
	for _, c := range r.choices {
		if c.Delay != model.NoDelay {
			delays += c.Length()
		}
	}
	stillSlow := r.End.Reason.CutShort() && !r.spins() || r.lastDelayEnd() >= limit.Until
	return !limit.Settled && !stillSlow && delays <= (limit.Until-limit.From)*3/4
}
