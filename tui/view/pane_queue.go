package view

import (
	"strings"
	"time"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

// entries gives the first of a pane's entries. What is paused stands under Waiting, after the rest.
func (s side) entries(q model.Queue, limit int) (entries []model.Entry, count, unpaused int) {
	if q == model.NoQueue {
		return nil, 0, 0
	}
	thread := s.trace.Thread(s.step.Thread)
	state := thread.Queue(s.at, q, limit)
	if q != model.Waiting {
		return state.Head, state.Len, state.Len
	}
	paused := thread.Queue(s.at, model.Paused, limit-len(state.Head))
	return append(state.Head, paused.Head...), state.Len + paused.Len, state.Len
}

func (s side) queue(q model.Queue) list {
	_, count, unpaused := s.entries(q, 0)
	l := list{count: count, items: func(from, to int) (items []item) {
		entries, _, _ := s.entries(q, to)
		for n, entry := range entries[from:] {
			items = append(items, s.entry(entry, q, from+n >= unpaused))
		}
		return items
	}}
	switch q {
	case model.NoQueue:
	case model.Microtasks:
		l.title, l.short = words.Say("screen.promise-queue"), words.Say("screen.promises")
	default:
		l.title = words.QueueTitle(q)
	}
	return l
}

func (s side) entry(entry model.Entry, q model.Queue, paused bool) item {
	it := item{task: entry.ID, mark: s.mark(entry.Mark), text: words.Gist(s.trace, entry.Label), arrived: entry.New}
	if entry.New {
		it.flag = arrivalFlag
	}
	origin, line := words.Origin(entry.Label), s.where(entry.At)
	if origin == it.text {
		origin = ""
	}
	if entry.Tag != "" && entry.Tag != model.TagModule && (!q.IsIO() || entry.Tag == model.TagInferred) {
		origin = strings.TrimSpace(words.Of(model.Term(entry.Tag)) + " " + origin)
	}
	var wait Line
	switch sender := s.trace.Step(entry.Created).Thread; {
	case sender != entry.Thread && entry.Name != model.NameWorkerScript:
		origin, line = words.Say("thread.screen.from", sender.Name()), ""
	case paused:
		wait = Paragraph{Sentence: words.WaitsFor(s.trace, entry, s.numbering), Style: Dim.Plain()}.line()
	case q == model.Waiting:
		wait = s.deadline(entry)
	}
	for _, source := range []string{strings.TrimSpace(origin + " " + line), line, ""} {
		aside := Line{{source, Dim.Plain()}}
		if source != "" && wait != nil {
			aside = append(aside, Piece{" · ", Dim.Plain()})
		}
		it.asides = append(it.asides, append(aside, wait...))
	}
	it.vital = wait != nil
	return it
}

// deadline says when an entry of Waiting is due, and if it lets the process end.
func (s side) deadline(entry model.Entry) Line {
	var said []string
	switch wait := entry.Due.Truncate(time.Millisecond) - s.trace.Step(s.at).Time.Truncate(time.Millisecond); {
	case entry.Due == 0:
	case wait > 0:
		said = append(said, words.Say("screen.due-in", model.Duration(wait)))
	case wait == 0:
		said = append(said, words.Say("screen.due"))
	default:
		said = append(said, words.Say("screen.overdue", model.Duration(-wait)))
	}
	if entry.Unref {
		said = append(said, "unref")
	}
	if said == nil {
		return nil
	}
	return Line{{strings.Join(said, " · "), Dim.Plain()}}
}
