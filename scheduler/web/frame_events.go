package web

import (
	"slices"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
)

var (
	ruleFrameEvent    = model.NewRule("page.frame-event")
	ruleFrameEventDue = model.NewRule("page.frame-event-due")
)

// sameTime is how far apart the events of animations that began together may be due, as it took time to start each.
const sameTime = 2 * time.Millisecond

// frameEvents are the events that a frame fires before its callbacks, such as those of transitions.
type frameEvents struct {
	frames       *frames
	waiting, due []*task
	queued       int64
}

// queue is host.queueForFrame(name, delay, fire, target), which gives a function that cancels the event.
func (e *frameEvents) queue(c engine.Call) engine.Value {
	l, tasks := e.frames.loop, e.frames.tasks
	t := tasks.libraryTask(c.Arg(0).String(), c.Arg(2), ruleFrameEvent)
	l.NameByListener(t.Task, c.Arg(3), t.Name)
	t.At.Line = max(t.At.Line, 1)
	alarm := unseenTask(func() { e.wake(t) })
	if delay := milliseconds(c.Arg(1)); delay > 0 {
		t.due = l.Clock.Now().Add(delay)
		e.waiting = append(e.waiting, t)
		l.Wait(t.Task, t.due.At, true)
		tasks.expect(alarm, t.due)
	} else {
		e.add(t)
	}
	return l.VM.Function("cancel", engine.Action(func(engine.Call) {
		tasks.unlist(alarm)
		e.forget(t)
		l.Drop(t.Task)
	}))
}

// wake moves an event to the frame, with all that were meant for the same time.
func (e *frameEvents) wake(t *task) {
	if !slices.Contains(e.waiting, t) {
		return
	}
	e.frames.loop.Steps.Event(ruleFrameEventDue, model.NewFact("page.frame-event-due"))
	for _, other := range slices.Clone(e.waiting) {
		if other.due.At < t.due.At+sameTime {
			e.forget(other)
			e.add(other)
		}
	}
}

func (e *frameEvents) add(t *task) {
	e.queued++
	t.serial = e.queued
	e.due = append(e.due, t)
	e.frames.loop.PutRanked(t.Task, model.Frames, -1)
	e.frames.request(true)
}

func (e *frameEvents) forget(t *task) {
	same := func(other *task) bool { return other == t }
	e.waiting, e.due = slices.DeleteFunc(e.waiting, same), slices.DeleteFunc(e.due, same)
}

// fire runs those that were due when the frame began.
func (e *frameEvents) fire() {
	for last := e.queued; len(e.due) > 0 && e.due[0].serial <= last; {
		t := e.due[0]
		e.due = e.due[1:]
		e.frames.loop.VM.Scope(func() { e.frames.runner.run(t.Task, t.rule) })
	}
}
