package view

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/scheduler/source"
	"github.com/evtui/evtui/tui/canvas"
)

// shortProgram is the most lines that are measured, to wrap them and to size the gutter.
const shortProgram = 80

// sourceView is the visible part of one file.
type sourceView struct {
	layout *Layout
	pane   PaneID
	file   *SourceFile
	id     model.FileID
	name   string
	body   canvas.Area
	gutter gutter
	rows   []CodeRow
	spots  [2]model.Span
}

// workerSourceID is the pane for a Worker's own file, in a wide window.
var workerSourceID = PaneID{Kind: Source, Worker: true}

func (l *Layout) sourceOf(id PaneID) *sourceView {
	if id == workerSourceID {
		return &l.workerSource
	}
	return &l.source
}

// columnsIn lists the columns that a source pane follows, the active one first.
func (l *Layout) columnsIn(id PaneID) []int {
	if l.Pane(workerSourceID) != nil {
		return []int{id.column()}
	}
	return l.columns.byFocus()
}

// gutter is the columns before the line numbers: marks, a breakpoint, and a pointer for each side.
type gutter struct{ marks, markWidth, sides int }

func (g gutter) width() int { return g.marks*g.markWidth + 2 + g.sides }

// runSpot is the code that one column is at: its statement, or the frame that the person has chosen.
func (l *Layout) runSpot(column int) model.Span {
	if !l.stage.Ready() {
		return model.Span{}
	}
	s := l.columns.at(column)
	if end, _ := s.trace.End(); end.Syntax != nil && end.Syntax.File == l.stage.Sides[s.index].Input.Program.Name {
		return model.Span{Line: int32(end.Syntax.Line), Col: int32(end.Syntax.Col)}
	}
	if s.step.Depth > 1 && l.state.Frame > 0 && s.index == l.stage.Side && s.takesStep() {
		frames := s.trace.Stack(s.at, l.state.Frame+1)
		return frames[len(frames)-1].At
	}
	return s.step.At
}

// Spot is the line that is chosen in the source, or else the one that is running.
func (l *Layout) Spot() model.Span {
	if l.state.Focus.Kind == Source && l.state.Choice.Made {
		return l.spotIn(l.state.Focus)
	}
	return l.spotIn(l.columns.paneID(Source, l.columns.active(), model.NoQueue))
}

func (l *Layout) spotIn(id PaneID) model.Span {
	if choice := l.state.Choice; l.state.Focus == id && choice.Made {
		return model.Span{File: choice.File, Line: int32(choice.Index + 1)}
	}
	for _, column := range l.columnsIn(id) {
		if spot := l.runSpot(column); spot.Line > 0 || l.columns.showsThreads() {
			return spot
		}
	}
	return model.Span{}
}

// followed is the spot, or between callbacks the last line that ran, so that the source stands still.
func (l *Layout) followed(id PaneID) model.Span {
	const looked = 50
	spot, s := l.spotIn(id), l.stage
	if spot.Line == 0 && s.Ready() {
		s.Run().Trace.Seek(s.At[s.Side], model.Backward, func(step model.Step) bool {
			if isWorkers := step.Thread != model.MainThread; l.Pane(workerSourceID) == nil || isWorkers == id.Worker {
				spot = step.At
			}
			return spot.Line > 0 || step.Index < s.At[s.Side]-looked
		})
		if spot.Line == 0 && id.Worker {
			spot.File = l.columns.threads.file
		} else if spot.Line == 0 {
			spot.File = source.WrittenMain(s.Run().Trace)
		}
	}
	return spot
}

// gutterFor has room for as many marks as one line makes, up to three, if the code leaves it.
func (l *Layout) gutterFor(width int) gutter {
	const mostMarks = 3
	g, r, code := gutter{sides: l.columns.count()}, l.stage.Run(), l.state.Sources.File(l.stage, 0)
	highest := 0
	for _, run := range l.stage.Sides {
		highest = max(highest, run.Trace.MarkCount())
	}
	if highest == 0 {
		return g
	}
	g.marks, g.markWidth = 1, len("#"+strconv.Itoa(highest)+" ")
	room := (width - g.width() - code.numberWidth() - l.longestLine()) / g.markWidth
	for n := range min(len(code.Lines), shortProgram) {
		_, count := r.Trace.MarksOn(0, int32(n+1), r.Last(), 0)
		g.marks = max(g.marks, min(count, 1+room, mostMarks))
	}
	return g
}

func (l *Layout) longestLine() (width int) {
	lines := l.state.Sources.File(l.stage, 0).Lines
	for _, line := range lines[:min(len(lines), shortProgram)] {
		width = max(width, l.Body.Width(line))
	}
	return width
}

// sourceWidth is the columns that would show the main file's lines whole.
func (l *Layout) sourceWidth() int {
	const borders = 3
	return l.gutterFor(0).width() + l.state.Sources.File(l.stage, 0).numberWidth() + l.longestLine() + borders
}

// sourceBand has room for the longest file, as any may come on show.
func (l *Layout) sourceBand(width int) band {
	const mostMeasured = 4
	b, files := l.fileBand(PaneID{}, 0, width), l.stage.Run().Trace.FileIDs()
	pane := b[0].panes[0]
	if len(files) > mostMeasured {
		pane.want, files = l.Body.H, nil
	}
	for _, id := range files {
		if id != 0 {
			pane.want = max(pane.want, min(l.fileBand(PaneID{}, id, width)[0].panes[0].want, l.Body.H))
		}
	}
	pane.least = min(pane.want, leastSourceRows)
	return b
}

const leastSourceRows = 4

func (l *Layout) fileBand(id PaneID, file model.FileID, width int) band {
	code := l.state.Sources.File(l.stage, file)
	want := max(len(code.Lines), len(code.wrappedRows(l.Body.Sub(0, 0, width-2-l.gutterFor(width-2).width(), 1), shortProgram)))
	if l.stage.SyntaxError() != nil {
		want++ // for the caret
	}
	return band{{panes: []*Pane{{ID: id, least: min(want, leastSourceRows), want: want}}}}
}

func (l *Layout) placeSource(pane *Pane) sourceView {
	spot, body := l.followed(pane.ID), pane.Body
	v := sourceView{layout: l, pane: pane.ID, file: l.state.Sources.File(l.stage, spot.File), id: spot.File, body: body, gutter: l.gutterFor(body.W)}
	v.name = v.file.Name
	for side := range l.columns.count() {
		if at := l.runSpot(side); at.File == v.id {
			v.spots[side] = at
		}
	}
	_, code := body.CutColumns(v.gutter.width())
	faulty := -1 // the line with a caret under it
	if l.stage.SyntaxError() != nil {
		faulty = min(int(v.spots[l.stage.Side].Line), len(v.file.Lines)) - 1
	} else if v.rows = v.file.wrappedRows(code, min(body.H, shortProgram)); v.rows != nil {
		for y := range v.rows {
			v.rows[y].Area.Y, v.rows[y].number.Y = body.Y+y, body.Y+y
		}
		return v
	}
	for y, n := 0, v.top(int(spot.Line)-1, body.H-min(faulty+1, 1)); y < body.H && n < len(v.file.Lines); y, n = y+1, n+1 {
		focus := 0
		for _, side := range slices.Backward(l.columns.byFocus()) {
			if at := v.spots[side]; int(at.Line) == n+1 {
				focus = v.file.Offset(n, at.Col)
			}
		}
		if v.rows = append(v.rows, v.file.Row(code.Row(y), n, focus)); n == faulty {
			y++
		}
	}
	return v
}

// top gives the first line to show. It moves by half a window at a time, and depends only on the
// step, so going back shows what was shown. Both sides' lines are in view if they fit.
func (v *sourceView) top(line, rows int) int {
	count, state := len(v.file.Lines), v.layout.state
	if state.Focus == v.pane && state.Choice.Made {
		return KeepInView(state.Choice.Top, line, rows, count)
	}
	stride := max(rows/2, 1)
	top := max(line-rows/4, 0) / stride * stride
	for _, other := range v.spots {
		if other.Line > 0 && max(int(other.Line)-1-line, line-int(other.Line)+1) < rows {
			top = KeepInView(top, int(other.Line)-1, rows, count)
		}
	}
	return KeepInView(top, max(line, 0), rows, count)
}

func (v *sourceView) draw() {
	l := v.layout
	for _, row := range v.rows {
		numberStyle := Dim.Plain()
		if int(v.spots[0].Line) == row.Line+1 || int(v.spots[1].Line) == row.Line+1 {
			numberStyle = BoldText
		}
		v.file.DrawRow(row, numberStyle)
		for _, side := range slices.Backward(l.columns.byFocus()) { // the side in focus goes on top
			if at := v.spots[side]; int(at.Line) == row.Line+1 {
				row.Span(v.file.covered(row.Line, at)).Tint(sideTints[side], 0)
			}
		}
		if query := strings.ToLower(l.state.Query); query != "" {
			if at := strings.Index(strings.ToLower(Bounded(row.text)), query); at >= 0 {
				row.Span(row.skip+at, row.skip+at+len(query)).Tint(matchTint, 0)
			}
		}
		if !row.isRest {
			v.drawGutter(v.body.Row(row.Area.Y-v.body.Y), row)
		}
	}
	if failure := l.stage.SyntaxError(); failure != nil {
		v.drawCaret(v.spots[l.stage.Side], words.Of(failure.Account()))
	}
}

func (v *sourceView) drawGutter(area canvas.Area, row CodeRow) {
	l, line, x := v.layout, int32(row.Line+1), v.gutter.marks*v.gutter.markWidth
	if l.stage.Ready() && v.gutter.marks > 0 {
		s := l.columns.side(l.stage.Side)
		marks, count := s.trace.MarksOn(v.id, line, s.step.Index, v.gutter.marks)
		for n, mark := range marks {
			Line{s.mark(mark)}.Draw(area, 1+n*v.gutter.markWidth)
		}
		if count > len(marks) {
			area.Set(0, 0, '…', Dim.Plain())
		}
	}
	if slices.Contains(l.stage.Program.Breakpoints, scheduler.Breakpoint{File: v.id, Line: line}) {
		area.Set(x, 0, '●', Red.Plain())
	}
	for side := range l.columns.count() {
		if pointer := "▸"; v.spots[side].Line == line {
			if l.stage.Split() {
				pointer = letter(side)
			} else if side != l.columns.active() {
				pointer = "▹"
			}
			area.Text(x+1+side, 0, pointer, sideColors[side].Bold())
		}
	}
	if choice := l.state.Choice; l.state.Focus == v.pane && choice.Made && choice.Index == row.Line {
		row.number.Set(row.number.W-1, 0, '›', BoldText)
		row.number.Tint(SelectedTint, canvas.Bold)
	}
}

// drawCaret points at a fault from the row below it, with a message on whichever side has room.
func (v *sourceView) drawCaret(at model.Span, message string) {
	n := slices.IndexFunc(v.rows, func(row CodeRow) bool { return row.Line == min(int(at.Line), len(v.file.Lines))-1 })
	if n < 0 {
		return
	}
	if int(at.Line) > len(v.file.Lines) { // the text ends too soon
		at.Col = math.MaxInt32
	}
	above := v.rows[n]
	row, x := v.body.Row(above.Area.Y-v.body.Y+1), above.Area.X-v.body.X+above.Column(v.file.Offset(above.Line, at.Col))
	row.Set(x, 0, '^', Red.Bold())
	if width := row.Width(message); x+2+width > row.W && width < x {
		row.Text(x-1-width, 0, message, Red.Plain())
	} else {
		row.Text(x+2, 0, message, Red.Plain())
	}
}

// drawHidden counts the lines that are out of view, on the first and last rows of the pane's group.
func (v *sourceView) drawHidden(g *group) {
	if len(v.rows) == 0 {
		return
	}
	edges, first, last := g.area.Inset(1, 0), v.rows[0], v.rows[len(v.rows)-1]
	count := func(y int, beside CodeRow, id, arrow string, lines int) {
		text := " " + words.Count(id, lines) + " "
		if !g.framed && beside.Area.Width(beside.text+text) > beside.Area.W { // it shares the row with code
			if text = " " + arrow + words.Of(words.N(lines)); beside.Area.Width(beside.text+text) > beside.Area.W {
				text = "…" + text
			}
		}
		if lines > 0 {
			edges.Sub(edges.W-edges.Width(text), y, edges.W, 1).Clear()
			edges.Right(y, text, Dim.Plain())
		}
	}
	count(0, first, "screen.above", "↑", first.Line)
	count(edges.H-1, last, "screen.below", "↓", len(v.file.Lines)-1-last.Line)
}
