package loop

import (
	"io/fs"
	"time"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
)

// Loop is the former name of Thread.
type Loop = Thread

// old forwards the former methods of Loop to the parts that have them now.
type old struct {
	t *Thread
	*Clock
	*Chooser
	*Limiter
	*Locator
	*Steps
	*Microtasks
	*Library
	*Scripts
	*Imports
}

func (o old) Place(at model.Span) string { return words.Of(o.Where(at)) }
func (o old) Step(kind model.Kind, rule model.Rule, detail string) {
	o.Steps.add(kind, rule, told(detail))
}
func (o old) StepKind() model.Kind                           { return o.Steps.kind }
func (o old) Clickable(selector string, label any)           { o.Steps.Clickable(selector, told(label)) }
func (o old) HasMicrotask() bool                             { return o.Microtasks.Any() }
func (o old) QueueMicrotask(t *Task)                         { o.Microtasks.Queue(t) }
func (o old) RunMicrotask(rule model.Rule) *engine.Exception { return o.Microtasks.RunNext(rule) }
func (o old) NoteStrandedPromises()                          { o.Microtasks.RanDry() }
func (o old) AddLibrary(folder fs.FS)                        { o.Library.Add(folder) }
func (o old) ReadClock(when any) Moment                      { return o.Clock.Read(told(when)) }
func (o old) MayStall(next any)                              { o.Clock.MayStall(told(next)) }
func (o old) SpendAbout(usual time.Duration, r Range, what any) {
	o.Clock.SpendAbout(usual, r, told(what))
}
func (o old) Toss(cause any) bool { return o.Chooser.Toss(func() model.Fact { return told(cause) }) }

func (o old) Expect(usual Moment, r Range, what any) Moment {
	return o.Clock.Expect(usual, r, func() model.Fact { return told(what) })
}

func (o old) Choose(options int, cause any) int {
	return o.Chooser.Choose(options, func(option int) model.Fact {
		if f, is := cause.(func(int) string); is {
			return told(f(option))
		}
		return cause.(func(int) model.Fact)(option)
	})
}

func told(given any) model.Fact {
	switch given := given.(type) {
	case func() string:
		return model.Verbatim(given())
	case func() model.Fact:
		return given()
	case model.Fact:
		return given
	case model.Arg:
		return model.NewFact("text.verbatim", given)
	}
	return model.Verbatim(given.(string))
}
