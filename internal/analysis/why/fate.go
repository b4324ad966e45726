package why

import (
	"slices"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

// looked is how many entries of a queue, or moves of a step, are searched.
const looked = 1 << 16

func latestTask(t *model.Trace, test func(model.Task) bool) (model.Task, bool) {
	for id := t.TaskCount(); id > 0; id-- {
		if task := t.Task(model.TaskID(id)); test(task) && task.Created < t.Len() {
			return task, true
		}
	}
	return model.Task{}, false
}

// fate says why the callback of a task was never called, in a run that has ended.
func fate(t *model.Trace, task model.Task) (links []Link) {
	last := t.Len() - 1
	for range mostDetours { // down a chain of promises, to the one that holds up the rest
		earlier, found := latestTask(t, func(other model.Task) bool { return task.After != 0 && other.Mark == task.After })
		if !found || earlier.Started != model.Never || task.Queued != model.Never {
			break
		}
		if _, in := entryOf(t, earlier, last); in != model.Paused {
			break
		}
		links, task = append(links, link(task.Created, model.NewFact("why.waits-for", task.Mark, words.Name(earlier)))), earlier
	}
	entry, in := entryOf(t, task, last)
	end, _ := t.End()
	final := t.Step(max(0, t.Thread(task.Thread).Latest(last)))
	switch byItself := end.RanDry(); {
	case task.Skipped && recorded(t, task.Started):
		return append(links, skipping(task, task.Started))
	case in == model.NoQueue:
		return append(links, removal(t, task))
	case final.Rule == model.FindRule("thread.ends"):
		ended := model.NewFact("thread.why.ended", task.Thread.Name(), model.Duration(final.Time))
		return append(links, link(final.Index, ended, model.NewFact("step.event", final.Detail)))
	case in == model.Paused && (entry.Stranded || byItself):
		links = append(links, link(task.Created, model.NewFact("why.never-settles", task.Mark, words.Awaited(t, task))))
		return append(links, leftBehind(t)...)
	case isExitListener(t, t.Step(task.Created).Task):
		return append(links, link(task.Created, model.NewFact("why.scheduled-on-exit", task.Mark)))
	case entry.Unref && byItself:
		links = append(links, unreferenced(task))
	case in == model.Waiting && task.Due > t.Step(last).Time:
		links = append(links, link(last, model.NewFact("why.left-not-due", task.Mark, model.Duration(task.Due))))
	default:
		links = append(links, link(last, model.NewFact("why.left-in", task.Mark, in)))
	}
	return append(links, ending(t)...)
}

func isExitListener(t *model.Trace, id model.TaskID) bool { return t.Task(id).Name == "exit listener" }

func entryOf(t *model.Trace, task model.Task, step int) (model.Entry, model.Queue) {
	for q := model.NoQueue + 1; q < model.QueueCount; q++ {
		head := t.Thread(task.Thread).Queue(step, q, looked).Head
		if n := slices.IndexFunc(head, func(e model.Entry) bool { return e.ID == task.ID }); n >= 0 {
			return head[n], q
		}
	}
	return model.Entry{}, model.NoQueue
}

func skipping(task model.Task, step int) Link {
	if task.Name == "catch" {
		return link(step, model.NewFact("why.skipped-catch", task.Mark))
	}
	return link(step, model.NewFact("why.skipped-then", task.Mark))
}

// removal finds the step at which a task left its queue without running.
func removal(t *model.Trace, task model.Task) Link {
	for i := max(task.Created, task.Queued); i < t.Len(); i++ {
		moves, _ := t.Moves(i, looked)
		switch {
		case !slices.ContainsFunc(moves, func(m model.Move) bool { return m.Task.ID == task.ID && m.To == model.NoQueue }):
		case task.IsPromiseMethod():
			return skipping(task, i)
		default:
			return link(i, model.NewFact("why.cancelled", task.Mark, place(t, i)))
		}
	}
	return link(task.Created, model.NewFact("why.never", task.Mark))
}

func unreferenced(task model.Task) Link {
	if task.Due > 0 {
		return link(task.Created, model.NewFact("why.unreferenced-timer", task.Mark, model.Duration(task.Due)))
	}
	return link(task.Created, model.NewFact("why.unreferenced", task.Mark))
}

// ending says what ended the run.
func ending(t *model.Trace) []Link {
	last := t.Step(t.Len() - 1)
	switch end, _ := t.End(); {
	case end.RanDry():
		return []Link{link(last.Index, model.NewFact("why.end.idle", model.Duration(last.Time)))}
	case end.Reason == model.Finished:
		return []Link{link(last.Index, model.NewFact("why.end.exit", t.Place(last.At), model.Duration(last.Time)))}
	case end.Reason == model.Crashed && last.At.Line != 0:
		return []Link{link(last.Index, model.NewFact("why.end.crash-at", t.Place(last.At), model.Duration(last.Time)))}
	case end.Reason == model.Crashed:
		return []Link{link(last.Index, model.NewFact("why.end.crash", model.Duration(last.Time)))}
	}
	return []Link{link(last.Index, model.NewFact("why.end.stopped", model.Duration(last.Time)), last.Detail)}
}

// leftBehind lists what might yet have called a function, settled a promise or emitted an event, had the run gone on.
func leftBehind(t *model.Trace) (links []Link) {
	const most = 3
	last := t.Step(t.Len() - 1)
	if end, _ := t.End(); !end.RanDry() {
		return ending(t)
	}
	for _, entry := range t.Queue(last.Index, model.Waiting, most).Head {
		if entry.Unref && entry.Due > 0 {
			fact := model.NewFact("why.maybe-unreferenced", words.Name(entry.Task), model.Duration(entry.Due))
			links = append(links, link(entry.Created, fact))
		}
	}
	if links == nil {
		return nil
	}
	return append(links, ending(t)...)
}
