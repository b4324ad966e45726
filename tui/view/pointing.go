package view

import (
	"github.com/evtui/evtui/model"
)

// Target is what lies under the mouse: a pane, perhaps an item or line of it, or a step of a side.
type Target struct {
	Pane     *Pane
	Choice   Choice
	InGutter bool
	Side     int
	Step     int // or model.Never
}

// At tells what is in a cell.
func (l *Layout) At(x, y int) (target Target, found bool) {
	target.Step = model.Never
	for side, track := range l.tracks {
		if track.Contains(x, y) {
			return Target{Side: side, Step: (x - track.X) * l.stage.Sides[side].Last() / max(track.W-1, 1)}, true
		}
	}
	for _, p := range l.Panes {
		if !p.Area.Contains(x, y) {
			continue
		}
		target.Pane, target.Side = p, p.ID.Side
		choice, _ := l.Chosen(p.ID)
		source := l.sourceOf(p.ID)
		for _, row := range source.rows {
			if p.ID.Kind == Source && row.Area.Y == y {
				target.Choice, target.InGutter = Choice{true, row.Line, choice.Top, source.id}, x < row.number.X+row.number.W
			}
		}
		for _, s := range l.slots(p) {
			if s.area.Contains(x, y) {
				target.Choice = Choice{Made: true, Index: s.index, Top: choice.Top}
			}
		}
		if p.ID.Kind == Timeline {
			t := l.columns.side(p.ID.Side).timeline(p.Body)
			if n := (x - t.track.X) / max(t.width, 1); x >= t.track.X && n < len(t.starts) {
				target.Step = t.starts[n]
			}
		}
		return target, true
	}
	return target, false
}

func (l *Layout) slots(p *Pane) []slot {
	items := l.list(p.ID)
	return items.place(p, l.choiceIn(items)).slots
}

// Chosen gives where a pane's cursor is, or would start, and how many items or lines it can visit.
func (l *Layout) Chosen(id PaneID) (choice Choice, count int) {
	pane := l.Pane(id)
	switch {
	case pane == nil:
		return choice, 0
	case id.Kind == Source:
		source := l.sourceOf(id)
		spot := l.spotIn(id)
		choice = Choice{Made: spot.Line > 0, Index: int(spot.Line) - 1, File: source.id}
		if len(source.rows) > 0 {
			choice.Top = source.rows[0].Line
		}
		if !choice.Made {
			choice.Index = choice.Top
		}
		return choice, len(source.file.Lines)
	}
	items := l.list(id)
	choice = l.choiceIn(items)
	choice.Top = items.place(pane, choice).before
	return choice, items.count
}

// ChosenTask is the entry that is chosen in a queue, or NoTask.
func (l *Layout) ChosenTask() model.TaskID {
	items := l.list(l.state.Focus)
	if choice := l.choiceIn(items); choice.Made && items.id.Kind == Queue {
		return items.items(choice.Index, choice.Index+1)[0].task
	}
	return model.NoTask
}
