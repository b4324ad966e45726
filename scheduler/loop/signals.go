package loop

import (
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
)

const longestEvent = 200 // bytes

// signals records what happens to events and their listeners, so that why can tell of one that was missed.
type signals struct {
	steps   *Steps
	source  *Locator
	targets map[engine.Value]int32 // kept, so that no other takes an address
	seen    map[model.Signal]bool
	// listeners holds the latest of the program's, for each event.
	listeners map[targetEvent]model.Label
}

type targetEvent struct {
	target engine.Value
	event  string
}

// NameByListener shows a task that will emit an event as the program's listener for that, if it has one by now.
func (t *Thread) NameByListener(task *Task, target engine.Value, event string) {
	if listener, known := t.signals.listeners[targetEvent{target, event}]; known {
		task.Callback, task.Code, task.Library = listener.Callback, listener.Code, ""
	}
}

// hostFunction finds what the library calls. It makes the same calls in a run that is not recorded,
// as each costs virtual time.
func (s *signals) hostFunction(name string) engine.Func {
	var kind model.SignalKind
	switch name {
	case "noteListener":
		kind = model.Listened
	case "noteRemoval":
		kind = model.Unlistened
	case "noteEvent":
		kind = model.Emitted
	default:
		return nil
	}
	return func(c engine.Call) engine.Value {
		if s.steps.Recording() && len(s.seen) < model.MostSignals && c.Arg(0).IsObject() && c.Arg(1).IsString() {
			s.note(kind, c)
		}
		return engine.Undefined
	}
}

// note takes a target, an event's name, and then a listener or, for an emit, whether there is any.
func (s *signals) note(kind model.SignalKind, c engine.Call) {
	signal, target := model.Signal{Kind: kind, Event: c.Arg(1).String()}, c.Arg(0)
	var listener model.Label
	if kind != model.Emitted {
		if s.source.nameCallback(&listener, c.Arg(2)); listener.Code.Line == 0 {
			return
		}
		signal.Code = listener.Code
	} else if !c.Arg(2).Bool() && s.isProgramsEmit() {
		signal.Kind = model.Missed
	}
	if _, isStream := target.Own("_readableState"); isStream && kind == model.Listened {
		signal.Kind = model.ListenedToStream
	}
	switch key := (targetEvent{target, signal.Event}); {
	case !s.add(signal, target):
	case kind == model.Listened:
		s.listeners[key] = listener
	case kind == model.Unlistened && s.listeners[key] == listener:
		delete(s.listeners, key)
	}
}

// isProgramsEmit reports whether the program itself called the library function that is calling the host.
func (s *signals) isProgramsEmit() bool {
	emit := s.source.vm.Top().Caller()
	return emit.Valid() && emit.Caller().Valid() && s.source.visible(emit.Caller())
}

// add records a signal unless it is known already, and reports whether there is room for it.
func (s *signals) add(signal model.Signal, target engine.Value) bool {
	if len(s.seen) == model.MostSignals || len(signal.Event) > longestEvent {
		return false
	}
	if s.targets == nil {
		s.targets, s.seen, s.listeners = map[engine.Value]int32{}, map[model.Signal]bool{}, map[targetEvent]model.Label{}
	}
	if target.IsObject() && s.targets[target] == 0 {
		s.targets[target.Keep()] = int32(len(s.targets) + 1)
	}
	if signal.Target = s.targets[target]; !s.seen[signal] {
		s.seen[signal] = true
		signal.At = s.source.Here()
		s.steps.recorder.AddSignal(signal)
	}
	return true
}

// NoteEvent records an event that the runtime may not trouble to dispatch. With no target it stands for any.
func (t *Thread) NoteEvent(target engine.Value, event string) {
	if t.Steps.Recording() {
		t.signals.add(model.Signal{Kind: model.Emitted, Event: event}, target)
	}
}
