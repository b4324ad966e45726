package conformance

import (
	"slices"
	"time"

	"github.com/evtui/evtui/model"
)

// A stated is a step's specific reason, with the queued or waiting callback that it names.
type stated struct {
	*moment
	args  []model.Arg
	other model.Entry
	in    model.Queue
}

// state looks up the last mark that a reason names: before a start, or after any other step.
func state(m *moment, reason model.Fact) stated {
	s, at := stated{moment: m, args: reason.Args}, m.Index
	if m.Kind == model.KindStart || m.Kind == model.KindWait {
		at--
	}
	var mark model.Mark
	for _, arg := range reason.Args {
		if named, isMark := arg.(model.Mark); isMark {
			mark = named
		}
	}
	for q := model.NoQueue + 1; q < model.QueueCount; q++ {
		for _, e := range m.trace.Thread(m.Thread).Queue(at, q, 64).Head {
			if e.Mark == mark {
				s.other, s.in = e, q
			}
		}
	}
	return s
}

// goesBefore reports whether the first mark starts now, and the second has yet to.
func (s stated) goesBefore() bool {
	return s.Kind == model.KindStart && s.args[0] == s.task.Mark && s.in != model.NoQueue &&
		(s.other.Started == model.Never || s.other.Started > s.Index)
}

func (s stated) notDue() bool {
	return s.other.Due.Milliseconds() > s.Time.Milliseconds() && s.args[len(s.args)-1] == model.Duration(s.other.Due)
}

// tickWaits reports whether the other callback is a tick, and no tick runs until the microtasks are done.
func (s stated) tickWaits() bool {
	next, _, found := s.trace.NextStart(s.Index)
	return s.goesBefore() && s.task.Queue == model.Microtasks && s.in == model.Ticks &&
		(!found || s.trace.Task(s.trace.Step(next).Task).Queue != model.Ticks || s.trace.Queue(next-1, model.Microtasks, 0).Len == 0)
}

// reasons gives, for each specific reason, what must be true of a step that gives it.
var reasons = map[string]func(stated) bool{
	"reason.queued-first": func(s stated) bool {
		return s.goesBefore() && s.in == s.task.Queue && s.task.Queued <= s.other.Queued
	},
	"reason.due-first": func(s stated) bool {
		return s.goesBefore() && s.task.Due > 0 && s.task.Due < s.other.Due
	},
	"reason.priority": func(s stated) bool {
		ranks := []string{"idle", "background", "", "user-blocking"}
		rank := func(t model.Task) int {
			return slices.IndexFunc(ranks, func(tag string) bool { return tag == t.Tag || tag == "" && !slices.Contains(ranks, t.Tag) })
		}
		return s.goesBefore() && s.in == model.Tasks && rank(s.task) > rank(s.other.Task)
	},
	"reason.closed-last": func(s stated) bool {
		return s.goesBefore() && s.in == model.Close && s.task.Queue == s.in && s.task.Queued >= s.other.Queued
	},
	"reason.timer-batch": func(s stated) bool {
		return s.goesBefore() && firefox.holds(s.moment) && s.task.IsTimer() && s.callback.IsTimer()
	},
	"reason.ahead": func(s stated) bool { return s.goesBefore() && s.in == s.task.Queue && s.args[2] == s.in },
	"reason.tick-first": func(s stated) bool {
		return s.goesBefore() && s.task.Queue == model.Ticks && s.in == model.Microtasks
	},
	"reason.tick-waits": stated.tickWaits,
	"reason.in-module":  func(s stated) bool { return s.tickWaits() && afterScript.holds(s.moment) },
	"reason.microtask-first": func(s stated) bool {
		return s.goesBefore() && s.task.Queue == model.Microtasks && !s.in.IsMicro()
	},
	"reason.tick-before-macrotask": func(s stated) bool {
		return s.goesBefore() && s.task.Queue == model.Ticks && !s.in.IsMicro()
	},
	"reason.in-frame":   func(s stated) bool { return s.goesBefore() && s.in == model.Tasks && s.Phase == model.PhaseRender },
	"reason.not-ready":  func(s stated) bool { return s.goesBefore() && s.in == model.Waiting },
	"reason.next-frame": func(s stated) bool { return s.goesBefore() && s.in == model.Frames && s.Phase != model.PhaseRender },
	"reason.batch": func(s stated) bool {
		return s.goesBefore() && s.in.IsMicro() && s.trace.Runtime.Batches && s.callback.Queue == s.task.Queue
	},
	"reason.microtask-waits": func(s stated) bool { return s.goesBefore() && s.in.IsMicro() && s.args[2] == s.in },
	"reason.not-due":         func(s stated) bool { return s.goesBefore() && s.notDue() },
	"reason.not-found-due": func(s stated) bool {
		return s.goesBefore() && s.in == model.Waiting && s.other.Due > 0 && s.other.Due < s.Time+time.Millisecond
	},
	"reason.other-phase": func(s stated) bool {
		phase := s.args[2].(model.Phase)
		return s.goesBefore() && phase != s.Phase && (s.other.Started == model.Never || s.trace.Step(s.other.Started).Phase == phase)
	},
	"reason.due": func(s stated) bool {
		return s.Kind == model.KindWait && s.in == model.Waiting && s.other.Due <= s.Time && s.Time-s.other.Due < time.Millisecond
	},
	"reason.empty": func(s stated) bool {
		return s.Kind == model.KindPhase && s.trace.Queue(s.Index, s.trace.Runtime.QueueOf(s.Phase), 0).Len == 0
	},
	"reason.frame-due": func(s stated) bool {
		return s.Kind == model.KindWait && s.trace.Step(s.Index+1).Kind == model.KindPhase && s.trace.Step(s.Index+1).Phase == model.PhaseRender
	},
	"reason.click-due":         func(s stated) bool { return s.trace.Step(s.Index+1).Rule.ID() == "browser.person-clicks" },
	"reason.no-frame-callback": func(s stated) bool { return s.Phase == model.PhaseRender && empty(model.Frames).holds(s.moment) },
	"reason.left-both": func(s stated) bool {
		return s.other.Unref && !empty(model.Paused).holds(s.moment) && nothingKept.holds(s.moment)
	},
	"reason.no-timer-due": func(s stated) bool { return s.Phase == model.PhaseTimers && s.notDue() },
	"reason.left-paused": func(s stated) bool {
		return s.in == model.Paused && s.other.Started == model.Never && nothingKept.holds(s.moment)
	},
	"reason.left-unref": func(s stated) bool { return s.in == model.Waiting && s.other.Unref && nothingKept.holds(s.moment) },
}
