package loop

import (
	"iter"
	"slices"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
)

// Observer watches a recorded run while its frames and promises still exist.
type Observer interface {
	// StepBegan is called as each step opens, before its statement runs.
	StepBegan(t *Thread, step int)
	// Ended is called after the last step, unless the engine was stopped in the middle of its work.
	Ended(t *Thread)
	// PromiseFreed is called as a promise is freed.
	PromiseFreed(engine.PromiseID)
}

// Frames gives the frames of the open step's call stack, innermost first. A frame that is only
// shown, such as a task's before its function is called, is the zero Frame.
func (t *Thread) Frames() iter.Seq[engine.Frame] {
	return func(yield func(engine.Frame) bool) {
		live := map[engine.Frame]bool{}
		for frame := t.VM.Top(); frame.Valid(); frame = frame.Caller() {
			live[frame] = true
		}
		for i, shown := range slices.Backward(t.Steps.stack.frames) {
			frame := shown.frame
			paused := t.Steps.kind == model.KindAwait && i == len(t.Steps.stack.frames)-1 // and so it is still there
			if !paused && (!live[frame] || !shown.is(frame)) {
				frame = engine.Frame{}
			}
			if !yield(frame) {
				return
			}
		}
	}
}

// Origin is where the then or the async call that made a promise is, if one did.
func (t *Thread) Origin(promise engine.PromiseID) model.Span {
	return t.Microtasks.promises.origins.Get(promise).at
}

// Waiters names what waits on a pending promise.
func (t *Thread) Waiters(promise engine.Value) (waiters []model.Label) {
	for job := range promise.Waiters() {
		label := t.Microtasks.promises.origins.label(t.Source, job)
		if shown := t.Microtasks.promises.pauses.tasks.Get(job.Promise); shown != nil {
			label = shown.Label
		}
		label.Skipped = false
		waiters = append(waiters, label)
	}
	return waiters
}
