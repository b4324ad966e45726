package dialog

import (
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/tui/canvas"
	"github.com/evtui/evtui/tui/editor"
	"github.com/evtui/evtui/tui/view"
)

// Editor edits the main file of a program, with the output of its last run in view.
type Editor struct {
	// Changed is set by each edit.
	Changed bool

	text        *editor.Buffer
	code        view.Code
	top         int
	cutText     string
	drawOutput  func(box canvas.Area)
	box, output canvas.Area
	rows        []view.CodeRow
}

// NewEditor makes an editor for a script or a page, scrolled to line top.
func NewEditor(text string, page bool, cursor editor.Position, top int, drawOutput func(box canvas.Area)) *Editor {
	e := &Editor{top: top, drawOutput: drawOutput}
	e.code.Highlighter.Page = page
	e.Load(text, cursor)
	return e
}

// Load replaces the text, and forgets its history.
func (e *Editor) Load(text string, cursor editor.Position) {
	e.text, e.Changed = editor.New(text), false
	e.code.Highlighter.Forget(0)
	e.text.Move(editor.To(cursor))
	e.text.Changed = func(line int) {
		e.Changed = true
		e.code.Highlighter.Forget(line)
	}
}

// Scopes implements Screen.
func (e *Editor) Scopes() []Scope { return []Scope{InEditor, InText} }

// Buffer implements Typist.
func (e *Editor) Buffer() *editor.Buffer { return e.text }

// Hints implements Screen.
func (e *Editor) Hints() []Hint {
	return []Hint{
		{"back", "hint.run"}, {"save", "hint.save"}, {"undo", "hint.undo"},
		{"select-all", "hint.select-all"}, {"cut", "hint.cut"}, {"put-back", "hint.put-back"},
	}
}

// Cut removes the selection, or else the whole line.
func (e *Editor) Cut() {
	if e.text.Selected() == "" {
		e.text.Move(editor.LineStart)
		e.text.Select(editor.LineEnd)
		e.text.Select(editor.Right)
	}
	e.cutText = e.text.Selected()
	e.text.Insert("")
}

// PutBack inserts what was cut.
func (e *Editor) PutBack() { e.text.Insert(e.cutText) }

// Fit implements Screen.
func (e *Editor) Fit(body, _ canvas.Area) {
	const wide = 120
	if e.box, e.output = body.CutRows(body.H - body.H/3); body.W >= wide {
		e.box, e.output = body.CutColumns(body.W * 2 / 3)
	}
	area, cursor := view.Inside(e.box), e.text.Cursor()
	e.code.Lines, e.rows = e.text.Lines(), e.rows[:0]
	e.top = view.KeepInView(e.top, cursor.Line, area.H, len(e.code.Lines))
	for y := range min(area.H, len(e.code.Lines)-e.top) {
		focus := 0
		if e.top+y == cursor.Line {
			focus = cursor.Byte
		}
		e.rows = append(e.rows, e.code.Row(area.Row(y), e.top+y, focus))
	}
}

// Draw implements Screen.
func (e *Editor) Draw() (shown *tea.Cursor) {
	cursor := e.text.Cursor()
	view.DrawFrame(e.box, words.Say("dialog.edit"), view.Accent.Bold(), view.Accent.Plain())
	column := utf8.RuneCountInString(e.code.Lines[cursor.Line][:cursor.Byte])
	place := words.Say("dialog.cursor", words.N(cursor.Line+1), words.N(column+1))
	e.box.Inset(1, 0).Right(e.box.H-1, " "+place+" ", view.Dim.Plain())
	e.drawOutput(e.output)
	from, to := e.text.Selection()
	for _, row := range e.rows {
		numberStyle := view.Dim.Plain()
		if row.Line == cursor.Line {
			numberStyle, shown = view.BoldText, cursorAt(row.Area, row.Column(cursor.Byte))
		}
		e.code.DrawRow(row, numberStyle)
		if from.Line <= row.Line && row.Line <= to.Line {
			start, end := 0, len(e.code.Lines[row.Line])
			if row.Line == from.Line {
				start = from.Byte
			}
			if row.Line == to.Line {
				end = to.Byte
			}
			row.Span(start, end).Tint(view.SelectedTint, 0)
		}
	}
	return shown
}

// Point implements Screen.
func (e *Editor) Point(m Mouse) {
	const linesATurn = 3
	if m.Wheel != 0 {
		e.text.Move(editor.Down(linesATurn * m.Wheel))
		e.top += linesATurn * m.Wheel
		return
	}
	for _, row := range e.rows {
		if !row.Area.Contains(m.X, m.Y) {
			continue
		}
		if under := editor.To(editor.Position{Line: row.Line, Byte: row.Offset(m.X - row.Area.X)}); m.Dragging {
			e.text.Select(under)
		} else {
			e.text.Move(under)
		}
	}
}
