package scheduler

import (
	"context"
	"slices"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/inspect"
	"github.com/evtui/evtui/scheduler/loop"
)

// comparedLength is how much of a value's preview can show that it has changed.
const comparedLength = 2000

// LastChange replays a run to a step, and gives the one that last changed a variable of a frame there, or Never.
// A change inside an object counts, and is put down to the last step before it that could see the variable.
func LastChange(ctx context.Context, in Input, step, frame int, name string) (int, error) {
	runtime, err := lookUp(in.Runtime)
	if err != nil {
		return model.Never, err
	}
	in.Limits = unhurried(in.Limits)
	_, recorder := model.NewTrace(runtime.Runtime)
	w := &variableWatcher{name: name, target: step, frame: frame, calls: map[call]*sighting{}}
	play(ctx, in, runtime, loop.Config{Recorder: &recorder, Observer: w})
	if err := ctx.Err(); err != nil || !w.reached {
		return model.Never, err
	}
	return w.lastChange(), nil
}

// variableWatcher notes each step whose code can see a variable of some name.
type variableWatcher struct {
	name          string
	target, frame int

	sightings []sighting
	reached   bool // the last sighting is the target's
	calls     map[call]*sighting
	stack     []call // of the latest step
}

// call tells apart the calls that are under way.
type call struct {
	frame engine.Frame
	code  engine.Code
}

type sighting struct {
	step     int
	home     uintptr // 0 if there is no such variable
	value    string
	captured bool
	madeAt   int // the step that made the variable, if its own frame first has it here; otherwise Never
}

func (w *variableWatcher) PromiseFreed(engine.PromiseID) {}
func (w *variableWatcher) Ended(*loop.Thread)            {}

func (w *variableWatcher) StepBegan(t *loop.Thread, step int) {
	var stack []call
	for frame := range t.Frames() {
		if stack = append(stack, call{frame: frame}); frame.Valid() {
			stack[len(stack)-1].code = frame.Code()
		}
		if len(stack) == mostFrames {
			break
		}
	}
	depth := 0
	if step == w.target {
		depth = w.frame
	}
	if depth < len(stack) && stack[depth].frame.Valid() {
		resumes := t.Running() != nil && t.Running().Name == model.NameAwait && depth == len(stack)-1
		if !resumes && !slices.Contains(w.stack, stack[depth]) {
			delete(w.calls, stack[depth]) // an earlier call had its place
		}
		w.reached = w.look(t, stack[depth], step) && step == w.target
	}
	if w.stack = stack; step == w.target {
		t.Halt(model.End{Reason: model.Cancelled})
	}
}

// look reports whether a call can see the variable.
func (w *variableWatcher) look(t *loop.Thread, c call, step int) bool {
	now, before := sighting{step: step, madeAt: model.Never}, w.calls[c]
	w.calls[c] = &now
	variables := c.frame.Variables()
	i := slices.IndexFunc(variables, func(v engine.Variable) bool { return v.Name == w.name })
	if i < 0 {
		return false
	}
	now.home, now.captured = variables[i].Home, variables[i].Captured
	t.VM.Scope(func() { now.value = inspect.Preview(t.VM, variables[i].Value, comparedLength) })
	switch {
	case now.captured:
	case before == nil:
		now.madeAt = step - 1
	case before.home == 0:
		now.madeAt = before.step
	}
	w.sightings = append(w.sightings, now)
	return true
}

func (w *variableWatcher) lastChange() int {
	last := len(w.sightings) - 1
	value, home, earliest := w.sightings[last].value, w.sightings[last].home, last
	for moved := false; ; moved = true {
		for i, s := range slices.Backward(w.sightings[:earliest+1]) {
			switch {
			case s.home != home:
				continue
			case s.value != value:
				return s.step
			case s.madeAt != model.Never:
				return s.madeAt
			}
			earliest = i
		}
		// A closure has outlived the variable's scope, where it had another home.
		for earliest--; earliest >= 0 && w.sightings[earliest].captured; {
			earliest--
		}
		if moved || earliest < 0 {
			return model.Never
		}
		home = w.sightings[earliest].home
	}
}
