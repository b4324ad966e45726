package view

import (
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/canvas"
	"github.com/evtui/evtui/tui/stage"
)

// columns says what the loop's panes show. Each column is a side of a split or, for one run with Workers, a thread: the main
// one, and the Worker that the step concerns.
type columns struct {
	stage   *stage.Stage
	threads pair
	tight   bool // the nextTick queue has no row unless something uses it
}

// pair is the two threads of a run that are on show. The zero pair is for a stage that has no Workers, or is split.
type pair struct {
	workers int
	worker  model.ThreadID
	file    model.FileID // of the first Worker's script
}

func pairThreads(s *stage.Stage) (p pair) {
	if !s.Ready() || s.Split() {
		return p
	}
	t, at := s.Sides[0].Trace, s.At[0]
	workers := t.Threads()[1:]
	if len(workers) == 0 {
		return p
	}
	p, latest := pair{len(workers), 1, scriptFile(t, workers[0])}, model.Never
	for _, worker := range workers {
		if step := worker.Latest(at); step > latest {
			p.worker, latest = worker.ID, step
		}
	}
	if moves, _ := t.Moves(at, 1); latest < at && len(moves) > 0 && moves[0].Task.Thread != model.MainThread {
		p.worker = moves[0].Task.Thread
	}
	return p
}

func scriptFile(t *model.Trace, worker model.Thread) model.FileID {
	const looked = 4
	for n, i := 0, worker.Next(0); n < looked && i != model.Never; n, i = n+1, worker.Next(i) {
		if step := t.Step(i); step.Kind == model.KindStatement {
			return step.At.File
		}
	}
	return 0
}

func (c columns) showsThreads() bool { return c.threads.workers > 0 }

func (c columns) count() int {
	if c.showsThreads() {
		return 2
	}
	return len(c.stage.Sides)
}

// at is a side, or a thread as the step finds it.
func (c columns) at(n int) side {
	if !c.showsThreads() {
		return c.side(n)
	}
	s, id := c.side(0), [...]model.ThreadID{model.MainThread, c.threads.worker}[n]
	if own := s.trace.Thread(id).Latest(s.at); own == model.Never {
		s.step = model.Step{Index: model.Never, Thread: id}
	} else if own != s.at {
		s.step = s.trace.Step(own)
	}
	return s
}

// active is the one that takes the step, or the side in focus.
func (c columns) active() int {
	if c.showsThreads() {
		return min(int(c.stage.Step(0).Thread), 1)
	}
	return c.stage.Side
}

// byFocus lists the active column first.
func (c columns) byFocus() []int {
	return []int{c.active(), 1 - c.active()}[:c.count()]
}

func (c columns) paneID(kind Kind, column int, q model.Queue) PaneID {
	if c.showsThreads() {
		return PaneID{Kind: kind, Queue: q, Worker: column == 1}
	}
	return PaneID{Kind: kind, Side: column, Queue: q}
}

func (id PaneID) column() int {
	if id.Worker {
		return 1
	}
	return id.Side
}

// most gives the highest of a measure among the threads of a column's run, so that its panes do not jump.
func (c columns) most(column int, measure func(model.Thread) int) (most int) {
	for _, thread := range c.trace(c.paneID(Queue, column, model.NoQueue).Side).Threads() {
		most = max(most, measure(thread))
	}
	return most
}

// takesStep reports whether the step on show is this thread's own.
func (s side) takesStep() bool { return s.step.Index == s.at }

// doing gives the end of the id of what a thread is doing.
func (s side) doing() string {
	switch rule := s.step.Rule.ID(); {
	case s.step.Index == model.Never && s.trace.Thread(s.step.Thread).Created > s.at:
		return "unborn"
	case s.step.Rule == model.FindRule("thread.ends") || s.trace.Step(s.at).Kind == model.KindEnd:
		return "ended"
	case s.step.Index == model.Never || rule == "thread.online":
		return "starting"
	case rule == "thread.sleeps":
		return "asleep"
	case rule == "thread.blocks":
		return "blocked"
	case s.takesStep() || s.step.Task == model.NoTask:
		return "running"
	}
	return "busy"
}

// drawThreadTitle names a column's thread and what it is doing. The one that takes the step is lit.
func (l *Layout) drawThreadTitle(row canvas.Area, column int) {
	s, style, pointer := l.columns.at(column), sideColors[column].Bold(), " "
	if s.takesStep() {
		style.Attr, pointer = style.Attr|canvas.Reverse, "▸"
	}
	title := Line{{pointer + words.Of(words.ThreadTitle(s.step.Thread)) + " ", style}}
	if count := l.columns.threads.workers; column == 1 && count > 1 {
		title = append(title, Piece{" " + words.Count("thread.screen.of", count), Dim.Plain()})
	}
	doing := Piece{" " + words.Say("thread.screen."+s.doing()), PlainText}
	if s.doing() == "blocked" {
		doing.Style = Warning.Bold()
	}
	if append(title, doing).Draw(row, 0); s.takesStep() {
		row.Right(0, words.Of(model.Duration(s.step.Time)), Dim.Plain())
	}
}

// fadeIdleThread fades the loop of a Worker that is not there yet, or no longer.
func (l *Layout) fadeIdleThread() {
	if !l.columns.showsThreads() || l.stage.AtEnd() {
		return
	}
	if s := l.columns.at(1); s.doing() == "unborn" || s.doing() == "ended" && !s.takesStep() {
		for _, g := range l.groups {
			if g.side == 1 {
				g.area.Fade(Faint)
			}
		}
	}
}

// runSummary says what the run's title would, whose row the threads' titles have.
func (l *Layout) runSummary() string {
	s := l.columns.side(0)
	return s.trace.Runtime.Title + s.ordersBadge() + " · " + s.counter(s.at, l.Header.W)
}
