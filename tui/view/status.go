package view

import (
	"strings"

	"github.com/evtui/evtui/internal/analysis/orders"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/canvas"
)

const (
	differenceMark = '◆'
	noteMark       = '!'
	narrowTitle    = 40 // columns
)

// placeTracks puts each side's progress bar in a row of its own, or failing that in the run's title.
func (l *Layout) placeTracks(row canvas.Area) {
	if l.columns.showsThreads() {
		l.tracks = []canvas.Area{row.Inset(1, 0)}
		return
	}
	for _, g := range l.groups {
		if g.role != runTitle {
			continue
		}
		s, title := l.columns.side(g.side), g.area.Inset(1, 0)
		track := row.Sub(title.X, 0, title.W, 1)
		if !l.stage.Split() {
			track = row.Inset(1, 0)
		}
		if row.H == 0 {
			left := title.Width(s.name(title.W).String()) + 1
			if title.W > 60 {
				left += len(" · 1,000 ms") + title.Width(s.ordersBadge())
			}
			track = title.Sub(left, 0, title.W-left-title.Width(s.counter(l.stage.Sides[g.side].Last(), title.W))-1, 1)
		}
		l.tracks = append(l.tracks, track)
	}
}

// name leaves out the runtime where both sides have it and room is short.
func (s side) name(width int) (name Line) {
	if style := sideColors[s.index].Bold(); s.stage.Split() {
		if s.index == s.stage.Side {
			style.Attr |= canvas.Reverse
		}
		name = Line{{" " + letter(s.index) + " ", style}, {Text: " "}}
	}
	title, order := s.trace.Runtime.Title, ""
	if s.namedByOrder() {
		order = s.ordersBadge()
	}
	if order != "" && width < narrowTitle {
		title, order = strings.TrimPrefix(order, " · "), ""
	}
	name = append(name, Piece{title, sideColors[s.index].Bold()})
	if s.step.Thread != model.MainThread {
		name = append(name, Piece{" · " + words.Of(s.step.Thread.Name()), BoldText})
	}
	return append(name, Piece{order, Warning.Plain()})
}

// namedByOrder reports whether only its order tells the side from the other.
func (s side) namedByOrder() bool {
	return s.stage.Split() && s.stage.Sides[1-s.index].Input.Runtime == s.trace.Runtime.Name
}

func (s side) counter(step, width int) string {
	id := "screen.step"
	if width < narrowTitle {
		id = "screen.step-short"
	}
	counter := words.Say(id, words.N(step+1), words.N(s.trace.Len()))
	if !s.stage.Sides[s.index].Over() {
		counter += "+"
	}
	return counter
}

// drawTitle names a run's runtime, and says where the run is.
func (s side) drawTitle(row, track canvas.Area) {
	x := s.name(row.W).Draw(row, 0)
	room := row.Right(0, s.counter(s.step.Index, row.W), Dim.Plain()) - 1
	if track.Y == row.Y && track.W > 0 && track.X < row.X+room {
		room = track.X - row.X
	}
	facts := []Piece{{" · " + words.Of(model.Duration(s.step.Time)), Dim.Plain()}}
	if !s.namedByOrder() {
		facts = append(facts, Piece{s.ordersBadge(), Warning.Plain()})
	}
	for _, fact := range facts {
		if x+row.Width(fact.Text) <= room {
			x = row.Text(x, 0, fact.Text, fact.Style)
		}
	}
}

// ordersBadge says how many orders a side has, if more than one, and which of them is on show.
func (s side) ordersBadge() string {
	result, known := s.stage.Orders(s.index)
	choices := s.stage.Sides[s.index].Input.Choices
	switch n := result.Index(choices); {
	case len(choices) == 0 && s.namedByOrder() && len(s.stage.Sides[1-s.index].Input.Choices) > 0:
		return " · " + words.Say("screen.usual-order")
	case known && n >= 0 && len(result.Orders) > 1:
		return " · " + words.Say("screen.order", words.N(n+1), words.N(len(result.Orders)))
	case len(choices) > 0:
		return " · " + words.Say("screen.order-id", words.S(orders.ID(choices)))
	}
	return ""
}

// drawTrack shows how far through its run a side is, with the steps worth a visit marked.
func (l *Layout) drawTrack(row canvas.Area, side int) {
	const shortest = 4
	if row.W < shortest || row.H == 0 {
		return
	}
	r, at := l.stage.Sides[side], l.stage.At[side]
	column := func(step int) int { return step * (row.W - 1) / max(r.Last(), 1) }
	row.Fill('─', Faint.Plain())
	row.Sub(0, 0, column(at), 1).Fill('━', sideColors[side].Plain())
	row.Set(column(at), 0, '●', sideColors[side].Plain())
	mark := func(step int, symbol rune) {
		if column(step) != column(at) || step == at {
			row.Set(column(step), 0, symbol, Warning.Bold())
		}
	}
	for _, note := range r.Notes() {
		mark(note.Step, noteMark)
	}
	if difference, _ := l.stage.Difference(); difference != nil {
		mark(difference.Parts[side], differenceMark)
	}
}
