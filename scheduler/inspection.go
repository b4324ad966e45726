package scheduler

import (
	"cmp"
	"context"
	"slices"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/inspect"
	"github.com/evtui/evtui/scheduler/loop"
)

// How much of a large state an Inspection holds.
const (
	mostFrames    = 100
	mostVariables = 500
	mostPromises  = 200
	previewLength = 120
)

// Inspect replays a run to a step, and gives its variables and promises there.
func Inspect(ctx context.Context, in Input, step int) (model.Inspection, error) {
	runtime, err := lookUp(in.Runtime)
	if err != nil {
		return model.Inspection{}, err
	}
	in.Limits = unhurried(in.Limits)
	trace, recorder := model.NewTrace(runtime.Runtime)
	watcher := &inspector{trace: trace, target: step}
	play(ctx, in, runtime, loop.Config{Recorder: &recorder, Observer: watcher})
	if err := ctx.Err(); err != nil {
		return model.Inspection{}, err
	}
	if step < 0 || step >= trace.Len() {
		return model.Inspection{}, model.NewProblem("missing.step", model.Number(step+1))
	}
	return watcher.result(), nil
}

// inspector watches a replay. It reads the variables as the target step begins, and the promises
// as it ends, when they agree with the queues.
type inspector struct {
	trace  *model.Trace
	target int
	thread *loop.Thread // of the target

	before, now []scope
	made        engine.PromiseMap[birth]
	births      int
	found       model.Inspection
}

// scope is a frame's variables. The frame only tells calls apart; it is gone when they are compared.
type scope struct {
	frame     engine.Frame
	code      engine.Code
	variables []model.Variable
}

type birth struct {
	number int
	at     model.Span
	thread *loop.Thread // a later one may have a promise at the same address
}

func (w *inspector) PromiseFreed(id engine.PromiseID) { w.made.Delete(id) }

func (w *inspector) Ended(t *loop.Thread) {
	w.readPromises(cmp.Or(w.thread, t), w.trace.Len()-1)
}

func (w *inspector) noteBirths(t *loop.Thread, step int) {
	for promise := range t.VM.NewPromises() {
		if id := promise.PromiseID(); w.made.Get(id).thread != t {
			w.births++
			w.made.Set(id, birth{w.births, w.birthplace(t, id, step), t})
		}
	}
}

func (w *inspector) StepBegan(t *loop.Thread, step int) {
	w.noteBirths(t, step)
	switch step - w.target {
	case -1:
		w.before = readScopes(t)
	case 0:
		w.now, w.thread = readScopes(t), t
	case 1:
		w.readPromises(w.thread, step)
		t.Halt(model.End{Reason: model.Cancelled})
	}
}

func (w *inspector) birthplace(t *loop.Thread, id engine.PromiseID, step int) model.Span {
	before := w.trace.Thread(t.Agent.ID).Latest(step - 1)
	if at := t.Origin(id); at.Line != 0 || before == model.Never {
		return at
	}
	if stack := w.trace.Stack(before, 2); w.trace.Step(before).Kind == model.KindAwait && len(stack) == 2 {
		return stack[1].At // the caller made it, once the function had paused
	}
	return w.trace.Step(before).At
}

func readScopes(t *loop.Thread) (scopes []scope) {
	for frame := range t.Frames() {
		s := scope{frame: frame}
		if frame.Valid() {
			s.code = frame.Code()
			variables := frame.Variables()
			for _, v := range variables[:min(len(variables), mostVariables)] {
				s.variables = append(s.variables, model.Variable{Name: v.Name, Value: preview(t, v.Value), Captured: v.Captured})
			}
		}
		if scopes = append(scopes, s); len(scopes) == mostFrames {
			break
		}
	}
	return scopes
}

func preview(t *loop.Thread, v engine.Value) (text string) {
	t.VM.Scope(func() { text = inspect.Preview(t.VM, v, previewLength) })
	return text
}

// readPromises lists the promises that the program made or waits on, and keeps the latest.
func (w *inspector) readPromises(t *loop.Thread, step int) {
	if t.VM == nil { // the thread has ended
		return
	}
	w.noteBirths(t, step)
	var all []engine.Value
	for promise := range t.VM.Promises() {
		if w.made.Get(promise.PromiseID()).at.Line != 0 {
			all = append(all, promise)
		}
	}
	slices.SortFunc(all, func(a, b engine.Value) int {
		return cmp.Compare(w.made.Get(a.PromiseID()).number, w.made.Get(b.PromiseID()).number)
	})
	w.found.MorePromises = max(0, len(all)-mostPromises)
	all = all[w.found.MorePromises:]
	for _, promise := range all {
		promise.Keep() // a preview may set off the collector
	}
	for _, promise := range all {
		born := w.made.Get(promise.PromiseID())
		state, result := promise.PromiseState()
		p := model.Promise{ID: born.number, State: state.String(), Made: born.at, Waiters: t.Waiters(promise)}
		if state != engine.Pending {
			p.Value = preview(t, result)
		}
		w.found.Promises = append(w.found.Promises, p)
	}
}

func (w *inspector) result() model.Inspection {
	for i, frame := range w.trace.Stack(w.target, mostFrames) {
		found := model.Scope{Frame: frame}
		if i < len(w.now) {
			found.Variables = w.markChanges(w.now[i])
		}
		w.found.Frames = append(w.found.Frames, found)
	}
	return w.found
}

// markChanges compares a frame's variables with the same frame's a step before.
func (w *inspector) markChanges(s scope) []model.Variable {
	same := slices.IndexFunc(w.before, func(old scope) bool { return old.frame == s.frame && old.code == s.code })
	if same >= 0 {
		for i, v := range s.variables {
			s.variables[i].Changed = !slices.Contains(w.before[same].variables, v)
		}
	}
	return s.variables
}
