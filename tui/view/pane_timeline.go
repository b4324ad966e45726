package view

import (
	"slices"
	"strconv"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/canvas"
)

// timeline has a column for each callback that runs, microtasks too, and a lane for each queue that
// they come from. A run that is too long for it shows the part around the step.
type timeline struct {
	side
	area, track    canvas.Area
	lanes          []lane
	starts         []int // the first step of each column
	width          int   // of a column
	earlier, later bool  // there are more that way
}

const timelineAxes = 3 // the rows for the console, turns and time

// lanesOf lists the queues that a run uses, after a lane for what comes from none, such as the script.
// Each of the first few Workers has one lane, and the last of those takes the rest too.
func lanesOf(t *model.Trace) []lane {
	const mostWorkers = 4
	threads, lanes := t.Threads(), []lane{{}}
	for _, q := range t.Runtime.Queues {
		if q.IsRunnable() && threads[model.MainThread].Used(q) {
			lanes = append(lanes, lane{queue: q})
		}
	}
	for _, worker := range threads[1:min(len(threads), 1+mostWorkers)] {
		lanes = append(lanes, lane{thread: worker.ID})
	}
	return lanes
}

type lane struct {
	thread model.ThreadID
	queue  model.Queue
}

func (t timeline) laneOf(task model.Task) int {
	if task.Thread == model.MainThread {
		return max(slices.Index(t.lanes, lane{queue: task.Queue}), 0)
	}
	return slices.Index(t.lanes, lane{thread: min(task.Thread, t.lanes[len(t.lanes)-1].thread)})
}

func (c columns) timelineGroup(side int) *group {
	g := lone(PaneID{Kind: Timeline, Side: side}, 0)
	g.panes[0].least = len(lanesOf(c.trace(side))) + timelineAxes
	return g
}

func (s side) timeline(area canvas.Area) timeline {
	const widest = 22
	t := timeline{side: s, area: area, track: area.Sub(labelWidth+1, 0, area.W-labelWidth-2, area.H), lanes: lanesOf(s.trace)}
	t.width = len("#" + strconv.Itoa(max(s.trace.MarkCount(), 10)) + " ")
	room := max(t.track.W/t.width, 1)
	here, _ := s.trace.SeekKind(s.step.Index+1, model.Backward, model.KindStart)
	t.starts, t.earlier, t.later = []int{min(here, s.step.Index)}, true, true
	for len(t.starts) < room && (t.earlier || t.later) {
		if step, found := s.trace.SeekKind(t.starts[len(t.starts)-1], model.Forward, model.KindStart); found {
			t.starts = append(t.starts, step)
		} else {
			t.later = false
		}
		if step, found := s.trace.SeekKind(t.starts[0], model.Backward, model.KindStart); !found {
			t.earlier = false
		} else if len(t.starts) < room {
			t.starts = slices.Insert(t.starts, 0, step)
		}
	}
	_, t.earlier = s.trace.SeekKind(t.starts[0], model.Backward, model.KindStart)
	_, t.later = s.trace.SeekKind(t.starts[len(t.starts)-1], model.Forward, model.KindStart)
	t.width = min(t.track.W/len(t.starts), widest)
	return t
}

func (t timeline) column(n int) canvas.Area {
	return t.track.Sub(n*t.width, 0, t.width-1, len(t.lanes)+timelineAxes)
}

func (t timeline) draw() {
	y := len(t.lanes)
	for n, lane := range t.lanes {
		name := words.PhaseTitle(model.PhaseScript)
		if lane.queue != model.NoQueue {
			name = words.QueueTitle(lane.queue)
		} else if lane.thread != model.MainThread {
			name = words.Of(lane.thread.Name())
			if n == y-1 && int(lane.thread)+1 < len(t.trace.Threads()) {
				name += "+"
			}
		}
		t.area.Sub(1, n, labelWidth-1, 1).Text(0, 0, name, PlainText)
		t.track.Sub(0, n, len(t.starts)*t.width-1, 1).Fill('┄', Faint.Plain())
	}
	for n, id := range [timelineAxes]string{"screen.console", "screen.axis.turn", "screen.axis.time"} {
		t.area.Text(1, y+n, words.Say(id), Dim.Plain())
	}
	if t.earlier {
		t.area.Sub(labelWidth, 0, 1, y).Fill('‹', Dim.Plain())
	}
	if t.later {
		t.area.Sub(t.area.W-1, 0, 1, y).Fill('›', Dim.Plain())
	}
	for n := range t.starts {
		t.drawColumn(n)
	}
	t.drawAxis(y+1, func(s model.Step) string { return words.Of(words.N(s.Turn)) })
	t.drawAxis(y+2, func(s model.Step) string { return words.Of(model.Duration(s.Time)) })
}

func (t timeline) drawColumn(n int) {
	const roomForWords = 9
	start, column := t.starts[n], t.column(n)
	end, more := t.trace.SeekKind(start, model.Forward, model.KindStart)
	if !more {
		end = t.trace.Len()
	}
	task := t.trace.Task(t.trace.Step(start).Task)
	it := item{mark: t.mark(task.Mark), text: words.Gist(t.trace, task.Label)}
	cell := column.Row(t.laneOf(task))
	t.track.Sub(n*t.width-1, cell.Y-column.Y, t.width+1, 1).Clear()
	switch {
	case column.W >= roomForWords && task.Mark != model.MainScript:
		it.name(inBrief).Draw(cell, 0)
	case task.Mark == model.MainScript:
		cell.Fill('━', PlainText)
	default:
		it.name(markOnly).Draw(cell, 0)
	}
	if first := t.trace.LineCount(start - 1); first < t.trace.LineCount(end-1) {
		printed := "▴"
		if column.W >= roomForWords/2 {
			printed = words.Line(t.trace.Line(first, end-1))
		}
		column.Text(0, len(t.lanes), printed, PlainText)
	}
	if start <= t.step.Index && t.step.Index < end {
		column.Sub(0, 0, column.W, len(t.lanes)+1).Tint(SelectedTint, 0)
	} else if start > t.step.Index {
		column.Sub(0, len(t.lanes), column.W, 1).Fade(Faint)
	}
}

// drawAxis labels the columns where a value changes, as densely as the labels fit.
func (t timeline) drawAxis(y int, label func(model.Step) string) {
	free, previous := 0, ""
	for n, start := range t.starts {
		if x, text := n*t.width, label(t.trace.Step(start)); x >= free && text != previous && x+t.track.Width(text) <= t.track.W {
			free, previous = t.track.Text(x, y, text, Dim.Plain())+1, text
		}
	}
}
