package words

import (
	"slices"
	"strings"
	"time"

	"github.com/evtui/evtui/model"
)

// Reason says what decided step i in this program, or nothing if there was no choice.
func Reason(t *model.Trace, i int) model.Fact {
	s := readStep(t, i)
	return s.reason()
}

// reason says what decided the step, from what the queues held.
func (s *step) reason() model.Fact {
	switch {
	case s.Kind == model.KindStart && s.Running.Queue != model.NoQueue:
		if other, in, found := s.passedOver(); found {
			return GoesBefore(s.trace, s.Running, other, in)
		}
	case s.Kind == model.KindPhase && s.MoveCount == 0:
		return s.whyEmpty()
	case s.Kind == model.KindWait:
		return s.whyWoken()
	case s.Kind == model.KindEnd:
		return s.leftOver()
	}
	return model.Fact{}
}

func (s *step) head(q model.Queue) (model.Entry, bool) {
	if head := s.trace.Queue(s.Index, q, 1).Head; len(head) > 0 {
		return head[0], true
	}
	return model.Entry{}, false
}

// passedOver finds the callback that a person would most likely have expected in place of the one
// that starts: a microtask, an older one in another queue, the next in its own, or else any other.
func (s *step) passedOver() (other model.Task, in model.Queue, found bool) {
	best, own := 0, s.Running
	for _, q := range s.trace.Runtime.Queues {
		if q == model.Waiting && (best >= 4 || best >= 2 && !own.Queue.IsMicro()) {
			continue // it cannot score higher, and is the dearest to look into
		}
		head := s.trace.Thread(s.Thread).Queue(max(0, s.Index-1), q, 2).Head
		head = slices.DeleteFunc(head, func(e model.Entry) bool { return e.Mark == own.Mark })
		if len(head) == 0 || q == model.Waiting && (head[0].Due == 0 || head[0].Unref) {
			continue
		}
		score, isOlder := 0, head[0].ID < own.ID
		switch {
		case q == own.Queue:
			score = 3
		case q.IsMicro():
			score = 5
		case own.Queue.IsMicro() && !s.startsDrain():
			// That a drain goes ahead of macrotasks is said as it starts.
		case isOlder && (q != model.Waiting || own.Queue.IsMicro() && s.isImminent(head[0].Task)):
			score = 4
		case isOlder:
			score = 2
		case q != model.Waiting:
			score = 1
		}
		if score > best {
			best, other, in = score, head[0].Task, q
		}
	}
	return other, in, best > 0
}

// isImminent reports whether a timer is as good as due, as Node's setTimeout(f, 0) is from the start.
func (s *step) isImminent(timer model.Task) bool { return timer.Due <= s.Time+time.Millisecond }

// startsDrain reports whether the callback before this one was a macrotask or the script.
func (s *step) startsDrain() bool {
	return !s.trace.Task(s.trace.Step(s.trace.Previous(s.Index)).Task).Queue.IsMicro()
}

// GoesBefore says why a task starts ahead of another, which is in the given queue at that step.
func GoesBefore(t *model.Trace, first, second model.Task, in model.Queue) model.Fact {
	step, a, b := t.Step(first.Started), first.Mark, second.Mark
	switch own := first.Queue; {
	case first.Thread != second.Thread:
		return model.Fact{}
	case own == in:
		return aheadInQueue(step, first, second)
	case own == model.Ticks && in == model.Microtasks:
		return fact("reason.tick-first", a, b)
	case own == model.Microtasks && in == model.Ticks && step.Rule.ID() == "microtasks.in-module":
		return fact("reason.in-module", a, b)
	case own == model.Microtasks && in == model.Ticks:
		return fact("reason.tick-waits", a, b)
	case own.IsMicro() && (in != model.Waiting || second.IsTimer() && second.Due <= step.Time+time.Millisecond):
		return aheadOfMacrotask(first, second, in)
	case in == model.Waiting && (!second.IsTimer() && own.IsMicro() || second.Due == 0):
		return fact("reason.not-ready", a, b)
	case in.IsMicro() && strings.HasSuffix(step.Rule.ID(), "-batch"):
		return fact("reason.batch", a, b, S(t.Runtime.Title))
	case in.IsMicro():
		return fact("reason.microtask-waits", a, b, in)
	case second.Due.Milliseconds() > step.Time.Milliseconds():
		return fact("reason.not-due", a, b, model.Duration(second.Due))
	case in == model.Waiting && (t.Runtime.Browser || step.Phase == model.PhaseTimers):
		return fact("reason.not-found-due", a, b)
	case in == model.Waiting:
		in = model.Timers
	case own == model.Frames:
		return fact("reason.in-frame", a, b)
	case in == model.IO && second.Tag == "pending": // on a runtime with no such phase
		return model.Fact{}
	case in == model.Frames:
		return fact("reason.next-frame", a, b)
	}
	ring := t.Runtime.Phases
	if n := slices.IndexFunc(ring, func(p model.Phase) bool { return t.Runtime.QueueOf(p) == in }); n >= 0 && ring[n] != step.Phase {
		return fact("reason.other-phase", a, b, ring[n])
	}
	return model.Fact{}
}

// priorities ranks the tags of a browser's tasks. Any other task has 0.
var priorities = map[string]int{"user-blocking": 1, "background": -1, "idle": -2}

func aheadInQueue(start model.Step, first, second model.Task) model.Fact {
	switch a, b := first.Mark, second.Mark; {
	case priorities[first.Tag] > priorities[second.Tag]:
		return fact("reason.priority", a, b)
	case first.Due > 0 && first.Due.Milliseconds() < second.Due.Milliseconds():
		return fact("reason.due-first", a, b)
	case first.Queue == model.Close && first.Queued >= second.Queued:
		return fact("reason.closed-last", a, b)
	case first.Queued <= second.Queued:
		return fact("reason.queued-first", a, b)
	case start.Rule.ID() == "firefox.timer" && !second.IsTimer():
		return fact("reason.timer-batch", a, b)
	default:
		return fact("reason.ahead", a, b, first.Queue)
	}
}

func aheadOfMacrotask(first, second model.Task, in model.Queue) model.Fact {
	if second.IsTimer() {
		in = model.Timers
	}
	kind := fact("reason.kind." + in.String())
	if first.Queue == model.Ticks {
		return fact("reason.tick-before-macrotask", first.Mark, second.Mark, kind)
	}
	return fact("reason.microtask-first", first.Mark, second.Mark, kind)
}

// whyWoken names what ends a sleep, unless the step's own moves show it.
func (s *step) whyWoken() model.Fact {
	if s.MoveCount > 0 || !s.Detail.IsZero() {
		return model.Fact{}
	}
	if next, found := s.head(model.Waiting); found && next.Due > s.Before && s.Time-next.Due < time.Millisecond && next.Due <= s.Time {
		return fact("reason.due", next.Mark)
	}
	if s.Index+1 == s.trace.Len() {
		return model.Fact{}
	}
	var next model.Effects
	switch s.trace.ReadEffects(&next, s.Index+1, 1); {
	case next.Phase == model.PhaseRender:
		return fact("reason.frame-due")
	case next.MoveCount > 0 && next.Moves[0].Task.Name == "mouse down":
		return fact("reason.click-due")
	}
	return model.Fact{}
}

func (s *step) whyEmpty() model.Fact {
	q := s.trace.Runtime.QueueOf(s.Phase)
	if _, busy := s.head(q); busy || q == model.NoQueue {
		return model.Fact{}
	}
	if next, found := s.head(model.Waiting); q == model.Timers && found && next.Due.Milliseconds() > s.Time.Milliseconds() {
		return fact("reason.no-timer-due", next.Mark, model.Duration(next.Due))
	}
	if q == model.Frames {
		return fact("reason.no-frame-callback")
	}
	return fact("reason.empty")
}

// leftOver names a callback that a run leaves behind when it ends by itself.
func (s *step) leftOver() model.Fact {
	if end, _ := s.trace.End(); !end.RanDry() {
		return model.Fact{}
	}
	paused, isPaused := s.head(model.Paused)
	waiting, _ := s.head(model.Waiting)
	switch {
	case isPaused && waiting.Unref:
		return fact("reason.left-both", paused.Mark, waiting.Mark)
	case isPaused:
		return fact("reason.left-paused", paused.Mark)
	case waiting.Unref:
		return fact("reason.left-unref", waiting.Mark)
	}
	return model.Fact{}
}
