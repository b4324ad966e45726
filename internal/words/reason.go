package words

import (
	"slices"

	"github.com/evtui/evtui/model"
)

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
		if next, found := s.head(model.Waiting); found && next.Due > s.Before && next.Due <= s.Time {
			return fact("reason.due", next.Mark)
		}
	case s.Kind == model.KindEnd:
		return s.leftOver()
	case s.Kind != model.KindAwait && len(s.Moves) > 0:
		return s.whyQueued(s.Moves[0])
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
		head := s.trace.Queue(max(0, s.Index-1), q, 2).Head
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
		case isOlder && (q != model.Waiting || own.Queue.IsMicro()):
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

// startsDrain reports whether the callback before this one was a macrotask or the script.
func (s *step) startsDrain() bool {
	return !s.trace.Task(s.trace.Step(max(0, s.Index-1)).Task).Queue.IsMicro()
}

// GoesBefore says why a task starts ahead of another, which is in the given queue at that step.
func GoesBefore(t *model.Trace, first, second model.Task, in model.Queue) model.Fact {
	step, a, b := t.Step(first.Started), first.Mark, second.Mark
	switch own := first.Queue; {
	case own == in && first.Due > 0 && first.Due.Milliseconds() < second.Due.Milliseconds():
		return fact("reason.due-first", a, b)
	case own == in && (first.Queued < second.Queued || first.Queued == second.Queued && own != model.Close):
		return fact("reason.queued-first", a, b)
	case own == in:
		return fact("reason.ahead", a, b, in)
	case own == model.Ticks && in == model.Microtasks:
		return fact("reason.tick-first", a, b)
	case own == model.Microtasks && in == model.Ticks:
		return fact("reason.tick-waits", a, b)
	case own.IsMicro() && second.IsTimer():
		return fact("reason.microtask-first", a, b, fact("reason.kind.timers"))
	case own.IsMicro():
		return fact("reason.microtask-first", a, b, fact("reason.kind."+in.String()))
	case in.IsMicro() && t.Runtime.Batches && (own == model.Timers || own == model.Check):
		return fact("reason.batch", a, b, S(t.Runtime.Title))
	case in.IsMicro():
		return fact("reason.microtask-waits", a, b, in)
	case second.Due.Milliseconds() > step.Time.Milliseconds():
		return fact("reason.not-due", a, b, model.Duration(second.Due))
	case in == model.Waiting && (t.Runtime.Browser || step.Phase == model.PhaseTimers):
		return fact("reason.not-found-due", a, b)
	case in == model.Waiting:
		in = model.Timers
	}
	ring := t.Runtime.Phases
	if n := slices.IndexFunc(ring, func(p model.Phase) bool { return t.Runtime.QueueOf(p) == in }); n >= 0 && ring[n] != step.Phase {
		return fact("reason.other-phase", a, b, ring[n])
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
	return fact("reason.empty")
}

// whyQueued says what readied a promise's callback, or which older one a new microtask will overtake.
func (s *step) whyQueued(m model.Move) model.Fact {
	if m.From == model.Paused && s.MoveCount == 1 {
		return fact("reason.settled", m.Task.Mark)
	}
	if !m.To.IsMicro() || m.Task.Started == model.Never || s.MoveCount > 1 {
		return model.Fact{}
	}
	for _, q := range s.trace.Runtime.Queues {
		if older, found := s.head(q); found && q != m.To && q.IsRunnable() && older.Started > m.Task.Started {
			return fact("reason.overtakes", older.Mark)
		}
	}
	return model.Fact{}
}

// leftOver names a callback that a run leaves behind when it ends by itself.
func (s *step) leftOver() model.Fact {
	if end, _ := s.trace.End(); end.Reason != model.Finished {
		return model.Fact{}
	}
	if paused, found := s.head(model.Paused); found {
		return fact("reason.left-paused", paused.Mark)
	}
	if waiting, found := s.head(model.Waiting); found && waiting.Unref {
		return fact("reason.left-unref", waiting.Mark)
	}
	return model.Fact{}
}
