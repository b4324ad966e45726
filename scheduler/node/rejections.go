package node

import (
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

var (
	ruleUnhandled   = model.NewRule("rejection.unhandled")
	ruleHandledLate = model.NewRule("rejection.handled-late")
)

// rejections follows the promises that were rejected with no handler.
type rejections struct {
	*loop.Thread
	errors  *uncaughtErrors
	process *process
	// onUnheard deals with a rejection that no listener took.
	onUnheard func(reason engine.Value)

	fresh   loop.FIFO[engine.Value]    // not yet reported
	unheard map[engine.Value]rejection // those of fresh that still have no handler
	late    loop.FIFO[engine.Value]    // reported, and handled since
	// numbers counts the rejections, for the warning about one that is handled late.
	numbers map[engine.PromiseID]int
	count   int
}

// A rejection is where a promise was rejected.
type rejection struct {
	prompt  model.Prompt
	context *loop.Context
}

func (r *rejections) any() bool { return r.late.Len() > 0 || r.fresh.Len() > 0 }

func (r *rejections) track(promise, _ engine.Value, handled bool) {
	switch _, unheard := r.unheard[promise]; {
	case !handled:
		if r.unheard == nil {
			r.unheard, r.numbers = map[engine.Value]rejection{}, map[engine.PromiseID]int{}
		}
		r.count++
		r.numbers[promise.PromiseID()] = r.count
		r.unheard[promise] = rejection{r.Steps.Prompt(model.Rejecting), r.errors.policy.rejectionContext.of(r.Context)}
		r.fresh.Push(promise.Keep())
	case unheard:
		delete(r.unheard, promise)
		delete(r.numbers, promise.PromiseID())
	default:
		r.late.Push(promise.Keep())
	}
}

// report emits the events for rejections, and reports whether there were any.
func (r *rejections) report() bool {
	late := r.reportHandledLate()
	return r.reportUnhandled() || late
}

func (r *rejections) reportHandledLate() (reported bool) {
	for late := &r.late; late.Len() > 0; reported = true {
		r.VM.Scope(func() {
			promise := late.Pop().Unkeep()
			number := r.numbers[promise.PromiseID()]
			if !r.errors.emitOrRaise("rejectionHandled", ruleHandledLate, noPrompt, promise) {
				r.Library.Require("process/errors").Method("warnOfLateHandler", engine.Int(number))
			}
		})
	}
	return reported
}

func (r *rejections) reportUnhandled() (reported bool) {
	for range r.fresh.Len() {
		r.VM.Scope(func() {
			promise := r.fresh.Pop().Unkeep()
			from, unheard := r.unheard[promise]
			if !unheard {
				return
			}
			delete(r.unheard, promise)
			reported = true
			inContext(r.Thread, from.context, func() { r.reportOne(promise, from.prompt) })
		})
	}
	return reported
}

func (r *rejections) reportOne(promise engine.Value, prompt model.Prompt) {
	if _, reason := promise.PromiseState(); !r.errors.emitOrRaise("unhandledRejection", ruleUnhandled, prompt, reason, promise) {
		r.Steps.Event(ruleUnhandled, model.NewFact("detail.nothing-handles"))
		r.onUnheard(reason)
	}
}

// raiseAsUncaught turns an unhandled rejection into an uncaught exception.
func (r *rejections) raiseAsUncaught(reason engine.Value) {
	if !reason.IsObject() || reason.Get("stack").IsUndefined() {
		reason = r.Library.Require("process/errors").Method("unhandledRejection", reason)
	}
	r.errors.uncaught(reason, "unhandledRejection")
}

func (r *rejections) warnOnly(reason engine.Value) {
	r.process.warn(r.errors.shared.Format(reason), "UnhandledPromiseRejectionWarning")
	r.HintAbout(reason)
}
