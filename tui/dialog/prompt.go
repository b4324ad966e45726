package dialog

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/evtui/evtui/tui/canvas"
	"github.com/evtui/evtui/tui/editor"
	"github.com/evtui/evtui/tui/view"
)

// field is a label and one line of text that is being typed. It is an editor.Buffer, so it has the
// editor's keys, undo and selection.
type field struct {
	label string
	text  *editor.Buffer
	row   canvas.Area
}

// Buffer implements Typist.
func (f *field) Buffer() *editor.Buffer { return f.text }

func (f *field) draw() *tea.Cursor {
	_, row := f.row.CutColumns(f.row.Text(0, 0, f.label, view.Accent.Bold()) + 1)
	text, cursor := f.text.Lines()[0], f.text.Cursor().Byte
	before := view.KeepEnd(row, text[:cursor], row.W-1)
	row.Text(0, 0, before+text[cursor:], view.PlainText)
	if from, to := f.text.Selection(); len(before) == cursor {
		row.Sub(row.Width(text[:from.Byte]), 0, row.Width(text[from.Byte:to.Byte]), 1).Tint(view.SelectedTint, 0)
	}
	return cursorAt(row, row.Width(before))
}

// Prompt asks for one line of text, in the footer.
type Prompt struct {
	overlay
	field
	stack  *Stack
	answer func(text string)
}

// OpenPrompt calls answer with what the person types, unless that is nothing.
func (s *Stack) OpenPrompt(label, suggestion string, answer func(text string)) {
	p := &Prompt{field: field{label: label, text: editor.New(suggestion)}, stack: s, answer: answer}
	p.text.SelectAll()
	s.Open(p)
}

// Scopes implements Screen.
func (p *Prompt) Scopes() []Scope { return []Scope{InPrompt, InText} }

// Hints implements Screen.
func (p *Prompt) Hints() []Hint { return nil }

// Fit implements Screen.
func (p *Prompt) Fit(_, footer canvas.Area) { p.row = footer.Inset(1, 0) }

// Draw implements Screen.
func (p *Prompt) Draw() *tea.Cursor {
	p.row.Clear()
	return p.draw()
}

// Point implements Screen.
func (p *Prompt) Point(Mouse) {}

// Accept closes the prompt with its answer.
func (p *Prompt) Accept() {
	p.stack.Close()
	if text := strings.TrimSpace(p.text.Text()); text != "" {
		p.answer(text)
	}
}
