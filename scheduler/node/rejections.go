package node

import (
	"fmt"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

var (
	ruleUnhandled = model.NewRule("rejection.unhandled",
		"A rejected promise that still has no handler once ticks and microtasks are done is reported as unhandled.")
	ruleHandledLate = model.NewRule("rejection.handled-late",
		"A promise that gets its handler after being reported as unhandled is reported again, as handled.")
)

// rejections follows the promises that were rejected with no handler.
type rejections struct {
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

func (h *host) trackRejection(promise, _ engine.Value, handled bool) {
	r := &h.rejections
	switch _, unheard := r.unheard[promise]; {
	case !handled:
		if r.unheard == nil {
			r.unheard, r.numbers = map[engine.Value]rejection{}, map[engine.PromiseID]int{}
		}
		r.count++
		r.numbers[promise.PromiseID()] = r.count
		r.unheard[promise] = rejection{h.Prompt(model.Rejecting), h.flavor.errors.rejectionContext.of(h.Context)}
		r.fresh.Push(promise.Keep())
	case unheard:
		delete(r.unheard, promise)
		delete(r.numbers, promise.PromiseID())
	default:
		r.late.Push(promise.Keep())
	}
}

// reportRejections emits the events for rejections, and reports whether there were any.
func (h *host) reportRejections() bool {
	late := h.reportHandledLate()
	return h.reportUnhandled() || late
}

func (h *host) reportHandledLate() (reported bool) {
	for late := &h.rejections.late; late.Len() > 0; reported = true {
		h.VM.Scope(func() {
			promise := late.Pop().Unkeep()
			number := h.rejections.numbers[promise.PromiseID()]
			if !h.emitOrRaise("rejectionHandled", ruleHandledLate, noPrompt, promise) {
				h.warn(fmt.Sprintf("Promise rejection was handled asynchronously (rejection id: %d)", number),
					"PromiseRejectionHandledWarning")
			}
		})
	}
	return reported
}

func (h *host) reportUnhandled() (reported bool) {
	r := &h.rejections
	for range r.fresh.Len() {
		h.VM.Scope(func() {
			promise := r.fresh.Pop().Unkeep()
			from, unheard := r.unheard[promise]
			if !unheard {
				return
			}
			delete(r.unheard, promise)
			reported = true
			h.inContext(from.context, func() { h.reportRejection(promise, from.prompt) })
		})
	}
	return reported
}

func (h *host) reportRejection(promise engine.Value, prompt model.Prompt) {
	if _, reason := promise.PromiseState(); !h.emitOrRaise("unhandledRejection", ruleUnhandled, prompt, reason, promise) {
		h.Step(model.KindEvent, ruleUnhandled, "A promise was rejected and nothing handles it")
		h.flavor.unheardRejection(h, reason)
	}
}

// reject makes an error the reason of a promise that no program can handle.
func (h *host) reject(err engine.Value) {
	_, _, reject := h.VM.NewPromise()
	h.VM.Call(reject, engine.Undefined, err)
}

// raiseRejection turns an unhandled rejection into an uncaught exception.
func (h *host) raiseRejection(reason engine.Value) {
	if !reason.IsObject() || reason.Get("stack").IsUndefined() {
		reason = h.Require("process/errors").Method("unhandledRejection", reason)
	}
	h.uncaught(reason, "unhandledRejection")
}
