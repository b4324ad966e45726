package web

import (
	"slices"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

var (
	ruleRejectionFound = model.NewRule("browser.rejection-found")
	ruleUnhandled      = model.NewRule("browser.unhandled-rejection")
	ruleHandledLate    = model.NewRule("browser.rejection-handled")
)

// rejections follows the promises that were rejected with no handler.
type rejections struct {
	loop   *loop.Thread
	errors *errorReporter
	tasks  *taskQueue

	unhandled map[engine.PromiseID]*rejection
	fresh     []*rejection // since the last checkpoint
}

type rejection struct {
	promise           engine.Value
	at                model.Span
	prompt            model.Prompt
	handled, reported bool
}

func (rs *rejections) track(promise, _ engine.Value, handled bool) {
	id := promise.PromiseID()
	if !handled {
		if rs.unhandled == nil {
			rs.unhandled = map[engine.PromiseID]*rejection{}
		}
		r := &rejection{promise: promise.Keep(), at: rs.loop.Source.Here(), prompt: rs.loop.Steps.Prompt(model.Rejecting)}
		rs.unhandled[id] = r
		rs.fresh = append(rs.fresh, r)
		return
	}
	r := rs.unhandled[id]
	if r == nil {
		return
	}
	delete(rs.unhandled, id)
	r.handled = true
	if !r.reported {
		promise.Release()
		return
	}
	rs.tasks.queue(rs.tasks.ownTask("rejectionhandled", ruleHandledLate, func() {
		rs.fireRejection("rejectionhandled", r.promise.Unkeep())
	}))
}

// queueReport ends a microtask checkpoint.
func (rs *rejections) queueReport() {
	batch := slices.DeleteFunc(rs.fresh, func(r *rejection) bool { return r.handled })
	rs.fresh = nil
	if len(batch) == 0 {
		return
	}
	t := rs.tasks.ownTask("unhandledrejection", ruleUnhandled, func() {
		for _, r := range batch {
			rs.loop.VM.Scope(func() { rs.reportRejection(r) })
		}
	})
	t.At, t.Prompt = batch[0].at, batch[0].prompt
	rs.loop.Steps.Event(ruleRejectionFound, model.NewFact("browser.rejection-found"))
	rs.tasks.queue(t)
}

func (rs *rejections) reportRejection(r *rejection) {
	if r.handled {
		return
	}
	promise := r.promise.Keep().Unkeep() // a listener may handle it, which lets go of it
	if _, reason := promise.PromiseState(); rs.fireRejection("unhandledrejection", promise) {
		rs.errors.logUncaught("Uncaught (in promise) ", reason)
	}
	r.reported = true
}

// fireRejection fires an event about a promise, and reports whether no listener cancelled it.
func (rs *rejections) fireRejection(event string, promise engine.Value) bool {
	_, reason := promise.PromiseState()
	return !rs.loop.Library.Loaded("page-events") ||
		rs.loop.Library.Require("page-events").Method("fireRejection", rs.loop.VM.String(event), promise, reason).Bool()
}
