package dialog

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/paginator"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/canvas"
	"github.com/evtui/evtui/tui/view"
)

// Option is one entry of a list to choose from. Without Choose it is a heading. It is worded as it is laid out,
// so that it follows the language.
type Option struct {
	Key    string    // a shortcut
	Name   model.Arg // set in a column before the label, unless nil
	Label  model.Arg
	Choose func()
}

func (o Option) prefix() string {
	if o.Name == nil {
		return o.Key
	}
	return strings.TrimSpace(o.Key + "  " + words.Of(o.Name))
}

// options is the list of a menu, of the presets, or of the quiz. It shows the page with the selected one.
type options struct {
	// Numbering is for the marks in the labels.
	Numbering words.Numbering

	all      []Option
	selected int

	area   canvas.Area
	indent int
	rows   []optionRow
	pages  paginator.Model
}

// optionRow is one row of the list; a long label takes several, and a gap has no option.
type optionRow struct {
	index int
	first bool
	text  view.Line
}

const gap = -1

// set replaces the options, and selects the first that can be chosen from an index on.
func (l *options) set(all []Option, from int) {
	l.all, l.selected = all, min(from, len(all)-1)-1
	l.Move(1)
}

// Move moves the selection, past headings.
func (l *options) Move(by int) {
	direction := max(min(by, 1), -1)
	for n := l.selected + direction; by != 0 && n >= 0 && n < len(l.all); n += direction {
		if l.all[n].Choose != nil {
			l.selected, by = n, by-direction
		}
	}
}

func (l *options) current() (Option, bool) {
	if l.selected < 0 || l.all[l.selected].Choose == nil {
		return Option{}, false
	}
	return l.all[l.selected], true
}

func (l *options) tell(arg model.Arg) view.Paragraph {
	said := words.Tell(arg, l.Numbering)
	if len(said.Marks) == 0 {
		return view.Prose(said.Text, view.PlainText) // which may be the program's own text
	}
	return view.Paragraph{Sentence: said}
}

// breakRows makes the rows for a width. A label that is not wrapped is cut.
func (l *options) breakRows(area canvas.Area, wrap bool) {
	l.indent, l.rows = 2, nil
	for _, o := range l.all {
		if prefix := o.prefix(); prefix != "" {
			l.indent = max(l.indent, area.Width(prefix)+4)
		}
	}
	for n, o := range l.all {
		if o.Choose == nil && n > 0 {
			l.rows = append(l.rows, optionRow{index: gap})
		}
		label := l.tell(o.Label)
		lines := []view.Line{{{Text: label.Text}}}
		if wrap && label.Text != "" {
			lines = view.Wrap(area.Sub(l.indent, 0, area.W, 1), label)
		}
		for i, line := range lines {
			l.rows = append(l.rows, optionRow{n, i == 0, line})
		}
	}
}

// turnPage keeps only the rows of the page that has the selected option.
func (l *options) turnPage(area canvas.Area) {
	l.area, l.pages = area, paginator.New(paginator.WithPerPage(max(area.H, 1)))
	if len(l.rows) > area.H {
		l.pages.PerPage = max(area.H-1, 1) // and a row that counts the pages
	}
	l.pages.SetTotalPages(len(l.rows))
	l.pages.Page = max(slices.IndexFunc(l.rows, func(row optionRow) bool { return row.index == l.selected }), 0) / l.pages.PerPage
	from, to := l.pages.GetSliceBounds(len(l.rows))
	l.rows = l.rows[from:to]
}

func (l *options) draw() {
	for y, row := range l.rows {
		if row.index == gap {
			continue
		}
		line, o := l.area.Row(y), l.all[row.index]
		if o.Choose == nil {
			line.Text(0, 0, row.text.String(), view.Accent.Bold())
			continue
		}
		row.text.Draw(line, l.indent)
		if row.first {
			line.Text(2, 0, o.prefix(), view.BoldText)
		}
		if row.index == l.selected {
			line.Tint(view.SelectedTint, 0)
			if row.first {
				line.Set(0, 0, '▸', view.Accent.Bold())
			}
		}
	}
	if l.pages.TotalPages > 1 {
		l.area.Right(l.area.H-1, words.Say("dialog.page", words.S(l.pages.View())), view.Dim.Plain())
	}
}

// point selects what is clicked, and reports whether that was selected already, which chooses it.
func (l *options) point(m Mouse) (chosen bool) {
	l.Move(m.Wheel)
	if y := m.Y - l.area.Y; m.Clicks(l.area) && y < len(l.rows) && l.rows[y].index != gap && l.all[l.rows[y].index].Choose != nil {
		chosen, l.selected = l.selected == l.rows[y].index, l.rows[y].index
	}
	return chosen
}
