package words

import (
	"strings"
	"time"
	"unicode/utf8"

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

// twoLines is how many runes fit in two lines of 78 columns, as wrapping wastes a few.
const twoLines = 150

// Explain words step i for a view that shows the queues.
func Explain(t *model.Trace, i int, numbering Numbering) Explanation {
	s := readStep(t, i)
	e := Explanation{What: Tell(s.what(), numbering), Rule: Tell(s.Rule, numbering), FirstUse: t.FirstUse(s.Rule) == i}
	if reason := Tell(s.reason(), numbering); utf8.RuneCountInString(e.What.Text+reason.Text) < twoLines {
		e.Reason = reason
	}
	return e
}

// Describe gives only what happened at step i, which is quicker.
func Describe(t *model.Trace, i int, numbering Numbering) string {
	s := readStep(t, i)
	return Tell(s.what(), numbering).Text
}

// Narrator is Describe for a whole trace. It words each statement that has no effects only once.
type Narrator struct {
	Trace *model.Trace
	// Quotes is for a reader who does not see the source: such a statement is quoted.
	Quotes bool

	quiet map[model.Span]string
}

// Step gives what happened at step i.
func (n *Narrator) Step(i int) string {
	s := readStep(n.Trace, i)
	s.quotes = n.Quotes
	if s.Kind != model.KindStatement || s.Prints || s.MoveCount > 0 || s.Time.Milliseconds() != s.Before.Milliseconds() {
		return Of(s.what())
	}
	text, known := n.quiet[s.At]
	if !known {
		if n.quiet == nil {
			n.quiet = map[model.Span]string{}
		}
		text = Of(s.what())
		n.quiet[s.At] = text
	}
	return text
}

// step is one step on its way into words.
type step struct {
	model.Effects
	trace  *model.Trace
	quotes bool
}

func readStep(t *model.Trace, i int) step {
	const looked = 6 // moves: enough to find a task's own, and two that it hands over
	s := step{Effects: t.Effects(i, looked), trace: t}
	s.joinHandovers()
	if s.Kind == model.KindStart {
		s.takeMove(func(m model.Move) bool { return m.Task.ID == s.Task })
	}
	return s
}

func (s *step) what() model.Fact {
	var passed model.Fact
	if len(s.Passed) > 0 && s.Kind != model.KindPhase {
		passed = fact("step.passes", s.emptyPhases())
	}
	if s.Kind == model.KindFold { // its time is that of its end
		return Join(s.action(), s.clock())
	}
	return Join(s.clock(), passed, s.action())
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
	default:
		deed = fact("step.ends")
	}
	switch effects := s.effects(); {
	case effects == nil:
		return deed
	case s.Kind == model.KindPhase || s.Kind == model.KindWait:
		return Join(deed, fact("step.it", effects))
	default:
		return Join(deed, fact("step.that", effects))
	}
}

func (s *step) statement() model.Fact {
	line := s.trace.Place(s.At)
	if effects := s.effects(); effects != nil {
		return fact("step.line", line, effects)
	}
	if s.Kind == model.KindResume {
		return fact("step.goes-on", line)
	}
	if s.quotes {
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

func (s *step) start() model.Fact {
	switch task := s.Running; {
	case task.Mark == model.MainScript:
		return fact("step.start.script")
	case task.Queue == model.NoQueue:
		return fact("step.start.direct", task.Mark, origin(task.Label))
	case task.Skipped:
		return fact("step.start.skipped", task.Mark, origin(task.Label))
	case isHidden(task.Label):
		return fact("step.start.hidden", task.Mark, fact("step.job."+hiddenJobs[task.Name]))
	case task.Library != "" && task.Queue.IsMicro():
		return fact("step.start.library", task.Mark, task.Queue, S(task.Library))
	case task.Name == model.NameAwait:
		return fact("step.start.await", task.Mark, asyncFunction(task.Label), s.trace.Place(task.At))
	case task.Queue == model.Microtasks:
		return fact("step.start.microtask", task.Mark)
	case task.Queue == model.Ticks:
		return fact("step.start.tick", task.Mark)
	case task.Queue == model.Frames:
		return fact("step.start.frame", task.Mark)
	case task.Stage != "":
		return fact("step.start.stage", task.Mark, task.Queue, S(task.Name), S(task.Stage))
	default:
		return fact("step.start.macrotask", task.Mark, task.Queue)
	}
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
		return fact("step.pauses", asyncFunction(model.Label{Callback: s.trace.Stack(s.Index, 1)[0].Name}), s.trace.Place(s.At))
	}
	pauses := fact("step.pauses", asyncFunction(rest.Task.Label), s.trace.Place(rest.Task.At))
	if rest.To == model.Paused {
		return Join(pauses, fact("step.rest-waits", rest.Task.Mark, awaited(s.trace, rest.Task)))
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
	now, before := model.Duration(s.Time), s.trace.Step(max(0, s.Index-1))
	switch cause := s.trace.Delay(s.Index); {
	case !cause.IsZero():
		return fact("step.clock.cause", cause, now)
	case s.Time-s.Before < noticeable:
		return fact("step.clock.ticks", now)
	case s.Kind == model.KindFold:
		return fact("step.clock.fold", now)
	case before.Task == s.Task && before.At.Line != 0:
		return fact("step.clock.cause", s.trace.Place(before.At), now)
	}
	return fact("step.clock.runtime", now)
}
