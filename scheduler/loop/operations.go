package loop

import (
	"slices"
	"time"

	"github.com/evtui/evtui/model"
)

// mostFollowed bounds each list of a journal. A run that fills one counts as truncated.
const mostFollowed = 50_000

// Operations numbers the I/O that a run starts, delays what the input asks for, and keeps the run's journal.
type Operations struct {
	Journal model.Journal
	// Test is the latest that began, and Armed lists the time limits that are running.
	Test  int
	Armed []int

	delays     []model.Choice // those still to come
	count      int
	waiting    map[*Task]int // the operation that each task will hear of
	thread     *Thread       // that ran the latest callback
	statements int64         // of that thread, as it began
}

// start takes the delays from an input's choices, and gives the rest.
func (o *Operations) start(choices []model.Choice) []model.Choice {
	o.Test = model.None
	first := slices.IndexFunc(choices, func(c model.Choice) bool { return c.Delay != model.NoDelay })
	if first < 0 {
		return choices
	}
	o.delays = choices[first:]
	return choices[:first]
}

// Follow makes the journal note callbacks, operations and files.
func (o *Operations) Follow() {
	o.Journal.Followed, o.waiting = true, map[*Task]int{}
	o.Journal.Callbacks = []model.Callback{{Label: model.Label{Name: "script"}, Test: model.None, Operation: model.None}}
}

// Delays is how much longer than usual each part of an operation takes.
type Delays struct {
	Slow, Midway, Late time.Duration
	Entry              int // the operation's in the journal, or None
}

// Total is how much later the loop can hear of the operation.
func (d Delays) Total() time.Duration { return d.Slow + d.Midway + d.Late }

// Begin numbers an operation whose end a task waits for.
func (o *Operations) Begin(t *Thread, task *Task, kind model.OperationKind, due Moment) Delays {
	d := Delays{Entry: model.None}
	for ; len(o.delays) > 0 && o.delays[0].Point == o.count; o.delays = o.delays[1:] {
		what, by, id := t.labelOf(task).Placed(), o.delays[0].Length(), "slip.longer"
		switch o.delays[0].Delay {
		case model.LateNews:
			d.Late, id, what = by, "slip.later", model.NewFact("cause.result-of", what)
		case model.Midway:
			d.Midway, id = by, "test.held-midway"
		default:
			d.Slow = by
		}
		t.Chooser.chosen(model.NewFact(id, what, model.Duration(by)))
	}
	if j := &o.Journal; j.Followed && o.hasRoom(t, o.count) {
		o.waiting[task], d.Entry = o.count, o.count
		j.Operations = append(j.Operations, model.Operation{
			Label: t.labelOf(task), Kind: kind, Test: o.Test, Parent: len(j.Callbacks) - 1, Callback: model.None,
			Start: t.Clock.Now().At, Due: due.At, Done: due.At + d.Total(), Deadline: o.deadline(),
		})
	}
	o.count++
	return d
}

// NoteAccess adds a use of a file to the journal.
func (o *Operations) NoteAccess(t *Thread, a model.Access) {
	if j := &o.Journal; o.hasRoom(t, len(j.Accesses)) {
		a.Callback = len(j.Callbacks) - 1
		j.Accesses = append(j.Accesses, a)
	}
}

func (o *Operations) hasRoom(t *Thread, length int) bool {
	t.Chooser.truncated = t.Chooser.truncated || length >= mostFollowed
	return length < mostFollowed
}

func (o *Operations) deadline() (nearest time.Duration) {
	for _, limit := range o.Armed {
		if until := o.Journal.Limits[limit].Until; nearest == 0 || until < nearest {
			nearest = until
		}
	}
	return nearest
}

func (o *Operations) noteCallback(t *Thread, task *Task) {
	j := &o.Journal
	if !o.hasRoom(t, len(j.Callbacks)) {
		return
	}
	j.Callbacks[len(j.Callbacks)-1].Silent = o.thread != nil && o.thread.statements == o.statements
	o.thread, o.statements = t, t.statements
	operation, awaited := o.waiting[task]
	if delete(o.waiting, task); awaited {
		j.Operations[operation].Callback = len(j.Callbacks)
	} else {
		operation = model.None
	}
	j.Callbacks = append(j.Callbacks, model.Callback{
		Label: t.labelOf(task), Test: o.Test, Began: t.Clock.Now().At, Operation: operation,
		Alone: t.Limiter.heldTasks <= len(o.Armed),
	})
}

// labelOf is a task's label with the name of its file.
func (t *Thread) labelOf(task *Task) model.Label {
	label := task.Label
	label.FileName = t.Source.Where(label.At).File
	return label
}
