package why

import (
	"slices"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

// unheard says why a listener was never called. It gives nil for a function that was not one.
func unheard(t *model.Trace, body model.Span) []Link {
	signals := t.Signals()
	n := slices.IndexFunc(signals, func(s model.Signal) bool { return s.AddsListener() && sameStart(s.Code, body) })
	if n < 0 || signals[n].Step >= t.Len() {
		return nil
	}
	added, event, last := signals[n], words.Quote(signals[n].Event), t.Len()-1
	find := func(among []model.Signal, name string, kinds ...model.SignalKind) (model.Signal, bool) {
		for _, s := range among {
			if (s.Target == added.Target || s.Target == 0) && s.Event == name && slices.Contains(kinds, s.Kind) &&
				(s.Kind != model.Unlistened || s.Code == added.Code) {
				return s, true
			}
		}
		return model.Signal{}, false
	}
	links := []Link{link(added.Step, model.NewFact("why.in-listener", event, signalPlace(t, added)))}
	if early, found := find(signals[:n], added.Event, model.Emitted, model.Missed); found && early.At.Line == 0 {
		return append(links, link(early.Step, model.NewFact("why.emitted-early-by-runtime", event)))
	} else if found {
		return append(links, link(early.Step, model.NewFact("why.emitted-early", event, signalPlace(t, early))))
	}
	if removed, found := find(signals[n:], added.Event, model.Unlistened); found {
		return append(links, link(removed.Step, model.NewFact("why.listener-removed", signalPlace(t, removed))))
	}
	if emitted, found := find(signals[n:], added.Event, model.Emitted); found {
		return append(links, link(emitted.Step, model.NewFact("why.emitted-in-vain", event, signalPlace(t, emitted))))
	}
	if len(signals) >= model.MostSignals { // so that finding none proves nothing
		return append(links, link(last, model.NewFact("why.too-many-events", words.N(model.MostSignals), event)))
	}
	_, gaveData := find(signals, "data", model.Emitted)
	_, flowed := find(signals, "resume", model.Emitted)
	if added.Kind == model.ListenedToStream && (added.Event == "end" || added.Event == "close") && !gaveData && !flowed {
		return append(links, link(last, model.NewFact("why.unread", event)))
	}
	return append(append(links, link(last, model.NewFact("why.never-emitted", event))), leftBehind(t)...)
}

// signalPlace is place, with the line of the call itself.
func signalPlace(t *model.Trace, s model.Signal) model.Fact {
	step := t.Step(s.Step)
	if s.At.Line == 0 || step.Task == model.NoTask {
		return place(t, s.Step)
	}
	if step.Kind == model.KindStart || step.Kind == model.KindReturn {
		return model.NewFact("why.place.during", words.Name(t.Task(step.Task)))
	}
	return model.NewFact("why.place.line", t.Place(s.At), t.Task(step.Task).Mark)
}

// promptOf tells what made the runtime start a task. One task may call many listeners, so it looks for the
// one that is running at a step.
func promptOf(t *model.Trace, task model.Task, step int) model.Prompt {
	const deepest = 1000
	prompt := t.Prompt(task.ID)
	if prompt.Kind != model.Listening || !recorded(t, step) || t.Step(step).Task != task.ID {
		return prompt
	}
	stack := t.Stack(step, deepest)
	if len(stack) == 0 {
		return prompt
	}
	added := slices.DeleteFunc(slices.Clone(t.Signals()), func(s model.Signal) bool { return !s.AddsListener() || s.Step > step })
	if listener, found := innermost(added, stack[len(stack)-1].At, func(s model.Signal) model.Span { return s.Code }); found {
		prompt.Step = listener.Step
	}
	return prompt
}
