package words

import (
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/evtui/evtui/model"
)

// Explanation is all that there is to say of a step.
type Explanation struct {
	What   Sentence // happened
	Reason Sentence // what decided it in this program; empty if nothing did, or if What leaves no room
	Rule   Sentence // what holds in general
	// FirstUse is set if no earlier step cites the rule.
	FirstUse bool
}

// twoLines is how many cells fit in two lines of 78 columns, as wrapping wastes a few.
const twoLines = 150

// Explain words step i for a view that shows the queues.
func Explain(t *model.Trace, i int, numbering Numbering) Explanation {
	s := readStep(t, i)
	s.watched = true
	e := Explanation{What: Tell(s.what(), numbering), Rule: Tell(s.Rule, numbering), FirstUse: t.FirstUse(s.Rule) == i}
	reason := Tell(s.reason(), numbering)
	fits := func(text string) bool { return ansi.StringWidth(text) < twoLines }
	if !fits(e.What.Text) || !fits(e.What.Text+reason.Text) && s.isPlainStart() {
		s = readStep(t, i)
		s.terse = true
		e.What = Tell(s.what(), numbering)
	}
	if fits(e.What.Text + reason.Text) {
		e.Reason = reason
	}
	return e
}

// Describe gives only what happened at step i, which is quicker.
func Describe(t *model.Trace, i int, numbering Numbering) string {
	s := readStep(t, i)
	return Tell(s.what(), numbering).Text
}

// step is one step on its way into words.
type step struct {
	model.Effects
	trace  *model.Trace
	quotes bool
	// watched is set for a reader who has just seen the step before, and would take a second "Line 3 runs" for a slip.
	watched bool
	terse   bool // there is no room for more than the panes show too
}

func readStep(t *model.Trace, i int) step {
	s := step{trace: t}
	s.read(i)
	return s
}

func (s *step) read(i int) {
	const looked = 6 // moves: enough to find a task's own, and two that it hands over
	s.trace.ReadEffects(&s.Effects, i, looked)
	s.joinHandovers()
	if s.Kind == model.KindStart {
		s.takeMove(func(m model.Move) bool { return m.Task.ID == s.Task })
	}
}

// isPlainStart reports whether "#3 runs" would leave out nothing that the panes do not show.
func (s *step) isPlainStart() bool {
	return s.Kind == model.KindStart && s.MoveCount == 0 && !s.Prints && len(s.Passed) == 0 && !isHidden(s.Running.Label)
}

func (s *step) what() model.Fact {
	var passed model.Fact
	if len(s.Passed) > 0 && s.Kind != model.KindPhase {
		passed = fact("step.passes", s.emptyPhases())
	}
	if s.Kind == model.KindFold { // its time is that of its end
		return s.onThread(Join(s.action(), s.clock()))
	}
	return s.onThread(Join(s.clock(), passed, s.action()))
}

func (s *step) action() model.Fact {
	var deed model.Fact
	switch {
	case s.Kind == model.KindEnd && !s.Detail.IsZero():
		deed = s.Detail
	case !s.Detail.IsZero():
		deed = fact("step.event", s.Detail)
	case s.Kind == model.KindStatement || s.Kind == model.KindResume:
		return s.statement()
	case s.Kind == model.KindStart:
		deed = s.start()
	case s.Kind == model.KindAwait:
		deed = s.pause()
	case s.Kind == model.KindReturn:
		deed = fact("step.returns", s.Running.Mark)
	case s.Kind == model.KindPhase && len(s.Passed) > 0:
		deed = fact("step.passes-and-enters", s.emptyPhases(), s.Phase)
	case s.Kind == model.KindPhase:
		deed = fact("step.enters", s.Phase)
	case s.Kind == model.KindWait && s.Before.Milliseconds() == s.Time.Milliseconds():
		deed = fact("step.naps")
	case s.Kind == model.KindWait:
		deed = fact("step.sleeps", model.Duration(s.Time))
	case s.At.Line != 0 && s.hasExited():
		deed = fact("step.exits-early", s.trace.Place(s.At))
	default:
		deed = fact("step.ends")
	}
	if s.Kind == model.KindStart && s.MoveCount == 1 && s.Moves[0].Task.Mark == s.Running.Mark && s.Moves[0].Task.IsTimer() &&
		s.Moves[0].To == model.Waiting && !s.Prints {
		return Join(deed, fact("step.next-round", model.Duration(s.Moves[0].Task.Due)))
	}
	switch effects := s.doings(); {
	case effects == nil:
		return deed
	case s.Kind == model.KindPhase || s.Kind == model.KindWait:
		return Join(deed, fact("step.it", effects))
	default:
		return Join(deed, fact("step.that", effects))
	}
}

func (s *step) hasExited() bool {
	end, _ := s.trace.End()
	return end.Reason == model.Finished
}

func (s *step) statement() model.Fact {
	line := s.trace.Place(s.At)
	if s.Kind == model.KindResume && !s.Prints && s.MoveCount == 1 && s.Moves[0].From == model.NoQueue && s.At.Holds(s.Moves[0].Task.At) {
		line = s.trace.Place(s.Moves[0].Task.At) // the .then at the end of a long statement
	}
	if effects := s.doings(); effects != nil {
		return fact("step.line", line, effects)
	}
	if event, missed := s.missedEvent(); missed {
		return fact("step.emits-unheard", line, Quote(event))
	}
	if s.Kind == model.KindResume {
		return fact("step.goes-on", line)
	}
	before := s.trace.Step(s.trace.Previous(s.Index))
	sameLine := s.watched && before.Kind == model.KindStatement && before.At.File == s.At.File && before.At.Line == s.At.Line
	if sameLine && before.At == s.At {
		return fact("step.runs-again", line)
	}
	if s.quotes || sameLine {
		const longest = 56
		code, _, more := strings.Cut(s.trace.Excerpt(s.At), "\n")
		if code = strings.TrimSpace(code); more {
			code += " …"
		}
		if code != "" {
			return fact("step.runs-code", line, clip(code, longest))
		}
	}
	return fact("step.runs", line)
}

func (s *step) missedEvent() (string, bool) {
	for _, signal := range s.trace.SignalsAt(s.Index) {
		if signal.Kind == model.Missed && s.At.Holds(signal.At) {
			return signal.Event, true
		}
	}
	return "", false
}

func (s *step) start() model.Fact {
	switch task := s.Running; {
	case task.Mark == model.MainScript:
		return fact("step.start.script")
	case task.HoldsData() || task.Name == model.NameWorkerScript:
		return s.startOfSent()
	case s.terse && isHidden(task.Label) && task.At.Line != 0:
		return fact("step.start.hidden-brief", task.Mark, s.trace.Place(task.At))
	case s.terse && task.Queue != model.NoQueue:
		return fact("step.start.brief", task.Mark)
	case task.Queue == model.NoQueue:
		return s.directStart()
	case isHidden(task.Label):
		return fact("step.start.hidden", task.Mark, job(task.Label))
	case task.Skipped:
		return fact("step.start.skipped", task.Mark, origin(task.Label))
	case task.Library != "" && task.Queue.IsMicro():
		return fact("step.start.library", task.Mark, task.Queue, S(task.Library))
	case task.Name == model.NameAwait && task.Purpose != 0:
		return fact("step.start.hidden-await", task.Mark, asyncFunction(task.Label), fact("task.pause."+task.Purpose.String(), s.trace.Place(task.At)))
	case task.Name == model.NameAwait:
		return fact("step.start.await", task.Mark, asyncFunction(task.Label), s.trace.Place(task.At))
	case task.Queue == model.Microtasks:
		return fact("step.start.microtask", task.Mark)
	case task.Queue == model.Ticks:
		return fact("step.start.tick", task.Mark)
	case task.Queue == model.Frames:
		return fact("step.start.frame", task.Mark)
	case task.Stage != "":
		return fact("step.start.stage", task.Mark, task.Queue, model.Term(task.Name), model.Term(task.Stage))
	default:
		return fact("step.start.macrotask", task.Mark, task.Queue)
	}
}

// directStart tells of a listener or a script that the runtime calls with no queue between.
func (s *step) directStart() model.Fact {
	task, prompt := s.Running, s.trace.Prompt(s.Task)
	switch at := s.trace.Step(prompt.Step).At; {
	case s.terse:
	case prompt.Kind == model.Throwing && s.trace.Step(prompt.Step).Kind == model.KindStatement:
		return fact("step.start.thrown", task.Mark, origin(task.Label), s.trace.Place(at))
	case prompt.Kind == model.Rejecting && at.Line != 0:
		return fact("step.start.rejected", task.Mark, origin(task.Label), s.trace.Place(at))
	}
	return fact("step.start.direct", task.Mark, origin(task.Label))
}

func asyncFunction(task model.Label) model.Arg {
	switch {
	case task.Tag == model.TagModule:
		return fact("step.the-module")
	case task.Callback == "":
		return fact("step.the-async-function")
	}
	return fact("step.function", clip(task.Callback, gistLength))
}

// pause tells of an await, and takes the move of what is left of its function.
func (s *step) pause() model.Fact {
	rest, found := s.takeMove(func(m model.Move) bool { return m.Task.Name == model.NameAwait && m.From == model.NoQueue })
	if !found {
		var function model.Label
		for _, frame := range s.trace.Stack(s.Index, 1) {
			function.Callback = frame.Name
		}
		return fact("step.pauses", asyncFunction(function), s.trace.Place(s.At))
	}
	pauses := fact("step.pauses", asyncFunction(rest.Task.Label), s.trace.Place(rest.Task.At))
	if purpose := rest.Task.Purpose; purpose != 0 {
		pauses = fact("step.pauses-at", asyncFunction(rest.Task.Label), fact("task.pause."+purpose.String(), s.trace.Place(rest.Task.At)))
	}
	if s.terse {
		return Join(pauses, fact("step.it", s.move(rest, rest.Task.Mark)))
	}
	if rest.To == model.Paused {
		return Join(pauses, fact("step.rest-waits", rest.Task.Mark, Awaited(s.trace, rest.Task)))
	}
	return Join(pauses, fact("step.rest-queued", rest.Task.Mark))
}

func (s *step) emptyPhases() model.Fact {
	if len(s.Passed) > 3 {
		return fact("step.empty-count", N(len(s.Passed)))
	}
	names := make([]model.Arg, len(s.Passed))
	for i, phase := range s.Passed {
		names[i] = phase
	}
	if len(names) == 1 {
		return fact("step.empty-phase", names[0])
	}
	return fact("step.empty-phases", List(names...))
}

// clock explains why a step shows a later time than the one before. A sleep explains itself.
func (s *step) clock() model.Fact {
	const noticeable = 500 * time.Microsecond
	if s.Kind == model.KindWait || s.Time.Milliseconds() == s.Before.Milliseconds() {
		return model.Fact{}
	}
	now, before := model.Duration(s.Time), s.trace.Step(s.trace.Previous(s.Index))
	switch cause := s.trace.Delay(s.Index); {
	case !cause.IsZero():
		return fact("step.clock.cause", cause, now)
	case s.Time-s.Before < noticeable:
		return fact("step.clock.ticks", now)
	case s.Kind == model.KindFold:
		return fact("step.clock.fold", now)
	case before.Task == s.Task && before.At.Line != 0 && !s.trace.Runtime.Recorded: // which misses the lines between
		return fact("step.clock.cause", s.trace.Place(before.At), now)
	}
	return fact("step.clock.runtime", now)
}
